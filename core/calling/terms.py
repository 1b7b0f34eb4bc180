"""What the caller of games and a kind of draw tell each other."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Vacancies:
    """What the hall has to spare, once every game that was waiting and could be called has been."""

    # None are free while the hall is paused or the calling is stopped.
    tables: int
    # Those at a table.
    busy_teams: Set[int]


@dataclass(frozen=True, slots=True)
class PlayToCome:
    """What is left of a stage besides the games that are drawn, for the expected finish."""

    games: int = 0
    # The most of them that must be played one after another.
    in_a_row: int = 0
    # For a stage that is played against the clock: when its last game may be called.
    until: datetime | None = None
