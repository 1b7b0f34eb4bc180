"""A game's log, read by the rules and the clock of its round."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.events import GameEvent, GameEventType
from core.game.log import Action, BidsPlaced, Entry, GameLog, HandRecorded, Reseated
from core.game.record import Record
from core.game.sheet import Line, Sheet, add_up, needs_extra_hand
from core.limits import MAX_LOG_ENTRIES, OFFICIALS_ENTRIES
from core.refusals import GameDamaged, RoundNotStarted, TooLarge
from core.result import NO_RESULTS, EndedBy, GameStatus, Result, ResultsByRound, SideResult
from core.round import Round
from core.seats import Side

_SAY_IT_CHANGED = frozenset({"game.corrected", "game.penalized"})


@dataclass(frozen=True, slots=True)
class Game:
    round: Round
    log: GameLog
    # What the log adds up to.
    record: Record
    sheet: Sheet
    result: Result

    @staticmethod
    def of(round: Round, log: GameLog, record: Record | None = None, settled: Sequence[Line] = ()) -> "Game":
        """A caller that has the `record`, or the first lines of the sheet, saves working them out again."""
        record = record or Record.of(log.entries)
        sheet = add_up(record, round.rules, round.close.ended_by if round.close else None, settled)
        if record.lost and record.is_damaged:
            result = record.lost.result or replace(
                Result.unplayed(log.match), version=log.version, damaged=True
            )
            return Game(round, log, record, replace(sheet, outcome=result.outcome), result)
        return Game(round, log, record, sheet, _result(round, log, record, sheet))

    @property
    def table(self) -> int:
        return self.log.match.table

    @property
    def label(self) -> str:
        return self.round.label_of(self.table)

    @property
    def is_final(self) -> bool:
        return self.sheet.outcome is not None

    @property
    def is_decided(self) -> bool:
        """Final in a way that no further hand could change, as a game stopped by the clock is not."""
        ended_by = self.sheet.outcome.ended_by if self.sheet.outcome else None
        by_the_cards = self.sheet.played_out and ended_by is not EndedBy.TIME
        return by_the_cards or ended_by is EndedBy.FORFEIT or self.record.paper_result is not None

    @property
    def hands_to_minimum(self) -> int:
        return max((self.round.rules.min_hands or 0) - self.record.hands_played, 0)

    @property
    def plays_on_after_buzzer(self) -> bool:
        return self.hands_to_minimum > 0 or needs_extra_hand(self.sheet.tallies, self.round.rules)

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

    def intact(self) -> "Game":
        """Itself, for a caller that cannot do without its hands."""
        if not self.record.is_damaged:
            return self
        remedy = (
            "Its result still counts. To change that, the organizer enters the scores from paper."
            if self.is_final
            else "Keep score on paper. The organizer enters the final scores, or a forfeit, in its place."
        )
        raise GameDamaged(
            f"The record of round {self.round.number}, {self.label} is damaged. {remedy}",
            round=self.round.number,
            tables=[self.table],
            version=self.log.version,
            result_stands=self.is_final,
        )

    def after(
        self, action: Action, stamp: Stamp, *announce: GameEventType, side: Side | None = None
    ) -> "Game":
        """The game with one more entry in its log, which also announces an ending or a changed result."""
        settled = self.sheet.settled if isinstance(action, HandRecorded) else ()
        game = Game.of(
            self.round, _with_entry(self.log, Entry(stamp, action)), self.record.after(action), settled
        )
        ends_it = game.is_final and not self.is_final
        if not (self._has_room_for(stamp.by) or ends_it):
            raise TooLarge(f"This game's log is full: it holds {MAX_LOG_ENTRIES} entries.")
        if ends_it:
            announce = (*announce, "game.finished")
        elif self.is_final and game._verdict != self._verdict and not _SAY_IT_CHANGED.intersection(announce):
            announce = (*announce, "game.corrected")
        bids = action.hand if isinstance(action, BidsPlaced) else None
        events = tuple(GameEvent.of(type, self.round, game.result, stamp.at, side, bids) for type in announce)
        log = _with_entry(self.log, Entry(stamp, action, events))
        return Game(self.round, log, game.record, game.sheet, game.result)

    def sealed(self) -> "Game":
        """Ready for the close, which is a write to each game that it ends."""
        return self if self.is_final else Game.of(self.round, replace(self.log, version=self.log.version + 1))

    def _has_room_for(self, actor: Actor) -> bool:
        """A table that fills the log cannot shut the officials out, or hold up the hall."""
        entries = self.log.entries
        if len(entries) < MAX_LOG_ENTRIES or actor.role is Role.CLOCK:
            return True
        return actor.is_official and sum(entry.stamp.by.is_official for entry in entries) < OFFICIALS_ENTRIES

    @property
    def _verdict(self) -> tuple[object, ...]:
        return self.sheet.tallies.ns.score, self.sheet.tallies.ew.score, self.sheet.outcome


def results_by_round(games: Iterable[Game]) -> ResultsByRound:
    found: dict[int, list[Result]] = {}
    for game in games:
        found.setdefault(game.round.number, []).append(game.result)
    return {number: NO_RESULTS.updated(*results) for number, results in found.items()}


def _with_entry(log: GameLog, entry: Entry) -> GameLog:
    match = (entry.action.match if isinstance(entry.action, Reseated) else None) or log.match
    return GameLog(match, log.version + 1, (*log.entries, entry))


def _result(round: Round, log: GameLog, record: Record, sheet: Sheet) -> Result:
    ns, ew = (
        SideResult(
            team,
            tally.score,
            tally.penalty_points,
            side in record.confirmed,
            partner,
            partner and record.excused(side),
        )
        for side, team, partner, tally in (
            (Side.NS, log.match.ns, log.match.ns_partner, sheet.tallies.ns),
            (Side.EW, log.match.ew, log.match.ew_partner, sheet.tallies.ew),
        )
    )
    place = record.place
    return Result(
        log.match.table,
        ns,
        ew,
        version=log.version,
        hands=record.hands_played,
        outcome=sheet.outcome,
        monitor=any(penalty.step.monitor for penalty in record.penalties),
        held_count=len(record.held),
        extra_time=record.extra_time,
        called_at=record.called_at,
        heard_at=log.entries[-1].stamp.at.replace(microsecond=0) if log.entries else None,
        at_table=place.at_table,
        sitting=place.sitting,
        freed_at=place.freed_at or (round.close.at if round.close and round.calling else None),
        seated=place.seated,
        from_table=record.table_result is not None,
    )
