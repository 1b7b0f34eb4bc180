"""The `rotating` draw: all of a stage's rounds at once, with a new partner in each."""

from itertools import islice

from core.draw.field import Field
from core.draw.individual.rotation import rotation
from core.draw.individual.seats import as_pairing, tables_of
from core.draw.lots import Lots
from core.pairing import Pairing


def draw_rotating(field: Field, rounds: int, seed: str) -> tuple[Pairing, ...]:
    people, started = Lots(seed).shuffled(field.teams), len(field.played)
    if len(people) < 4:
        return (Pairing((), field.teams),) * rounds
    return tuple(
        as_pairing(field, enumerate(tables_of([people[place] for place in seats]), 1))
        for seats in islice(rotation(len(people)), started, started + rounds)
    )
