"""Two games trade opponents, to be rid of a fault."""

from collections.abc import Callable, Iterable

from core.draw.faults import REMATCH, Price
from core.draw.lineup import Pair, pair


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
