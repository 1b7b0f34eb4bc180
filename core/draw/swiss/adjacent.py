"""Pairing a Swiss round down the standings.

Neighbours in order have the smallest gaps there can be, and still do if level teams change places. Matching
takes the cube of the teams, so it gets only a window of games around each rematch or clash that is left, and
a wider one if that is not enough.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from core.draw.lineup import Pair
from core.draw.redraw.costs import GameCost
from core.draw.redraw.repair_round import swap_faults_away
from core.draw.swiss.weighted import WeightedPairer

# In games. A rematch widens its window as far as it must: twice as many teams as rounds played is enough.
FIRST_WINDOW, WIDEST_FOR_A_CLASH = 8, 32


def pair_adjacent(teams: Sequence[int], pairer: WeightedPairer) -> list[Pair]:
    """Games for an even number of teams, with the fewest rematches there can be."""
    line = sorted(teams, key=pairer.scores.__getitem__, reverse=True)
    games = list(zip(line[::2], line[1::2], strict=True))
    field = pairer.field
    can_clash = field.groups or field.fixed_tables
    is_faulty = pairer.is_faulty if can_clash else pairer.is_rematch
    faulty = [place for place, game in enumerate(games) if is_faulty(game)]
    for place in faulty:
        if is_faulty(games[place]):
            _swap_level_teams(games, place, pairer.scores, is_faulty)
    settled = 0
    for place in faulty:
        if place >= settled and is_faulty(games[place]):
            settled = _settle(games, place, pairer)
    if can_clash and len(games) > WIDEST_FOR_A_CLASH:
        _swap_clashes_away(games, GameCost(field, field.meetings()))
    return games


def _swap_level_teams(
    games: list[Pair], place: int, scores: Mapping[int, int], is_faulty: Callable[[Pair], bool]
) -> None:
    """A team changes places with one on the same score nearby, if that leaves both games sound."""
    below = range(place + 1, min(place + FIRST_WINDOW, len(games)))
    above = range(place - 1, max(place - FIRST_WINDOW, -1), -1)
    for there in chain(below, above):
        for stays, leaves in (games[place], games[place][::-1]):
            for comes, waits in (games[there], games[there][::-1]):
                swapped = (stays, comes), (leaves, waits)
                if scores[comes] == scores[leaves] and not any(map(is_faulty, swapped)):
                    games[place], games[there] = swapped
                    return


def _settle(games: list[Pair], place: int, pairer: WeightedPairer) -> int:
    """Pair the games around this place afresh. Gives the place at which the window ends."""
    width = FIRST_WINDOW
    while True:
        start = max(0, min(place - width // 2, len(games) - width))
        end = start + width
        teams = sorted(chain(*games[start:end]), key=pairer.scores.__getitem__, reverse=True)
        games[start:end] = window = pairer.games(teams)
        is_trouble = pairer.is_faulty if width < WIDEST_FOR_A_CLASH else pairer.is_rematch
        if width >= len(games) or not any(map(is_trouble, window)):
            return end
        width *= 2


def _swap_clashes_away(games: list[Pair], cost: GameCost) -> None:
    """A group that fills a whole window has to look further off for opponents."""
    places = range(len(games))

    def nearest_first(place: int) -> list[int]:
        return sorted(places, key=lambda there: abs(there - place))

    # Matching has already left the fewest rematches there can be.
    swap_faults_away(games, cost, nearest_first, tries_every_rematch=False)
