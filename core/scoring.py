"""What one hand is worth to one side."""

from dataclasses import dataclass

from core.hand import Figures
from core.settings import Rules


@dataclass(frozen=True, slots=True)
class HandScore:
    points: int
    bags: int = 0
    was_set: bool = False


def score_hand(figures: Figures, rules: Rules) -> HandScore:
    if figures.taken < figures.bid:
        return HandScore(-10 * figures.bid, was_set=True)
    bags = figures.taken - figures.bid
    return HandScore(10 * figures.bid + bags, bags)
