"""The best Swiss games among some teams, by weighted matching."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from core.draw.field import Field
from core.draw.lineup import Pair
from core.draw.lots import Lots
from core.draw.matching import cheapest_places

# Scores spread wider than this are compared more coarsely, so that costs fit the library's 128 bits.
FINEST_STEPS = 8192


class Cost(NamedTuple):
    """Of one game or the bye, worst first. Each outweighs a whole round of those after it."""

    rematch: int = 0
    passed_over_for_the_bye: int = 0
    two_tables: int = 0
    one_group: int = 0
    gap: int = 0
    # Of two rounds with the same gaps in all, the better shares them out.
    gap_squared: int = 0


@dataclass(frozen=True)
class WeightedPairer:
    field: Field
    scores: Mapping[int, int]
    lots: Lots

    def is_rematch(self, game: Pair) -> bool:
        return game[1] in self.field.met[game[0]]

    def is_faulty(self, game: Pair) -> bool:
        return self.is_rematch(game) or self.field.clash(*game)

    def games(self, teams: Sequence[int]) -> list[Pair]:
        """For an even number of teams, in the order that they are given."""
        return [(teams[one], teams[other]) for one, other in self._matched(len(teams), self._costs(teams))]

    def games_and_bye(self, teams: Sequence[int], due: Sequence[int]) -> tuple[list[Pair], tuple[int]]:
        """For an odd number. The bye is one more opponent, whom only the teams due it can meet."""
        bye = len(teams)
        costs = self._costs(teams)
        costs |= {
            (teams.index(team), bye): Cost(passed_over_for_the_bye=turn) for turn, team in enumerate(due)
        }
        matched = self._matched(len(teams) + 1, costs)
        games = [(teams[one], teams[other]) for one, other in matched if other != bye]
        return games, (next(teams[one] for one, other in matched if other == bye),)

    def _costs(self, teams: Sequence[int]) -> dict[Pair, Cost]:
        """Of every possible game, by the places of its teams in this list."""
        field, scores = self.field, [self.scores[team] for team in teams]
        step = (max(scores) - min(scores)) // FINEST_STEPS + 1
        costs = {}
        for (here, one), (there, other) in combinations(enumerate(teams), 2):
            gap = abs(scores[here] - scores[there]) // step
            two_tables, one_group = field.need_two_tables(one, other), field.share_a_group(one, other)
            costs[here, there] = Cost(other in field.met[one], 0, two_tables, one_group, gap, gap * gap)
        return costs

    def _matched(self, places: int, costs: Mapping[Pair, Cost]) -> list[Pair]:
        totals = [0] * len(costs)
        for kind in zip(*costs.values(), strict=True):
            if worst := max(kind):
                outweighs = worst * (places // 2) + 1
                totals = [total * outweighs + cost for total, cost in zip(totals, kind, strict=True)]
        return cheapest_places(places, dict(zip(costs, totals, strict=True)), self.lots)
