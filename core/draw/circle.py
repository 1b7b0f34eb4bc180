"""The circle method: a whole round robin at once, so that no round can leave the next without a way out."""

from collections.abc import Sequence
from itertools import cycle, islice

from core.draw.lineup import Lineup, pair
from core.draw.lots import Lots


def circle_method(teams: Sequence[int], rounds: int, lots: Lots) -> list[Lineup]:
    """Rounds of a round robin, chosen at random. It starts over only once everyone has met everyone."""
    circle = lots.shuffled(teams)
    centre = circle.pop() if len(circle) % 2 == 0 else None
    places = lots.shuffled(range(len(circle)))
    return [_folded(circle, place, centre) for place in islice(cycle(places), rounds)]


def _folded(circle: list[int], place: int, centre: int | None) -> Lineup:
    """Teams equally far either side of a place meet. The team in it meets the centre, or has the bye."""
    size = len(circle)
    games = tuple(
        pair(circle[(place - step) % size], circle[(place + step) % size]) for step in range(1, size // 2 + 1)
    )
    if centre is None:
        return Lineup(games, bye=circle[place])
    return Lineup((*games, pair(circle[place], centre)))
