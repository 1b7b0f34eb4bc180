"""What one hand is worth to one side."""

from dataclasses import dataclass

from core.hand import Figures
from core.settings import Rules


@dataclass(frozen=True, slots=True)
class HandScore:
    points: int
    bags: int = 0
    was_set: bool = False


def score_hand(figures: Figures, books_lost: int, rules: Rules) -> HandScore:
    taken = figures.taken - books_lost
    if taken < figures.bid:
        return HandScore(-10 * figures.bid, was_set=True)
    bags = taken - figures.bid
    return HandScore(10 * figures.bid + bags, bags)
