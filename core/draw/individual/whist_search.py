"""The search that found the first rounds in `whist.py`. No draw runs it, but a test does.

As the circle turns, two people who are some distance apart give their seats to every other two at that
distance. So the schedule is perfect if its first round has each distance once between partners, and twice
between opponents. That is an exact cover, and is found by backtracking.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, product

from core.draw.individual.seats import Seats, seats_for
from core.draw.individual.whist import circle_of, turned
from core.draw.lots import Lots

# A tally is one number, with four bits for each thing counted. Each count starts so that its top bit is set
# just when it goes over its limit. One addition and one mask then tell whether a table fits.
BITS, FULL, OVER = 4, 0b0111, 0b1000


def find_first_round(people: int) -> Seats:
    """For 4n or 4n + 1 people, numbered from 0."""
    seated = range(people - seats_for(people), people)
    limits = [1] * people + [1] * people + [2] * people
    start = sum((FULL - limit) << BITS * place for place, limit in enumerate(limits))
    over = sum(OVER << BITS * place for place in range(len(limits)))
    tables = dict(_tables(people, seated))

    def completions(tally: int, candidates: list[int], waiting: list[int]) -> Iterator[Seats]:
        if not waiting:
            yield []
            return
        fitting = [uses for uses in candidates if not (tally + uses) & over]
        if 4 * len(fitting) < len(waiting):
            return
        choices = Counter(chain.from_iterable(map(tables.__getitem__, fitting)))
        hardest = min(waiting, key=choices.__getitem__)
        others = [uses for uses in fitting if hardest not in tables[uses]]
        for uses in fitting:
            if hardest in (table := tables[uses]):
                still_waiting = [person for person in waiting if person not in table]
                yield from (table + rest for rest in completions(tally + uses, others, still_waiting))

    return next(completions(start, Lots("whist").shuffled(tables), list(seated)))


def _tables(people: int, seated: range) -> Iterator[tuple[int, Seats]]:
    """Every table there can be, after a tally of its people and of the distances between them."""
    circle = range(circle_of(people))
    turns = {(person, turned(person, turn, people)): turn for person in circle for turn in circle}

    def distances(*pairs: tuple[int, int]) -> list[int]:
        # The centre has none. It stays put, so it meets everyone as often as it should.
        return [min(turns[one, other], turns[other, one]) for one, other in pairs if (one, other) in turns]

    for north, one, two, three in combinations(seated, 4):
        for south, east, west in ((one, two, three), (two, one, three), (three, one, two)):
            partners = distances((north, south), (east, west))
            opponents = distances(*product((north, south), (east, west)))
            table = [north, south, east, west]
            places = (
                *table,
                *(people + each for each in partners),
                *(2 * people + each for each in opponents),
            )
            yield sum(1 << BITS * place for place in places), table
