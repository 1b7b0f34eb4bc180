"""Fit in the most first meetings there can be, by trying everything. For small fields only."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from core.draw.byes import fair_choices_of_byes
from core.draw.field import Field
from core.draw.lineup import Lineup, Pair

# A round of eight teams can be paired in 105 ways, and one of ten in 945.
SMALL_FIELD = 8

Byes = tuple[int | None, ...]
Position = tuple[tuple[Pair, ...], Byes, int]


def exact_search(field: Field, lineups: list[Lineup]) -> list[Lineup]:
    """These rounds of first meetings, unless others with fair byes hold more."""
    strangers = tuple(game for game in combinations(field.teams, 2) if game[1] not in field.met[game[0]])
    dead_ends: set[Position] = set()
    for byes in fair_choices_of_byes(field, len(lineups)):
        while better := _fit(strangers, byes, sum(len(lineup.games) for lineup in lineups) + 1, dead_ends):
            lineups = better
    return lineups


def _fit(
    strangers: tuple[Pair, ...], byes: Byes, wanted: int, dead_ends: set[Position]
) -> list[Lineup] | None:
    """A round for each of these byes, with at least the number of games wanted among them."""
    if wanted <= 0:
        return [Lineup((), bye) for bye in byes]
    if (strangers, byes, wanted) in dead_ends or _upper_bound(strangers, byes) < wanted:
        return None
    for games in _next_rounds(strangers, byes, wanted):
        still_strangers = tuple(game for game in strangers if game not in games)
        rest = _fit(still_strangers, byes[1:], wanted - len(games), dead_ends)
        if rest is not None:
            return [Lineup(games, byes[0]), *rest]
    dead_ends.add((strangers, byes, wanted))
    return None


def _upper_bound(strangers: tuple[Pair, ...], byes: Byes) -> int:
    """A team needs a round and a stranger for each game."""
    to_meet = Counter(chain(*strangers))
    return sum(min(count, len(byes) - byes.count(team)) for team, count in to_meet.items()) // 2


def _next_rounds(strangers: tuple[Pair, ...], byes: Byes, wanted: int) -> Iterator[tuple[Pair, ...]]:
    """The ways to pair the next round that are worth trying: those with no room for another game."""
    possible = [game for game in strangers if byes[0] not in game]
    for games in _ways_to_pair(possible):
        # Rounds without byes can come in any order, so let the fullest come first.
        if byes[0] is None and len(games) * len(byes) < wanted:
            continue
        if not any(map(set(chain(*games)).isdisjoint, possible)):
            yield games


def _ways_to_pair(possible: list[Pair]) -> Iterator[tuple[Pair, ...]]:
    for place, (one, other) in enumerate(possible):
        for rest in _ways_to_pair(
            [game for game in possible[place:] if one not in game and other not in game]
        ):
            yield ((one, other), *rest)
    yield ()
