"""A side's running figures."""

from dataclasses import dataclass, replace

from core.scoring import HandScore


@dataclass(frozen=True, slots=True)
class Tally:
    score: int = 0
    bags: int = 0
    sets: int = 0
    penalty_points: int = 0

    def after(self, hand: HandScore) -> "Tally":
        return Tally(
            self.score + hand.points, self.bags + hand.bags, self.sets + hand.was_set, self.penalty_points
        )

    def penalized(self, points: int) -> "Tally":
        if not points:
            return self
        return replace(self, score=self.score - points, penalty_points=self.penalty_points + points)
