"""What the product asks of a timer service."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Timer:
    """A request to look at a tournament, or at one of its games, once `due` has come."""

    tournament: str
    due: datetime
    round: int | None = None
    table: int | None = None


class Timers(Protocol):
    def arm(self, timer: Timer, now: datetime) -> None:
        """Have the timer delivered at least once. It may come early, and must then be armed again."""
