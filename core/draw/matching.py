"""The best way to pair off some teams for one round."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from core.draw.lineup import Pair, pair
from core.draw.lots import Lots

LOTS = 2**64
# The library counts in 128 bits with a sign, and doubles and adds weights as it goes.
HEAVIEST = 2**123


def cheapest_games(teams: Sequence[int], cost: Callable[[Pair], int], lots: Lots) -> tuple[Pair, ...]:
    """Pair off an even number of teams at the least cost in all. The time taken grows as their cube."""
    if len(teams) <= 2:
        return tuple(pair(*game) for game in combinations(teams, 2))
    games = combinations(range(len(teams)), 2)
    costs = {(one, other): cost(pair(teams[one], teams[other])) for one, other in games}
    return tuple(
        sorted(pair(teams[one], teams[other]) for one, other in cheapest_places(len(teams), costs, lots))
    )


def cheapest_places(places: int, costs: Mapping[Pair, int], lots: Lots) -> list[Pair]:
    """Pair off the places of a list, counting from 0, using only the games that have a cost."""
    import rustworkx  # Brings in numpy, which most draws can start up without.

    # A lot for each game breaks ties, so the library has no choice to make. Together they outweigh no cost.
    largest_lot = min(LOTS, HEAVIEST // (places * (max(costs.values()) + 1)))
    outweighs_lots = largest_lot * places
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    graph.add_edges_from(
        [(*game, lots.below(largest_lot) - outweighs_lots * cost) for game, cost in costs.items()]
    )
    return sorted(
        pair(*game) for game in rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    )
