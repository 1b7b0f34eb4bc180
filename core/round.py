"""One round: its pairing, its clock and, once closed, its results."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from core.clock import Clock
from core.game.clock import Calling, GameClock
from core.pairing import Match, Pairing
from core.refusals import NotFound
from core.result import EndedBy, GameStatus, Result, Results, ResultsByRound
from core.settings import Rules
from core.stages.pools import Pools


class RoundStatus(StrEnum):
    DRAWN = "drawn"
    RUNNING = "running"
    PAUSED = "paused"
    EXPIRED = "expired"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Close:
    at: datetime
    ended_by: EndedBy
    forced: bool = False
    break_ends_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class BuyBackOffer:
    """The time that a beaten team has to buy back."""

    team: int
    # The match that it lost.
    slot: str
    until: datetime


@dataclass(frozen=True)
class Round:
    number: int
    version: int
    seed: str | None
    pairing: Pairing
    # They follow the settings until the round starts, and never change after.
    rules: Rules
    clock: Clock | None = None
    close: Close | None = None
    results: Results | None = None
    # Until it closes, where the draw follows single games: each called game, as it was when called or freed.
    noted: Results = field(default_factory=Results)
    # Tables that lost their game after the start, and so may still have a log.
    vacated: tuple[int, ...] = ()
    # Teams that the organizer left out when pairing it by hand. No redraw puts them back.
    left_out: tuple[int, ...] = ()
    # A mark of the field that its pairing was last fitted to.
    drawn_for: str = ""
    # In a stage's first round: its teams, top seed first, if its field or its length depends on them.
    entrants: tuple[int, ...] = ()
    # In a knockout: who had won the games that feed it. A correction after the start does not change it.
    through: tuple[int, ...] = ()
    # In a stage's first round.
    pools: Pools = field(default_factory=Pools)
    # In a knockout: the bracket's round that its games belong to. Format 1 has 0, for its place in the stage.
    bracket_round: int = 0
    # In a called knockout, in place of `through`: who lost a match that begins in this round, or missed it.
    beaten: tuple[int, ...] = ()
    # In a called knockout's first round: the offers that have not run out.
    buy_backs: tuple[BuyBackOffer, ...] = ()
    # Once it has started, in a stage that calls its games. Each has its own clock, and `clock` is untimed.
    calling: Calling | None = None
    # Its stage ends with it, whatever was planned: the calling was stopped, or open play ran out.
    ends_stage: bool = False

    @property
    def is_by_hand(self) -> bool:
        return self.seed is None

    @property
    def has_started(self) -> bool:
        return self.clock is not None

    @property
    def is_open(self) -> bool:
        return self.clock is not None and self.close is None

    @property
    def ends_at(self) -> datetime | None:
        return self.clock.ends_at if self.clock else None

    @property
    def known(self) -> Results:
        """All that the draw may go by."""
        return self.results or self.noted

    @property
    def is_in_called_knockout(self) -> bool:
        """False until it starts."""
        return bool(self.calling and self.bracket_round)

    def may_redraw(self, match: Match) -> bool:
        """Whether the bracket can still take this game away, though its round has started."""
        return self.is_in_called_knockout and not self.known.of(match).has_begun

    def knowing(self, *results: Result) -> "Round":
        """With these among the known. One that undoes what a called draw went by clears its mark."""
        known = self.known
        undoes = self.calling and any(result.undoes(known.by_table.get(result.table)) for result in results)
        round, known = replace(self, drawn_for="") if undoes else self, known.updated(*results)
        return replace(round, results=known) if self.results else replace(round, noted=known)

    def latest(self, live: ResultsByRound) -> Results:
        """Its own results once it has closed, and until then those of its games."""
        return self.results or live.get(self.number, self.noted)

    def status(self, now: datetime) -> RoundStatus:
        if self.clock is None:
            return RoundStatus.DRAWN
        if self.close:
            return RoundStatus.CLOSED
        if self.clock.paused:
            return RoundStatus.PAUSED
        return RoundStatus.EXPIRED if self.clock.has_expired(now) else RoundStatus.RUNNING

    def match(self, table: int) -> Match:
        if match := self.pairing.by_table.get(table):
            return match
        raise NotFound(f"Round {self.number} has no game at table {table}.")

    def label_of(self, table: int) -> str:
        """A game, for people. A called game's number is not that of its table."""
        return f"game {table}" if self.calling else f"table {table}"

    def clock_of(self, result: Result) -> GameClock | None:
        """A called game's own clock."""
        if self.calling is None or result.sitting is None:
            return None
        return GameClock.of(result.sitting, self.calling, self.rules.seconds, result.extra_time)

    def deadline_of(self, result: Result) -> datetime | None:
        if clock := self.clock_of(result):
            return clock.ends_at
        deadline = self.ends_at
        for extra in result.extra_time:
            deadline = deadline and max(deadline, extra.granted_at) + timedelta(seconds=extra.seconds)
        return deadline

    def status_of(self, result: Result, now: datetime) -> GameStatus:
        if not self.has_started:
            return GameStatus.WAITING
        if result.outcome:
            return GameStatus.FINAL
        if self.calling and not (result.is_at_table or result.damaged):
            return GameStatus.WAITING
        deadline = self.deadline_of(result)
        return GameStatus.TIME_UP if deadline and now >= deadline else GameStatus.PLAYING
