"""What can be wrong with a game, worst first: a rematch, two fixed tables, one group, a change of plan."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass

from core.draw.field import Field
from core.draw.lineup import Pair

# Each outweighs a whole round of those below it.
REMATCH, MET_AGAIN, TWO_TABLES, ONE_GROUP, CHANGED = 2**48, 2**36, 2**24, 2**12, 1


@dataclass(frozen=True, slots=True)
class GameCost:
    """Of a game in one round, given the meetings in all the others and the games that it was to have."""

    field: Field
    meetings: Counter[Pair]
    planned: Container[Pair] = ()

    def __call__(self, game: Pair) -> int:
        return self.fault(game) + CHANGED * (game not in self.planned)

    def fault(self, game: Pair) -> int:
        met = self.meetings.get(game, 0)
        return (
            (REMATCH + MET_AGAIN * met if met else 0)
            + TWO_TABLES * self.field.need_two_tables(*game)
            + ONE_GROUP * self.field.share_a_group(*game)
        )

    def faults(self, games: Iterable[Pair]) -> int:
        return sum(map(self.fault, games))
