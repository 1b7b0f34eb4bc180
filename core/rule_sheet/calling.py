"""Games called to tables, and open play."""

from core.phrases import counted, duration, time_of_day, times
from core.settings import Stage
from core.stages.formats.open_play import REMATCH_WAIT


def tables(stage: Stage) -> list[str]:
    if not stage.tables:
        return []
    starts = f"{duration(stage.seat_seconds)} after the call" if stage.seat_seconds else "at the call"
    keeps = (
        f"A finished game keeps its table for {duration(stage.turn_seconds)}, or until both sides confirm it."
        if stage.turn_seconds
        else "A finished game gives up its table at once."
    )
    return [
        f"Games are called to {counted(stage.tables, 'table')}, one by one, with no break between rounds.",
        f"A timed game has a clock of its own, as long as a round's. It starts {starts}.",
        f"{keeps} After that, only an official can correct it.",
    ]


def opponents(stage: Stage) -> list[str]:
    if not stage.is_open_play:
        return []
    by_record = ", and whose last result was the same as its own if there is one" * (
        stage.pair == "by_record"
    )
    return [
        f"It plays the team that has waited longest of those that it has not met{by_record}.",
        f"A rematch is allowed after a wait of {duration(REMATCH_WAIT.seconds)}, or if no game is in play.",
        "There are no byes. To rest, ask to be marked absent.",
    ]


def deadline(stage: Stage) -> str | None:
    if stage.until:
        end = time_of_day(stage.until)
    elif stage.seconds:
        end = f"{duration(stage.seconds)} of play, not counting any pause"
    else:
        return None
    return f"No game is called after {end}. Games under way are played out."


def most_losses(stage: Stage) -> str | None:
    if not stage.max_losses:
        return None
    return (
        f"Lose {times(stage.max_losses)} and you play no more in this stage. "
        "If the organizer lets you buy back, each buy-back forgives one defeat."
    )


CALLING = (opponents, deadline, most_losses, tables)
