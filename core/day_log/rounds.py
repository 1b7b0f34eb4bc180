"""Draws, the clock and closes, in words."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from core.actor import Stamp
from core.day_log.entry import DayEntry
from core.day_log.games import game_name
from core.events import RoundEvent
from core.phrases import counted, duration, some_of
from core.round import Round
from core.tournament.tournament import Tournament

_PLAINLY = {"round.started": "starts", "round.paused": "is paused", "round.resumed": "resumes"}


def on_rounds(before: Tournament, after: Tournament, stamp: Stamp) -> Iterator[DayEntry]:
    events = [event for event in after.news if isinstance(event, RoundEvent)]
    for event in events:
        if event.type == "round.closed":
            yield DayEntry(stamp, "round_closed", _closed(after.round(event.round)), event.round)
    if after.called_stage and after.calling_stopped != before.calling_stopped:
        word = "stopped" if after.calling_stopped else "resumed"
        yield DayEntry(stamp, f"calling_{word}", f"The calling of games is {word}.")
    yield from _draws(before, after, stamp)
    for event in events:
        action, number = event.type.replace(".", "_"), event.round
        if event.type in _PLAINLY:
            yield DayEntry(stamp, action, f"Round {number} {_PLAINLY[event.type]}.", number)
        elif event.type == "round.extended":
            yield DayEntry(
                stamp, action, _extended(before.round(number), after.round(number), stamp.at), number
            )
    if after.finished and not before.finished:
        yield DayEntry(stamp, "tournament_finished", "The tournament is finished.")
    if before.finished and not after.finished:
        yield DayEntry(stamp, "tournament_reopened", "The tournament is open again.")


def _closed(round: Round) -> str:
    forced = ", and any unfinished games end as they stand" if round.close and round.close.forced else ""
    return f"Round {round.number} is closed{forced}."


def _extended(before: Round, after: Round, now: datetime) -> str:
    if after.calling:
        seconds, what = after.calling.changes[-1].seconds, f"Each game under way in round {after.number}"
    else:
        moved = _time_left(after, now) - _time_left(before, now)
        seconds, what = round(moved.total_seconds()), f"Round {after.number}"
    change = "extended" if seconds > 0 else "shortened"
    return f"{what} is {change} by {duration(abs(seconds) or 1)}."


def _time_left(round: Round, now: datetime) -> timedelta:
    left = round.ends_at - now if round.ends_at else round.clock and round.clock.left
    return max(left or timedelta(), timedelta())


def _draws(before: Tournament, after: Tournament, stamp: Stamp) -> Iterator[DayEntry]:
    old = {round.number: round.pairing for round in before.rounds}
    changed = [round for round in after.rounds if old.get(round.number) != round.pairing]
    # Open play adds each game as it is called, which is ordinary play.
    changed = [
        each for each in changed if not (each.calling and after.span_of(each.number).stage.is_open_play)
    ]
    if last := _newly_last(before, after):
        dropped = sum(len(each.pairing.matches) for each in before.rounds) - sum(
            len(each.pairing.matches) for each in after.rounds if each.number <= last
        )
        unplayed = f", and {counted(dropped, 'game')} never called will not be played" * (dropped > 0)
        yield DayEntry(stamp, "stage_ended", f"The stage ends with round {last}{unplayed}.", last)
        changed = [round for round in changed if round.number > last]
    # No draw moves a round that is under way. When teams come and go, any round may be repaired.
    is_same_field = after.playing == before.playing
    by_hand = [
        each for each in changed if is_same_field and (each.is_by_hand or each.number < before.next_round)
    ]
    for round in by_hand:
        known = old[round.number].matches if round.number in old else ()
        games = [game_name(after, round, match) for match in set(round.pairing.matches).difference(known)]
        text = f"Round {round.number} is paired by hand{f': {some_of(sorted(games))}' if games else ''}."
        yield DayEntry(stamp, "round_paired", text, round.number)
    drawn = [round.number for round in changed if round not in by_hand]
    for action, what, numbers in (
        ("round_drawn", "drawn", [number for number in drawn if number not in old]),
        ("round_redrawn", "drawn again", [number for number in drawn if number in old]),
        ("round_dropped", "dropped", [number for number in old if after.find_round(number) is None]),
    ):
        if numbers:
            rounds = f"Round {numbers[0]} is" if len(numbers) == 1 else f"Rounds {some_of(numbers)} are"
            yield DayEntry(stamp, action, f"{rounds} {what}.", numbers[0])


def _newly_last(before: Tournament, after: Tournament) -> int | None:
    rounds = zip(before.rounds, after.rounds, strict=False)
    return next((new.number for old, new in rounds if new.ends_stage and not old.ends_stage), None)
