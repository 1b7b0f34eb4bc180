"""Running the open round's clock."""

from dataclasses import replace
from datetime import datetime

from core.clock import Clock
from core.events import RoundEvent
from core.refusals import WrongState
from core.round import Round
from core.tournament.tournament import Tournament


def pause(tournament: Tournament, number: int, now: datetime) -> Tournament:
    round, clock = require_open(tournament, number)
    if clock.paused:
        return tournament
    if clock.has_expired(now):
        raise WrongState(f"Round {number}'s time is already up. Extend it to play on.")
    return tournament.with_changed_round(replace(round, clock=clock.pause(now)), "round.paused", now)


def resume(tournament: Tournament, number: int, now: datetime) -> Tournament:
    round, clock = require_open(tournament, number)
    if not clock.paused:
        return tournament
    return tournament.with_changed_round(replace(round, clock=clock.resume(now)), "round.resumed", now)


def extend(tournament: Tournament, number: int, now: datetime, seconds: int) -> Tournament:
    round, clock = require_open(tournament, number)
    if not clock.is_timed:
        raise WrongState(f"Round {number} is untimed, so it has no clock to move.")
    if seconds == 0 or (seconds < 0 and clock.has_expired(now)):
        return tournament
    return tournament.with_changed_round(
        replace(round, clock=clock.extend(seconds, now)), "round.extended", now
    )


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
