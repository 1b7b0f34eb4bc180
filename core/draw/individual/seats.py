"""A round as a list of people: each four share a table, and each two are partners."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from core.draw.field import Field
from core.draw.lineup import Pair, pair
from core.pairing import Match, Pairing

Seats = list[int]


def seats_for(people: int) -> int:
    """How many of so many people play in a round."""
    return people - people % 4


def tables_of(seats: Seats) -> list[Seats]:
    return [seats[first : first + 4] for first in range(0, len(seats), 4)]


def partnerships(seats: Sequence[int]) -> Iterator[Pair]:
    return map(pair, seats[::2], seats[1::2])


def as_pairing(field: Field, tables: Iterable[tuple[int, Seats]]) -> Pairing:
    """From each table's number and people. Everyone else sits out."""
    matches = tuple(Match(number, north, east, south, west) for number, (north, south, east, west) in tables)
    playing = {person for match in matches for person in match.entrants}
    return Pairing(matches, tuple(person for person in field.teams if person not in playing))


def times_partnered(field: Field) -> Counter[Pair]:
    """In the rounds that are settled."""
    games = (match.entrants for pairing in field.played for match in pairing.matches)
    return Counter(partners for game in games for partners in partnerships(game))
