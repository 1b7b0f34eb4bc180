"""What the product asks of a timer service."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

_TOGETHER = timedelta(seconds=0.25)


@dataclass(frozen=True, slots=True)
class Timer:
    """A request to look at a tournament, or at one of its games, once `due` has come."""

    tournament: str
    due: datetime
    round: int | None = None
    table: int | None = None


def for_times(tournament: str, times: Iterable[datetime]) -> list[Timer]:
    """Times that are very close share a timer, which is due at the last of them."""
    last_by_first: dict[datetime, datetime] = {}
    first = None
    for time in sorted(times):
        if first is None or time - first > _TOGETHER:
            first = time
        last_by_first[first] = time
    return [Timer(tournament, due) for due in last_by_first.values()]


class Timers(Protocol):
    def arm(self, timer: Timer, now: datetime) -> None:
        """Have the timer delivered at least once. It may come early, and must then be armed again."""
