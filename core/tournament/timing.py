"""Running the clocks of the open rounds."""

from dataclasses import replace
from datetime import datetime

from core.clock import Clock
from core.events import RoundEvent, RoundEventType
from core.game.clock import Calling, ClockChange
from core.limits import MAX_CLOCK_CHANGES
from core.refusals import TooLarge, WrongState
from core.round import Round
from core.tournament.tournament import Tournament


def with_clock_started(tournament: Tournament, round: Round, now: datetime) -> Round:
    """The round as it starts. One that opens while its hall is paused is paused too."""
    plan = tournament.span_of(round.number)
    if not plan.stage.is_called:
        return replace(round, clock=Clock.started(now, round.rules.seconds))
    calling = Calling(plan.stage.seat_seconds, plan.stage.turn_seconds)
    round = replace(round, clock=Clock(now), calling=calling)
    before = tournament.find_round(round.number - 1) if round.number > plan.first else None
    is_hall_paused = before and before.clock and before.clock.paused
    return _changed(round, ClockChange("pause", now)) if is_hall_paused else round


def is_paused(tournament: Tournament) -> bool:
    return any(round.clock and round.clock.paused for round in tournament.open_rounds)


def pause(tournament: Tournament, number: int, now: datetime) -> Tournament:
    _, clock = require_open(tournament, number)
    if clock.paused:
        return tournament
    if clock.has_expired(now):
        raise WrongState(f"Round {number}'s time is already up. Extend it to play on.")
    return _in_every_open_round(tournament, ClockChange("pause", now), "round.paused")


def resume(tournament: Tournament, number: int, now: datetime) -> Tournament:
    _, clock = require_open(tournament, number)
    if not clock.paused:
        return tournament
    return _in_every_open_round(tournament, ClockChange("resume", now), "round.resumed")


def extend(tournament: Tournament, number: int, now: datetime, seconds: int) -> Tournament:
    """Where games are called, it is for those at their tables now."""
    round, clock = require_open(tournament, number)
    if round.rules.seconds is None:
        raise WrongState(f"Round {number} is untimed, so it has no clock to move.")
    if seconds == 0 or (seconds < 0 and clock.has_expired(now)):
        return tournament
    extended = _changed(round, ClockChange("extend", now, seconds))
    return tournament.with_changed_round(extended, "round.extended", now)


def _in_every_open_round(tournament: Tournament, change: ClockChange, event: RoundEventType) -> Tournament:
    for round in tournament.open_rounds:
        tournament = tournament.with_changed_round(_changed(round, change), event, change.at)
    return tournament


def _changed(round: Round, change: ClockChange) -> Round:
    clock, calling = round.clock, round.calling
    assert clock
    if calling and change.kind != "resume" and len(calling.changes) >= MAX_CLOCK_CHANGES:
        raise TooLarge(f"Round {round.number}'s clocks can be changed at most {MAX_CLOCK_CHANGES} times.")
    if change.kind != "extend":
        clock = clock.pause(change.at) if change.kind == "pause" else clock.resume(change.at)
    elif clock.is_timed:
        clock = clock.extend(change.seconds, change.at)
    return replace(round, clock=clock, calling=calling and calling.after(change))


def catch_up(tournament: Tournament, now: datetime) -> Tournament:
    """Announce what the clock has reached. Every change does so first, in case it beats the timer."""
    round = next(iter(tournament.open_rounds), None)
    if round is None or (clock := round.clock) is None:
        return tournament
    if clock.warning_due and now >= clock.warning_due:
        warned = tournament.with_round(replace(round, clock=replace(clock, warning_due=None)))
        # Even if the buzzer has gone too, so that a late timer changes when events come but not which.
        return catch_up(warned.announcing(RoundEvent.of("round.warning", round, clock.warning_due)), now)
    if clock.expiry_due and now >= clock.expiry_due:
        expired = replace(round, clock=replace(clock, expiry_due=None))
        return tournament.with_changed_round(expired, "round.expired", clock.expiry_due)
    return tournament


def announcements_due(tournament: Tournament) -> list[datetime]:
    """The times at which `catch_up` will next have something to say."""
    clock = next((round.clock for round in tournament.open_rounds), None)
    return [due for due in (clock.warning_due, clock.expiry_due) if due] if clock else []


def require_open(tournament: Tournament, number: int) -> tuple[Round, Clock]:
    tournament.require_planned(number)
    round = tournament.find_round(number)
    if round is None or round.clock is None:
        raise WrongState(f"Round {number} has not started yet.")
    if round.close:
        raise WrongState(f"Round {number} is closed.")
    return round, round.clock
