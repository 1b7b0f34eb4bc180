"""Completing one round, and ridding it of what faults it can be, with the other rounds as they are."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, cycle, islice

from core.draw.lineup import Pair, pair
from core.draw.lots import Chance
from core.draw.matching import cheapest_games
from core.draw.redraw.costs import REMATCH, Price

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
    places = cycle(range(len(games)))
    trade_faults_away(games, price, lambda _: islice(places, len(games)), tries_every_rematch=True)
    return tuple(games)


def trade_faults_away(
    games: list[Pair], price: Price, search: Callable[[int], Iterable[int]], *, tries_every_rematch: bool
) -> None:
    """Each faulty game trades with the first that helps, of the places that `search` gives for its own."""
    # A group too large to keep apart is searched for once, not once for each of its games.
    hopeless: set[tuple[int, str | None]] = set()
    for place, game in enumerate(games):
        fault = price.fault(pair(*game))
        kind = (fault, price.field.groups.get(game[0]))
        if not fault or kind in hopeless:
            continue
        if not _trade(games, place, search(place), price) and not (tries_every_rematch and fault >= REMATCH):
            hopeless.add(kind)


def _trade(games: list[Pair], place: int, places: Iterable[int], price: Price) -> bool:
    one, other = games[place]
    for there in places:
        if there == place:
            continue
        before = price.faults((pair(one, other), pair(*games[there])))
        for third, fourth in (games[there], games[there][::-1]):
            traded = pair(one, third), pair(other, fourth)
            if price.faults(traded) < before:
                games[place], games[there] = traded
                return True
    return False
