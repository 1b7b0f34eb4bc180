"""The clock of a game that is called to a table.

It is worked out, never stored, so pausing a thousand tables writes only their rounds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from core.clock import Clock
from core.game.terms import ExtraTime


@dataclass(frozen=True, slots=True)
class ClockChange:
    kind: Literal["pause", "resume", "extend"]
    at: datetime
    seconds: int = 0


@dataclass(frozen=True, slots=True)
class Calling:
    """How a started round's games are timed, in a stage that calls them to tables."""

    seat_seconds: int
    turn_seconds: int
    changes: tuple[ClockChange, ...] = ()

    def after(self, change: ClockChange) -> "Calling":
        return replace(self, changes=(*self.changes, change))


@dataclass(frozen=True, slots=True)
class Sitting:
    """A game's time at the tables, from a call until its table is freed. A move does not end it."""

    called_at: datetime
    # As first set. A pause puts it off.
    starts_at: datetime
    # Which of its round's changes came during it. Counted, since two things can happen at one instant.
    first_change: int = 0
    end_of_changes: int | None = None
    # In place of a whole game's time, for one that came back to the queue with hands.
    seconds_left: int | None = None


@dataclass(frozen=True, slots=True)
class Announcement:
    type: Literal["game.warning", "game.expired"]
    at: datetime


@dataclass(frozen=True, slots=True)
class GameClock:
    # None while a pause keeps it from starting.
    starts_at: datetime | None
    # A timed game has `ends_at` while its clock runs, and `left` while that is paused.
    ends_at: datetime | None = None
    left: timedelta | None = None
    # In order: those for the present deadline come after any that were due before it moved.
    announcements: tuple[Announcement, ...] = ()

    @staticmethod
    def of(
        sitting: Sitting, calling: Calling, seconds: int | None, extra_time: Sequence[ExtraTime]
    ) -> "GameClock":
        changes = _changes_in(sitting, calling, extra_time)
        pauses = [change for change in changes if change.kind != "extend"]
        seating, _ = _run(_counting_to(sitting.starts_at, sitting), pauses)
        if seconds is None:
            return GameClock(seating.ends_at)
        length = timedelta(seconds=seconds if sitting.seconds_left is None else sitting.seconds_left)
        clock, reached = _run(_counting_to(sitting.starts_at + length, sitting), changes)

        # The time to sit down is no part of the game, so one of two minutes or less has no warning.
        start, to_sit_down = seating.ends_at, seating.left or timedelta()
        in_play = (each for each in reached if each.type == "game.expired" or (start and each.at > start))
        left = clock.left and max(clock.left - to_sit_down, timedelta())
        return GameClock(start, clock.ends_at, left, tuple(in_play))


def _counting_to(end: datetime, sitting: Sitting) -> Clock:
    return Clock(sitting.called_at, left=end - sitting.called_at).resume(sitting.called_at)


def _changes_in(sitting: Sitting, calling: Calling, extra_time: Sequence[ExtraTime]) -> list[ClockChange]:
    earlier = [each.kind for each in calling.changes[: sitting.first_change] if each.kind != "extend"]
    changes = [ClockChange("pause", sitting.called_at)] if earlier[-1:] == ["pause"] else []
    changes += calling.changes[sitting.first_change : sitting.end_of_changes]
    for extra in extra_time:
        # What was granted in an earlier sitting is part of the time that was left.
        if sitting.seconds_left is None or extra.granted_at >= sitting.called_at:
            place = sum(each.at <= extra.granted_at for each in changes)
            changes.insert(place, ClockChange("extend", extra.granted_at, extra.seconds))
    return changes


def _run(clock: Clock, changes: Sequence[ClockChange]) -> tuple[Clock, list[Announcement]]:
    """The clock after the changes, and all that it announces. Only more time undoes a buzzer."""
    past: list[Announcement] = []
    is_hall_paused = False
    for change in changes:
        past += (each for each in _owed(clock) if each.at <= change.at)
        if change.kind != "extend":
            is_hall_paused = change.kind == "pause"
        elif change.seconds > 0 or not clock.has_expired(change.at):
            clock = clock.extend(change.seconds, change.at)
        if clock.paused != is_hall_paused and not clock.has_expired(change.at):
            clock = clock.pause(change.at) if is_hall_paused else clock.resume(change.at)
    return clock, list(dict.fromkeys((*past, *_owed(clock))))


def _owed(clock: Clock) -> Iterator[Announcement]:
    if clock.warning_due:
        yield Announcement("game.warning", clock.warning_due)
    if clock.expiry_due:
        yield Announcement("game.expired", clock.expiry_due)
