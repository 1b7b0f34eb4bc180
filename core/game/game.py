"""A game's log, read by the rules and the clock of its round."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from core.actor import Stamp
from core.events import GameEvent, GameEventType
from core.game.log import Action, Entry, GameLog
from core.game.record import Record
from core.game.sheet import Sheet, add_up
from core.limits import MAX_LOG_ENTRIES
from core.refusals import RoundNotStarted, TooLarge
from core.result import GameStatus, Result, SideResult
from core.round import Round
from core.seats import Side


@dataclass(frozen=True)
class Game:
    round: Round
    log: GameLog

    @cached_property
    def record(self) -> Record:
        return Record.of(self.log.entries)

    @cached_property
    def sheet(self) -> Sheet:
        return add_up(self.record, self.round.rules, self.round.close.ended_by if self.round.close else None)

    @cached_property
    def result(self) -> Result:
        match, tallies = self.log.match, self.sheet.tallies
        ns, ew = (
            SideResult(match.team(side), tallies[side].score, tallies[side].penalty_points) for side in Side
        )
        return Result(
            match.table,
            ns,
            ew,
            version=self.log.version,
            hands=len(self.record.hands),
            outcome=self.sheet.outcome,
            monitor=any(penalty.step.monitor for penalty in self.record.penalties),
        )

    @property
    def table(self) -> int:
        return self.log.match.table

    @property
    def is_final(self) -> bool:
        return self.sheet.outcome is not None

    @property
    def deadline(self) -> datetime | None:
        return self.round.deadline_of(self.result)

    def status(self, now: datetime) -> GameStatus:
        return self.round.status_of(self.result, now)

    def is_past_buzzer(self, time: datetime) -> bool:
        return self.deadline is not None and time >= self.deadline

    def require_started(self) -> None:
        if not self.round.has_started:
            raise RoundNotStarted(f"Round {self.round.number} has not started yet.")

    def after(self, action: Action, stamp: Stamp, *announce: GameEventType) -> "Game":
        """The game with one more entry in its log. If that ends the game, the entry announces it too."""
        if len(self.log.entries) >= MAX_LOG_ENTRIES:
            raise TooLarge(f"This game's log is full: it holds {MAX_LOG_ENTRIES} entries.")
        game = self._with(Entry(stamp, action))
        if game.is_final and not self.is_final:
            announce = (*announce, "game.finished")
        events = tuple(GameEvent.of(type, self.round, game.result, stamp.at) for type in announce)
        return self._with(Entry(stamp, action, events))

    def sealed(self) -> "Game":
        """Ready for the close, which is a write to each game that it ends."""
        return self if self.is_final else Game(self.round, replace(self.log, version=self.log.version + 1))

    def _with(self, entry: Entry) -> "Game":
        return Game(self.round, GameLog(self.log.match, self.log.version + 1, (*self.log.entries, entry)))
