"""A stage of open play as it stands: who is free, who has stopped, and when the calling ends.

It goes by the results of the games whose tables have been freed, so a correction to one is followed at once.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from core.draw.open_play import FreeTeam
from core.result import Result
from core.stages.match_score import winner_of
from core.stages.plan import StagePlan
from core.standings.card import Verdict
from core.tournament.open_deadline import Deadline
from core.tournament.size import Room, room_to_grow
from core.tournament.tournament import Tournament


@dataclass(slots=True)
class _Record:
    """One team's games in the stage."""

    freed_at: datetime
    last_round: int = 0
    last_result: Verdict | None = None
    losses: int = 0
    has_game: bool = False

    def add(self, result: Result, team: int) -> None:
        winner = winner_of(result)
        self.last_result = Verdict.TIE if winner is None else Verdict.WIN if winner == team else Verdict.LOSS
        self.losses += self.last_result is Verdict.LOSS
        self.freed_at = max(self.freed_at, result.freed_at or self.freed_at)


@dataclass(frozen=True)
class OpenPlay:
    tournament: Tournament
    plan: StagePlan
    started_at: datetime

    @staticmethod
    def of(tournament: Tournament) -> "OpenPlay | None":
        """None unless such a stage is being played."""
        plan = tournament.called_stage
        clock = tournament.round(plan.first).clock if plan and plan.stage.is_open_play else None
        return OpenPlay(tournament, plan, clock.started_at) if plan and clock else None

    @cached_property
    def deadline(self) -> Deadline:
        return Deadline.of(self.plan.stage, self.started_at, self.tournament.rounds[self.plan.first - 1 :])

    @cached_property
    def room(self) -> Room:
        return room_to_grow(self.tournament)

    def has_run_out(self, now: datetime) -> bool:
        """Of time, or of teams to pair. A team that is resting may yet want a game."""
        if self.deadline.has_passed(now):
            return True
        if self._tables_in_use or any(record.has_game for record in self._records.values()):
            return False
        return len(self._still_in) < 2 or not self.room.games

    def next_look(self, now: datetime) -> datetime | None:
        """The deadline or, if sooner, the end of a wait for a rematch at a table that stands empty."""
        if self.deadline.has_passed(now):
            return None
        # A game may be at a table that has since been taken away.
        is_any_empty = not self._tables_in_use.issuperset(range(1, (self.plan.stage.tables or 0) + 1))
        free = self.free[:-1] if is_any_empty else ()
        times = (self.deadline.at, *(team.rematch_at for team in free if self._has_met_all_free(team)))
        return min((due for due in times if due and due > now), default=None)

    @cached_property
    def free(self) -> list[FreeTeam]:
        """Longest wait first."""
        present = self._still_in & self.tournament.playing
        return sorted(self._waiting(team) for team in present if not self._records[team].has_game)

    @cached_property
    def stopped(self) -> list[int]:
        """The teams that have reached `max_losses`, and so need a buy-back to play on."""
        if not (most := self.plan.stage.max_losses):
            return []
        beaten = {team: each.losses for team, each in self._records.items() if each.losses >= most}
        staying = beaten.keys() - self.tournament.rulings.departed
        return sorted(team for team in staying if beaten[team] - len(self._buy_backs(team)) >= most)

    def opponents(self, team: int) -> Counter[int]:
        """In earlier stages too."""
        return Counter(filter(None, (round.pairing.opponent_of(team) for round in self.tournament.rounds)))

    def round_for(self, one: int, other: int) -> int:
        last = max(self._records[one].last_round, self._records[other].last_round)
        return max(last + 1, self.tournament.open_rounds[0].number)

    @cached_property
    def _tables_in_use(self) -> set[int | None]:
        games = (game for round in self.tournament.open_rounds for game in round.noted.games)
        return {game.at_table for game in games if game.is_at_table}

    @cached_property
    def _still_in(self) -> set[int]:
        """Those that may be given another game, now or later."""
        tournament, admitted = self.tournament, self.plan.admitted
        # The last round that the limit allows can hold only one game for each team.
        at_the_limit = () if self.room.rounds else tournament.round(self.plan.last).pairing.teams
        teams = set(
            tournament.roster.by_id if admitted is None else admitted & tournament.roster.by_id.keys()
        )
        return teams.difference(tournament.rulings.departed, self.stopped, at_the_limit)

    @cached_property
    def _records(self) -> defaultdict[int, _Record]:
        records = defaultdict[int, _Record](lambda: _Record(self.started_at))
        for round in self.tournament.rounds[self.plan.first - 1 :]:
            results = round.known.by_table
            for match in round.pairing.matches:
                result = results.get(match.table)
                for team in (match.ns, match.ew):
                    record = records[team]
                    record.last_round = round.number
                    if result and (round.close or (result.freed_at and result.outcome)):
                        record.add(result, team)
                    else:
                        record.has_game = True
        return records

    def _waiting(self, team: int) -> FreeTeam:
        """Since its last game, its arrival, or the buy-back that let it play on, whichever came last."""
        record, stage = self._records[team], self.plan.stage
        since = max(record.freed_at, self.tournament.roster.by_id[team].arrived_at or record.freed_at)
        if stage.max_losses and record.losses >= stage.max_losses:
            since = max(since, self._buy_backs(team)[record.losses - stage.max_losses])
        last_result = record.last_result if stage.pair == "by_record" else None
        return FreeTeam(since, record.last_round, team, last_result)

    def _has_met_all_free(self, team: FreeTeam) -> bool:
        if len(self.free) - 1 > len(self.tournament.rounds):
            return False
        met = self.opponents(team.id)
        return all(other.id in met for other in self.free if other is not team)

    def _buy_backs(self, team: int) -> list[datetime]:
        return [ruling.stamp.at for ruling in self.tournament.rulings.buy_backs(team, self.plan.number)]
