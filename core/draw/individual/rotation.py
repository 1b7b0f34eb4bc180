"""Everyone partners everyone, for any number of people and of rounds, with no search and no dead end.

All the partnerships stand in one queue, and each round takes as many from its head as the tables hold. The
queue is a run of lines, each of which names a person once. So nobody plays two games more than another. From
one line to the next, a person moves forward by no more places than there are people sitting out. So nobody
is needed twice in a round. When the queue starts over, each partnership has been in it once.
"""

from collections.abc import Iterator
from itertools import chain, count, islice

from core.draw.individual.seats import Seats, seats_for


def rotation(people: int) -> Iterator[Seats]:
    """Rounds without end, for people numbered from 0."""
    queue = _queue(people)
    while True:
        yield list(islice(queue, seats_for(people)))


def last_partners(people: int) -> Seats:
    """The partnerships that the queue comes to last. They take in everyone, or all but one."""
    return list(chain.from_iterable(_lines(people, -1)))[-(people - people % 2) :]


def rounds_without_repeat(people: int) -> int:
    """The most that can be played before someone must have a partner again."""
    return people * (people - 1) // seats_for(people)


def _queue(people: int) -> Iterator[int]:
    return (person for turn in count() for line in _lines(people, turn) for person in line)


def _lines(people: int, turn: int) -> list[list[int]]:
    """People stand in a circle. A line goes from side to side of one of them, a step further each time."""
    has_centre = people % 4 != 1
    circle = people - has_centre
    outwards = [(turn + side * step) % circle for step in range(1, circle // 2 + 1) for side in (1, -1)]
    if not has_centre:
        return [outwards]
    line = [circle, turn % circle, *outwards][:people]
    # Walecki's construction: an odd line, read twice, gives each person both neighbours as partners.
    return [line, line] if people % 2 else [line]
