"""Changing seats within each round, so that opponents repeat less and those who should be apart are.

It is a local search. Two people swap seats, or two partnerships do, if that leaves the draw no worse. Nobody
is moved to a partner that they have in any other round, and who sits out never changes.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from core.draw.field import Field
from core.draw.individual.seats import Seats, tables_of
from core.draw.lots import Lots

# Each outweighs all that can happen of the ones before. Opposing someone costs 1 for each time before.
SAME_GROUP, TWO_TABLES, SAME_PARTNER = 2**20, 2**40, 2**60
# The most seats that one person tries in a turn, and the passes with no gain after which the search ends.
SEATS_TRIED, PATIENCE = 48, 25

# Pairs of seats that change hands. Seat n is partnered by n ^ 1, and opposed by n ^ 2 and n ^ 3.
Swap = tuple[tuple[int, int], ...]


class _Costs(dict[int, int]):
    """What it would cost one person to meet each other person once more."""

    def __init__(self, at_first: Callable[[int], int]) -> None:
        self._at_first = at_first

    def __missing__(self, other: int) -> int:
        self[other] = cost = self._at_first(other)
        return cost


class SeatSearch:
    """Changes the rounds in place. `cost` is what they add to the rounds already played."""

    def __init__(self, field: Field, rounds: Sequence[Seats], lots: Lots) -> None:
        self.rounds, self._lots = rounds, lots
        played = [match.entrants for pairing in field.played for match in pairing.matches]
        people = set(field.teams).union(*played)
        self._against = {person: _Costs(partial(_clash, field, 1, person)) for person in people}
        self._beside = {person: _Costs(partial(_clash, field, 2, person)) for person in people}
        for table in played:
            self._count(table, 1)
        self.cost = sum(self._count(table, 1) for seats in rounds for table in tables_of(seats))

    def improve(self, turns: int, kept: Sequence[Container[int]] = ()) -> None:
        """Each turn looks for a better seat for one person who needs it.

        `kept` has, for each round, the people whose game has been announced. They look for another seat only
        if they clash, and then no swap is made unless it gains something.
        """
        idle = 0
        while self.cost and idle < (1 if kept else PATIENCE):
            before = self.cost
            for seats, seat in self._at_fault(kept):
                self._take_turn(seats, seat, must_gain=bool(kept))
                if (turns := turns - 1) <= 0:
                    return
            idle = idle + 1 if self.cost == before else 0

    def _at_fault(self, kept: Sequence[Container[int]]) -> Iterator[tuple[Seats, int]]:
        for index, seats in enumerate(self.rounds):
            for seat, person in enumerate(seats):
                against = self._against[person]
                too_much = SAME_GROUP if kept and person in kept[index] else 2
                if (
                    against[seats[seat ^ 2]] >= too_much
                    or against[seats[seat ^ 3]] >= too_much
                    or self._beside[person][seats[seat ^ 1]] % SAME_PARTNER
                ):
                    yield seats, seat

    def _take_turn(self, seats: Seats, seat: int, must_gain: bool) -> None:
        """Make the first swap that gains, or else one that loses nothing, which may open a way."""
        chosen = None
        for change, swap in self._swaps(seats, seat):
            if change < 0 or (change == 0 and not (chosen or must_gain)):
                chosen = swap
            if change < 0:
                break
        if chosen:
            self._make(seats, chosen)

    def _swaps(self, seats: Seats, here: int) -> Iterator[tuple[int, Swap]]:
        """Those open to the person in this seat, each after the change in cost that it would make."""
        against, beside = self._against, self._beside
        person, partner, left, right = seats[here], seats[here ^ 1], seats[here ^ 2], seats[here ^ 3]
        mine, partners = against[person], against[partner]
        start = self._lots.below(len(seats))
        for step in range(min(len(seats), SEATS_TRIED)):
            there = (start + step) % len(seats)
            other, mate, west, east = seats[there], seats[there ^ 1], seats[there ^ 2], seats[there ^ 3]
            theirs = against[other]
            # A meeting that ends saves one less than the next would cost: hence the 2 and the 4s.
            if there // 4 != here // 4:
                change = mine[west] + mine[east] + theirs[left] + theirs[right] + 4
                change -= mine[left] + mine[right] + theirs[west] + theirs[east]
                if there % 2:
                    mates = against[mate]
                    rest = partners[west] + partners[east] + mates[left] + mates[right] + 4
                    rest -= partners[left] + partners[right] + mates[west] + mates[east]
                    yield change + rest, ((here, there), (here ^ 1, there ^ 1))
            elif other in (left, right):
                change = theirs[mate] + mine[partner] - mine[mate] - theirs[partner] + 2
            else:
                continue
            if (new := beside[person][mate] + beside[other][partner]) < SAME_PARTNER:
                old = beside[person][partner] + beside[other][mate] - 2 * SAME_PARTNER
                yield change + new - old, ((here, there),)

    def _make(self, seats: Seats, swap: Swap) -> None:
        tables = {seat - seat % 4 for seat in swap[0]}
        self.cost += sum(self._count(seats[first : first + 4], -1) for first in tables)
        for here, there in swap:
            seats[here], seats[there] = seats[there], seats[here]
        self.cost += sum(self._count(seats[first : first + 4], 1) for first in tables)

    def _count(self, table: Sequence[int], games: int) -> int:
        """Add one game, or take it away with -1. Gives the change in cost."""
        north, south, east, west = table
        cost = 0
        for costs, step, pairs in (
            (self._beside, games * SAME_PARTNER, ((north, south), (east, west))),
            (self._against, games, ((north, east), (north, west), (south, east), (south, west))),
        ):
            for one, other in pairs:
                before = costs[one][other]
                costs[one][other] = costs[other][one] = before + step
                cost += before if games > 0 else before + step
        return games * cost


def _clash(field: Field, weight: int, one: int, other: int) -> int:
    if not (field.groups or field.fixed_tables):
        return 0
    same_group, two_tables = field.share_a_group(one, other), field.need_two_tables(one, other)
    return weight * SAME_GROUP * same_group + TWO_TABLES * two_tables
