"""The best way to pair off some teams for one round."""

from collections.abc import Callable, Sequence
from itertools import combinations

from core.draw.chance import Chance
from core.draw.lineup import Pair, pair

LOTS = 2**64


def cheapest_games(teams: Sequence[int], cost: Callable[[Pair], int], chance: Chance) -> tuple[Pair, ...]:
    """Pair off an even number of teams at the least cost in all. The time taken grows as their cube."""
    if len(teams) <= 2:
        return tuple(pair(*game) for game in combinations(teams, 2))

    import rustworkx  # Brings in numpy, which most draws can start up without.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(teams)
    # A lot for each game breaks ties, so the library has no choice to make. Together they outweigh no cost.
    outweighs_lots = LOTS * len(teams)
    for one, other in combinations(range(len(teams)), 2):
        graph.add_edge(one, other, chance.below(LOTS) - outweighs_lots * cost(pair(teams[one], teams[other])))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return tuple(sorted(pair(teams[one], teams[other]) for one, other in matched))
