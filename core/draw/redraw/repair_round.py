"""Completing one round, and ridding it of what faults it can be, with the other rounds as they are."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, cycle, islice

from core.draw.lineup import Pair, pair
from core.draw.lots import Lots
from core.draw.matching import cheapest_games
from core.draw.redraw.costs import REMATCH, GameCost

# Matching takes the cube of the teams. A larger round has room enough for swaps to do as well.
MATCHED_WHOLE = 32


def repair_round(
    games: Sequence[Pair], waiting: Sequence[int], cost: GameCost, lots: Lots
) -> tuple[Pair, ...]:
    """Games for all of these teams, of which an even number are waiting."""
    if not waiting and not any(map(cost, games)):
        return tuple(games)
    if 2 * len(games) + len(waiting) <= MATCHED_WHOLE:
        return cheapest_games(sorted(chain(waiting, *games)), cost, lots)
    shuffled = lots.shuffled(waiting)
    return _swapped([*map(pair, shuffled[::2], shuffled[1::2]), *games], cost)


def _swapped(games: list[Pair], cost: GameCost) -> tuple[Pair, ...]:
    """Each faulty game swaps opponents with the next that helps, searching on from the last swap."""
    places = cycle(range(len(games)))
    swap_faults_away(games, cost, lambda _: islice(places, len(games)), tries_every_rematch=True)
    return tuple(games)


def swap_faults_away(
    games: list[Pair], cost: GameCost, search: Callable[[int], Iterable[int]], *, tries_every_rematch: bool
) -> None:
    """Each faulty game swaps with the first that helps, of the places that `search` gives for its own."""
    # A group too large to keep apart is searched for once, not once for each of its games.
    hopeless: set[tuple[int, str | None]] = set()
    for place, game in enumerate(games):
        fault = cost.fault(pair(*game))
        kind = (fault, cost.field.groups.get(game[0]))
        if not fault or kind in hopeless:
            continue
        if not _swap(games, place, search(place), cost) and not (tries_every_rematch and fault >= REMATCH):
            hopeless.add(kind)


def _swap(games: list[Pair], place: int, places: Iterable[int], cost: GameCost) -> bool:
    one, other = games[place]
    for there in places:
        if there == place:
            continue
        before = cost.faults((pair(one, other), pair(*games[there])))
        for third, fourth in (games[there], games[there][::-1]):
            swapped = pair(one, third), pair(other, fourth)
            if cost.faults(swapped) < before:
                games[place], games[there] = swapped
                return True
    return False
