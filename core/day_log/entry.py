from dataclasses import dataclass

from core.actor import Stamp

MAX_TEXT = 2_000


@dataclass(frozen=True, slots=True)
class DayEntry:
    """Its text is written when it happens, and keeps the names that the teams had then."""

    stamp: Stamp
    action: str
    text: str
    round: int | None = None
    table: int | None = None
    ruling: int | None = None
