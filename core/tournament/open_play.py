"""A stage of open play as it stands: who is free, who has stopped, and when the calling ends.

It goes by the results of the games whose tables have been freed, so a correction to one is followed at once.
Every call asks it, so it works on whole sets of teams, which each round's results work out once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, repeat

from core.draw.open_play import FreeTeam
from core.round import Round
from core.stages.plan import StagePlan
from core.standings.card import Verdict
from core.tournament.open_deadline import Deadline
from core.tournament.size import Room, room_to_grow
from core.tournament.tournament import Tournament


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
        return Deadline.of(self.plan.stage, self.started_at, self._rounds)

    @cached_property
    def room(self) -> Room:
        return room_to_grow(self.tournament)

    def has_run_out(self, now: datetime) -> bool:
        """Of time, or of teams to pair. A team that is resting may yet want a game."""
        if self.deadline.has_passed(now):
            return True
        if self._tables_in_use or self._with_game:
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
        teams = (self._still_in & self.tournament.playing) - self._with_game
        since, is_by_record = self._free_since(list(teams)), self.plan.stage.pair == "by_record"
        return sorted(
            FreeTeam(since[team], round, team, verdict if is_by_record else None)
            for round, verdict, group in self._by_last_game(teams)
            for team in group
        )

    @cached_property
    def stopped(self) -> list[int]:
        """The teams that have reached `max_losses`, and so need a buy-back to play on."""
        if not (most := self.plan.stage.max_losses):
            return []
        beaten = {team: losses for team, losses in self._losses.items() if losses >= most}
        staying = beaten.keys() - self.tournament.rulings.departed
        return sorted(team for team in staying if beaten[team] - len(self._buy_backs(team)) >= most)

    def opponents(self, team: int) -> Counter[int]:
        """In earlier stages too."""
        return Counter(filter(None, (round.pairing.opponent_of(team) for round in self.tournament.rounds)))

    def round_for(self, one: int, other: int) -> int:
        last = max(round for round, _, _ in self._by_last_game({one, other}))
        return max(last + 1, self.tournament.open_rounds[0].number)

    @cached_property
    def _tables_in_use(self) -> set[int]:
        return set[int]().union(*(round.noted.tables_in_use for round in self.tournament.open_rounds))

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
    def _rounds(self) -> Sequence[Round]:
        return self.tournament.rounds[self.plan.first - 1 :]

    @cached_property
    def _with_game(self) -> set[int]:
        return set[int]().union(*map(_yet_to_finish, self._rounds))

    @cached_property
    def _losses(self) -> Counter[int]:
        lost = (
            round.pairing.by_team.keys() - _yet_to_finish(round) - round.known.winners - round.known.level
            for round in self._rounds
        )
        return Counter(chain(*lost))

    def _by_last_game(self, teams: Set[int]) -> Iterator[tuple[int, Verdict | None, Set[int]]]:
        """These teams in groups, by the round and the result of their last game: 0 and None before any."""
        for round in reversed(self._rounds):
            if here := round.pairing.by_team.keys() & teams:
                teams, won, level = teams - here, here & round.known.winners, here & round.known.level
                yield round.number, Verdict.WIN, won
                yield round.number, Verdict.TIE, level
                yield round.number, Verdict.LOSS, here - won - level
        yield 0, None, teams

    def _free_since(self, teams: Sequence[int]) -> dict[int, datetime]:
        """The latest of each one's last game, its arrival, and the buy-back that let it play on."""
        arrived = {team.id: team.arrived_at for team in self.tournament.roster.teams if team.arrived_at}
        moments = (arrived, self._bought_back_at, *(round.known.freed_at for round in self._rounds))
        columns = (map(each.get, teams, repeat(self.started_at)) for each in moments if each)
        latest = map(max, zip(repeat(self.started_at, len(teams)), *columns, strict=True))
        return dict(zip(teams, latest, strict=True))

    @property
    def _bought_back_at(self) -> dict[int, datetime]:
        """For the teams that play on only through a buy-back."""
        if not (most := self.plan.stage.max_losses):
            return {}
        beaten = {team: self._losses[team] for team in self._still_in if self._losses[team] >= most}
        return {team: self._buy_backs(team)[losses - most] for team, losses in beaten.items()}

    def _has_met_all_free(self, team: FreeTeam) -> bool:
        if len(self.free) - 1 > len(self.tournament.rounds):
            return False
        met = self.opponents(team.id)
        return all(other.id in met for other in self.free if other is not team)

    def _buy_backs(self, team: int) -> list[datetime]:
        return [ruling.stamp.at for ruling in self.tournament.rulings.buy_backs(team, self.plan.number)]


def _yet_to_finish(round: Round) -> Set[int]:
    return set() if round.close else round.pairing.by_team.keys() - round.noted.freed_at.keys()
