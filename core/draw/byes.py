"""Fair byes: each goes to a team that has had the fewest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, product

from core.draw.chance import Chance
from core.draw.field import Field


@dataclass(frozen=True, slots=True)
class Lap:
    """A run of rounds, each of which gives its bye to a different one of these teams."""

    rounds: range
    teams: tuple[int, ...]


def laps(field: Field, rounds: int) -> list[Lap]:
    """The order in which byes fall due. Only the last lap can have more teams than rounds."""
    if len(field.teams) % 2 == 0:
        return []
    had = field.byes()
    found, start = [], 0
    while start < rounds:
        fewest = min(had[team] for team in field.teams)
        due = tuple(team for team in field.teams if had[team] == fewest)
        found.append(Lap(range(start, min(start + len(due), rounds)), due))
        had.update(due)
        start += len(due)
    return found


def draw_byes(field: Field, rounds: int, chance: Chance) -> list[int | None]:
    """The team that sits out each round, or None where the field is even."""
    byes: list[int | None] = []
    for lap in laps(field, rounds):
        byes += chance.shuffled(lap.teams)[: len(lap.rounds)]
    return byes or [None] * rounds


def fair_choices_of_byes(field: Field, rounds: int) -> Iterator[tuple[int | None, ...]]:
    """Every fair choice of teams to sit out, each in one fair order."""
    for choice in product(*(combinations(lap.teams, len(lap.rounds)) for lap in laps(field, rounds))):
        yield tuple(chain(*choice)) or (None,) * rounds
