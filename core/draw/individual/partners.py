"""New partners for rounds to come, whatever has been played and whoever has come or gone.

Pairing one round at a time reaches dead ends. So a round that cannot be finished takes a partnership from
another, which then looks for new ones in its turn. It is Dinitz and Stinson's hill climb for round robins.
"""

from collections import Counter
from collections.abc import Sequence, Set

from core.draw.field import Field
from core.draw.individual.seats import times_partnered
from core.draw.lineup import Pair
from core.draw.lots import Lots
from core.draw.matching import cheapest_games

# A larger field has too many partners to run short of them.
LARGEST_HARD_FIELD = 64
# One step in so many breaks up two partnerships to make one, since the climb can go round in a circle.
STEP_BACK = 20
# In place of a round, for a partner already had, and for the person themself.
RULED_OUT = -1


def find_partners(
    field: Field, playing: Sequence[Sequence[int]], planned: Sequence[Set[Pair]], lots: Lots
) -> list[list[Pair]]:
    """For each round's people. The planned partnerships stay where they can, and repeats come last."""
    had = times_partnered(field)
    rounds = _without_repeats(field, playing, planned, lots)
    had.update(partners for round in rounds for partners in round)
    for people, wanted in zip(playing[len(rounds) :], planned[len(rounds) :], strict=True):
        rounds.append(_with_fewest_repeats(people, had, wanted, lots))
        had.update(rounds[-1])
    return rounds


def _without_repeats(
    field: Field, playing: Sequence[Sequence[int]], planned: Sequence[Set[Pair]], lots: Lots
) -> list[list[Pair]]:
    """As many of the first rounds as can be found."""
    had, here = times_partnered(field), set(field.teams)
    climb = _Climb(playing, planned, had.keys(), lots)
    # For each person, the partners that they have had, or are to have by the round in hand.
    used = Counter(person for partners in had if here.issuperset(partners) for person in partners)
    steps = len(here) + 500 + 5 * min(len(here), LARGEST_HARD_FIELD) ** 2
    for index, people in enumerate(playing):
        found = climb.rounds(index)
        used.update(people)
        if any(used[person] >= len(here) for person in people) or not climb.finish(index + 1, steps):
            return found
    return climb.rounds(len(playing))


def _with_fewest_repeats(
    people: Sequence[int], had: Counter[Pair], wanted: Set[Pair], lots: Lots
) -> list[Pair]:
    def cost(partners: Pair) -> int:
        return len(people) * had[partners] + (partners not in wanted)

    return list(cheapest_games(people, cost, lots))


class _Climb:
    """Rounds in which no partnership is a repeat, though some people may have no partner yet."""

    def __init__(
        self, playing: Sequence[Sequence[int]], planned: Sequence[Set[Pair]], had: Set[Pair], lots: Lots
    ) -> None:
        self._playing, self._lots = playing, lots
        # For each person and each of their partners, the round that they share.
        self._round_with = {person: {person: RULED_OUT} for person in set().union(*playing, *had)}
        for one, other in had:
            self._round_with[one][other] = self._round_with[other][one] = RULED_OUT
        self._partner: list[dict[int, int]] = [{} for _ in playing]
        for index, people in enumerate(map(set, playing)):
            for partners in sorted(planned[index]):
                if people.issuperset(partners) and partners[1] not in self._round_with[partners[0]]:
                    self._join(index, *partners)
        self._waiting = [
            [person for person in people if person not in partner]
            for people, partner in zip(playing, self._partner, strict=True)
        ]

    def rounds(self, count: int) -> list[list[Pair]]:
        return [[each for each in partner.items() if each[0] < each[1]] for partner in self._partner[:count]]

    def finish(self, count: int, steps: int) -> bool:
        """Whether everyone was given a partner in the first so many rounds."""
        for _ in range(steps):
            if not (unfinished := [index for index in range(count) if self._waiting[index]]):
                return True
            self._step(self._lots.pick(unfinished))
        return False

    def _step(self, index: int) -> None:
        waiting = self._waiting[index]
        person = self._lots.pick(waiting)
        other = next((each for each in waiting if each not in self._round_with[person]), None)
        if other is None and (other := self._one_to_take(index, person)) is None:
            return
        if (elsewhere := self._round_with[person].get(other)) is not None:
            self._part(elsewhere, person)
        if other in self._partner[index]:
            self._part(index, other)
        waiting.remove(person)
        waiting.remove(other)
        self._join(index, person, other)

    def _one_to_take(self, index: int, person: int) -> int | None:
        """A partner who has another in this round, or who is this person's in another round."""
        may_be_both = self._lots.below(STEP_BACK) == 0
        taken, round_with = self._partner[index], self._round_with[person]
        choices = [
            other
            for other in self._playing[index]
            if other not in round_with
            or (round_with[other] != RULED_OUT and (may_be_both or other not in taken))
        ]
        return self._lots.pick(choices) if choices else None

    def _join(self, index: int, one: int, other: int) -> None:
        self._partner[index].update({one: other, other: one})
        self._round_with[one][other] = self._round_with[other][one] = index

    def _part(self, index: int, one: int) -> None:
        other = self._partner[index].pop(one)
        del self._partner[index][other], self._round_with[one][other], self._round_with[other][one]
        self._waiting[index] += (one, other)
