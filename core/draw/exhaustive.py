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


def perfected(field: Field, lineups: list[Lineup]) -> list[Lineup]:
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
    if (strangers, byes, wanted) in dead_ends or _ceiling(strangers, byes) < wanted:
        return None
    for index, lineup in _fullest_rounds(strangers, byes, wanted):
        still_strangers = tuple(game for game in strangers if game not in lineup.games)
        rest = _fit(still_strangers, byes[:index] + byes[index + 1 :], wanted - len(lineup.games), dead_ends)
        if rest is not None:
            return [*rest[:index], lineup, *rest[index:]]
    dead_ends.add((strangers, byes, wanted))
    return None


def _ceiling(strangers: tuple[Pair, ...], byes: Byes) -> int:
    to_meet = Counter(chain(*strangers))
    return sum(min(count, len(byes) - byes.count(team)) for team, count in to_meet.items()) // 2


def _fullest_rounds(strangers: tuple[Pair, ...], byes: Byes, wanted: int) -> Iterator[tuple[int, Lineup]]:
    """Whatever the fullest round might be. It has at least its share of games, and room for no other."""
    for bye in dict.fromkeys(byes):
        possible = [game for game in strangers if bye not in game]
        for games in _ways_to_pair(possible):
            playing = set(chain(*games))
            if len(games) * len(byes) >= wanted and not any(map(playing.isdisjoint, possible)):
                yield byes.index(bye), Lineup(games, bye)


def _ways_to_pair(possible: list[Pair]) -> Iterator[tuple[Pair, ...]]:
    for place, (one, other) in enumerate(possible):
        for rest in _ways_to_pair(
            [game for game in possible[place:] if one not in game and other not in game]
        ):
            yield ((one, other), *rest)
    yield ()
