"""Completing one round, and ridding it of what faults it can be, with the other rounds as they are."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from core.draw.chance import Chance
from core.draw.faults import Price
from core.draw.lineup import Pair, pair
from core.draw.matching import cheapest_games
from core.draw.trade import trade_faults_away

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
