"""Completing one round, and ridding it of what faults it can be, with the other rounds as they are."""

from collections import deque
from collections.abc import Sequence
from itertools import chain

from core.draw.chance import Chance
from core.draw.faults import REMATCH, Price
from core.draw.lineup import Pair, pair
from core.draw.matching import cheapest_games

# Matching takes the cube of the teams. A larger round has room enough for swaps to do as well.
MATCHED_WHOLE = 32


def repaired(games: Sequence[Pair], waiting: Sequence[int], price: Price, chance: Chance) -> tuple[Pair, ...]:
    """Games for all of these teams, of which an even number are waiting."""
    if not waiting and not any(map(price, games)):
        return tuple(games)
    if 2 * len(games) + len(waiting) <= MATCHED_WHOLE:
        return cheapest_games(sorted(chain(waiting, *games)), price, chance)
    hat = chance.shuffled(waiting)
    return _swapped([*map(pair, hat[::2], hat[1::2]), *games], price)


def _swapped(games: list[Pair], price: Price) -> tuple[Pair, ...]:
    """Each faulty game trades opponents with the next that helps, searching on from the last trade."""
    places = deque(range(len(games)))
    # A group too large to keep apart is searched for once, not once for each of its games.
    hopeless: set[tuple[int, str | None]] = set()
    for place in range(len(games)):
        fault = price.fault(games[place])
        kind = (fault, price.field.groups.get(games[place][0]))
        if fault and kind not in hopeless and not _swap(games, place, places, price) and fault < REMATCH:
            hopeless.add(kind)
    return tuple(games)


def _swap(games: list[Pair], place: int, places: deque[int], price: Price) -> bool:
    one, other = games[place]
    for _ in games:
        there = places[0]
        places.rotate(-1)
        if there == place:
            continue
        before = price.faults((games[place], games[there]))
        for third, fourth in (games[there], games[there][::-1]):
            traded = pair(one, third), pair(other, fourth)
            if price.faults(traded) < before:
                games[place], games[there] = traded
                return True
    return False
