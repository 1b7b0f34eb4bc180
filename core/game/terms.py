"""What a ruling on a game can say."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from core.pairing import Person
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
    # Where people enter alone, whose offence it is: both partners', or that of the one whom it names.
    offenders: tuple[int, ...] = ()
    kind: Literal["penalty"] = "penalty"

    @property
    def member(self) -> int | None:
        """The one partner whom it names."""
        return self.offenders[0] if len(self.offenders) == 1 else None

    @property
    def on_game(self) -> "Penalty":
        """What the game bears. One that names a partner is paid in the standings, by that person alone."""
        return replace(self, step=PenaltyStep(monitor=self.step.monitor)) if self.member else self


@dataclass(frozen=True, slots=True)
class Forfeit:
    sides: tuple[Side, ...]
    # Where a person's leaving caused it: their partner, who is not to lose by it.
    excused: Person = None
    kind: Literal["forfeit"] = "forfeit"


@dataclass(frozen=True, slots=True)
class PaperResult:
    """Final scores, without the bonus, in place of the hands and, unless it keeps them, the penalties."""

    ns: int
    ew: int
    keep_penalties: bool = False
    kind: Literal["result"] = "result"


@dataclass(frozen=True, slots=True)
class ExtraTime:
    """Added to the table's deadline or, if that had passed when it was granted, to that moment."""

    seconds: int
    granted_at: datetime
    kind: Literal["extra_time"] = "extra_time"


GameTerms = Penalty | Forfeit | PaperResult | ExtraTime


def replaced_among(rulings: Iterable[tuple[int, object]]) -> set[int]:
    """Of one game's rulings, as ids and terms in order: those whose place a paper result has taken.

    A penalty that names one partner is no part of the score, so it is never replaced.
    """
    results: list[int] = []
    penalties: list[int] = []
    replaced: set[int] = set()
    for id, terms in rulings:
        if isinstance(terms, Penalty) and not terms.member:
            penalties.append(id)
        elif isinstance(terms, PaperResult):
            replaced.update(results, () if terms.keep_penalties else penalties)
            results.append(id)
    return replaced
