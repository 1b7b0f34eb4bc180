"""Seeding a knockout that has no standings to go by."""

from collections.abc import Sequence

from core.draw.field import Field
from core.draw.lots import Lots
from core.stages.bracket import halvings


def seed_by_lot(field: Field, seed: str, before: Sequence[int] = ()) -> tuple[int, ...]:
    """Teams that were seeded `before` keep their places, but for the last, who fill any gaps."""
    playing = set(field.teams)
    order = [*before, *Lots(seed).shuffled(sorted(playing.difference(before)))]
    for place in reversed(range(len(order))):
        if order[place] not in playing:
            order[place] = order[-1]
            order.pop()
    return _kept_apart(field, order)


def _kept_apart(field: Field, order: list[int]) -> tuple[int, ...]:
    """A team whose first game is a clash changes places with one that can take it."""
    last = 2 ** halvings(len(order)) - 1

    def clashes(place: int) -> bool:
        return last - place < len(order) and field.clash(order[place], order[last - place])

    for place in filter(clashes, reversed(range(len(order)))):
        for other in reversed(range(len(order))):
            order[place], order[other] = order[other], order[place]
            if not (clashes(place) or clashes(other)):
                break
            order[place], order[other] = order[other], order[place]
    return tuple(order)
