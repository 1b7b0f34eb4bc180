"""What a ruling on a game can say."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.seats import Side
from core.settings import PenaltyStep


@dataclass(frozen=True, slots=True)
class Penalty:
    side: Side
    hand: int
    step: PenaltyStep
    # None for a one-off, which climbs no ladder.
    offence: str | None = None
    monitor_name: str | None = None
    kind: Literal["penalty"] = "penalty"


@dataclass(frozen=True, slots=True)
class Forfeit:
    sides: tuple[Side, ...]
    kind: Literal["forfeit"] = "forfeit"


@dataclass(frozen=True, slots=True)
class PaperResult:
    """Final scores, without the bonus, in place of the hands and the penalties so far."""

    ns: int
    ew: int
    kind: Literal["result"] = "result"


@dataclass(frozen=True, slots=True)
class ExtraTime:
    """Added to the table's deadline or, if that had passed when it was granted, to that moment."""

    seconds: int
    granted_at: datetime
    kind: Literal["extra_time"] = "extra_time"


GameTerms = Penalty | Forfeit | PaperResult | ExtraTime
