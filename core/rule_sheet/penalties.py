"""What each offence costs."""

from collections.abc import Iterator

from core.phrases import Words, counted, listed, ordinal, points
from core.settings import PenaltyStep, Rules


def offences(words: Words, rules: Rules) -> list[str]:
    return [f"For {offence}, {words(_ladder(steps))}." for offence, steps in sorted(rules.ladders.items())]


def repeat_offences(words: Words, rules: Rules) -> str | None:
    if any(len(steps) > 1 for steps in rules.ladders.values()):
        return words("A team's offences of each kind are counted over the whole tournament.")
    return None


def misconduct(words: Words, rules: Rules) -> str:
    return "The organizer may take away points or books for anything else, and disqualify for misconduct."


def _ladder(steps: tuple[PenaltyStep, ...]) -> str:
    *earlier, last = (listed(list(_costs(step)) or ["you get a warning"]) for step in steps)
    rungs = [f"the {ordinal(place)} time, {cost}" for place, cost in enumerate(earlier, 1)]
    return "; ".join([*rungs, f"after that, {last}"]) if earlier else last


def _costs(step: PenaltyStep) -> Iterator[str]:
    if step.points:
        yield f"you lose {points(step.points)}"
    if step.books:
        books = counted(step.books, "book")
        yield f"you hand {books} to the other side" if step.to_opponents else f"you lose {books}"
    if step.set:
        yield "you are set"
    if step.opponents_make:
        yield "the other side makes its bid"
    if step.forfeit:
        yield "you forfeit the game"
    if step.disqualify:
        yield "{you_are} disqualified"
    if step.monitor:
        yield "a monitor comes to your table"


PENALTIES = (offences, repeat_offences, misconduct)
