"""A stage of open play as it stands: who is free, who has stopped, and when the calling ends.

It goes by the results of the games whose tables have been freed, so a correction to one is followed at once.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import combinations

from core.draw.open_play import FreeTeam
from core.result import Result
from core.round import Round
from core.stages.match_score import winner_of
from core.stages.plan import StagePlan
from core.standings.card import Verdict
from core.tournament.size import Room, room_to_grow
from core.tournament.tournament import Tournament


@dataclass(slots=True)
class _Record:
    """One team's games so far."""

    since: datetime
    met: Counter[int] = field(default_factory=Counter)
    last_round: int = 0
    last_result: Verdict | None = None
    losses: int = 0
    has_game: bool = False

    def add(self, round: Round, result: Result, team: int) -> None:
        self.last_round = round.number
        if not (round.close or (result.freed and result.outcome)):
            self.has_game = True
            return
        winner = winner_of(result)
        self.last_result = Verdict.TIE if winner is None else Verdict.WIN if winner == team else Verdict.LOSS
        self.losses += self.last_result is Verdict.LOSS
        self.since = max(self.since, result.freed_at or self.since)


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

    @property
    def deadline(self) -> datetime | None:
        """None while a pause holds it back."""
        deadline, held_since = self._deadline
        return None if held_since else deadline

    def deadline_if_resumed(self, now: datetime) -> datetime:
        deadline, held_since = self._deadline
        return deadline + (now - (held_since or now))

    def is_past_deadline(self, now: datetime) -> bool:
        return self.deadline is not None and now >= self.deadline

    def has_run_out(self, now: datetime) -> bool:
        """Of time, or of teams to pair. A team that is resting may yet want a game."""
        if self.is_past_deadline(now):
            return True
        is_idle = not any(record.has_game for record in self._records.values())
        return is_idle and (len(self._still_in) < 2 or not self.games_left)

    def next_look(self, now: datetime) -> datetime | None:
        """The deadline or, if sooner, the end of a wait for a rematch."""
        if self.is_past_deadline(now):
            return None
        # While two teams that have not met are free, it is a table that they are waiting for.
        have_all_met = all(other.id in one.met for one, other in combinations(self.free, 2))
        waits = (team.rematch_at for team in self.free[:-1] if have_all_met)
        return min((due for due in (self.deadline, *waits) if due and due > now), default=None)

    @property
    def games_left(self) -> int:
        return self._room.games

    @cached_property
    def free(self) -> list[FreeTeam]:
        """Longest wait first. Equal waits go by the round last played, and then by the order of entry."""
        playing, by_record = self.tournament.playing, self.plan.stage.pair == "by_record"
        free = (
            FreeTeam(team, self._since(team), record.last_result if by_record else None, record.met)
            for team, record in self._still_in.items()
            if team in playing and not record.has_game
        )
        return sorted(free, key=lambda team: (team.since, self._records[team.id].last_round, team.id))

    @cached_property
    def stopped(self) -> list[int]:
        """The teams that have reached `max_losses`, and so need a buy-back to play on."""
        most = self.plan.stage.max_losses
        records = self._records.items() if most else ()
        return [team for team, each in records if each.losses - len(self._buy_backs(team)) >= (most or 0)]

    def round_for(self, one: int, other: int) -> int:
        last = max(self._records[one].last_round, self._records[other].last_round)
        return max(last + 1, self.tournament.open_rounds[0].number)

    @cached_property
    def _room(self) -> Room:
        return room_to_grow(self.tournament)

    @cached_property
    def _still_in(self) -> dict[int, _Record]:
        last_allowed, stopped = self.plan.last + self._room.rounds, set(self.stopped)
        return {
            team: record
            for team, record in self._records.items()
            if record.last_round < last_allowed and team not in stopped
        }

    @cached_property
    def _records(self) -> dict[int, _Record]:
        """Of the stage's teams that have not left. Earlier stages' meetings count, but not their results."""
        tournament, admitted = self.tournament, self.plan.admitted
        records = {
            team.id: _Record(max(self.started_at, team.arrived_at or self.started_at))
            for team in tournament.roster.teams
            if (admitted is None or team.id in admitted) and not tournament.rulings.departure(team.id)
        }
        for round in tournament.rounds:
            for match in round.pairing.matches:
                result = round.known.of(match)
                for team, opponent in ((match.ns, match.ew), (match.ew, match.ns)):
                    if record := records.get(team):
                        record.met[opponent] += 1
                        if round.number >= self.plan.first:
                            record.add(round, result, team)
        return records

    def _since(self, team: int) -> datetime:
        """A team that had stopped waits from the buy-back that let it play on."""
        record, most = self._records[team], self.plan.stage.max_losses
        if most is None or record.losses < most:
            return record.since
        return max(record.since, self._buy_backs(team)[record.losses - most])

    def _buy_backs(self, team: int) -> list[datetime]:
        return [ruling.stamp.at for ruling in self.tournament.rulings.buy_backs(team, self.plan.number)]

    @cached_property
    def _deadline(self) -> tuple[datetime, datetime | None]:
        """As of the last resume, and the start of a pause that now holds it. A time of day never moves."""
        if until := self.plan.stage.until:
            return until.astimezone(UTC), None
        counted_to = self.started_at
        deadline = counted_to + timedelta(seconds=self.plan.stage.seconds or 0)
        # Rounds that were open together each have the same pause.
        for began, ended in sorted(self._pauses(), key=lambda pause: pause[0]):
            if began >= deadline:
                break
            if ended is None:
                return deadline, max(began, counted_to)
            deadline += max(ended - max(began, counted_to), timedelta())
            counted_to = max(counted_to, ended)
        return deadline, None

    def _pauses(self) -> Iterator[tuple[datetime, datetime | None]]:
        """When each began and, unless it still lasts, ended."""
        for round in self.tournament.rounds[self.plan.first - 1 :]:
            began = None
            for change in round.calling.changes if round.calling else ():
                if change.kind == "pause":
                    began = began or change.at
                elif change.kind == "resume" and began:
                    yield began, change.at
                    began = None
            if began:
                yield began, round.close.at if round.close else None
