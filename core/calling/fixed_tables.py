"""Teams that cannot move, in a stage whose games are called to tables."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from core.notice import Notice
from core.pairing import Match
from core.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class FixedTables:
    # Only those that can be honoured.
    by_team: dict[int, int]
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(tournament: Tournament, count: int, closed: Set[int]) -> "FixedTables":
        """Of two teams that want the same table, the one entered first has it."""
        holders: dict[int, int] = {}
        warnings = []
        for team in [team for team in tournament.roster.teams if team.fixed_table]:
            if not (table := team.fixed_table) or team.id not in tournament.playing:
                continue
            if table > count:
                why = f"games are called only up to table {count}"
            elif table in closed:
                why = "that table is closed"
            elif table in holders:
                why = f"so is {tournament.roster.named(holders[table]).name}"
            else:
                holders[table] = team.id
                continue
            detail = f"{team.name} is fixed at table {table}, but {why}. It will play at any table."
            warnings.append(Notice("fixed_table_ignored", detail, team=team.id))
        return FixedTables({team: table for table, team in holders.items()}, tuple(warnings))

    def table_for(self, match: Match) -> int | None:
        return next(filter(None, map(self.by_team.get, match.entrants)), None) if self.by_team else None

    def clashes(self, tournament: Tournament, round: int, match: Match) -> Iterator[Notice]:
        fixed = [team for team in match.entrants if team in self.by_team]
        for other in fixed[1:]:
            stays, moves = (tournament.roster.named(team).name for team in (fixed[0], other))
            detail = (
                f"{stays} and {moves} both have a fixed table, and meet in round {round}. "
                f"{moves} must move to table {self.by_team[fixed[0]]}."
            )
            yield Notice("fixed_table_ignored", detail, round, match.table, other)
