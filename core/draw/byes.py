"""Fair byes: each goes to a team that has had the fewest, and of those to a late team last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

from core.draw.field import Field
from core.draw.lineup import Lineup
from core.draw.lots import Lots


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
        turns = {team: (had[team], team in field.late) for team in field.teams}
        first = min(turns.values())
        due = tuple(team for team in field.teams if turns[team] == first)
        found.append(Lap(range(start, min(start + len(due), rounds)), due))
        had.update(due)
        start += len(due)
    return found


def draw_byes(field: Field, rounds: int, lots: Lots) -> list[int | None]:
    """The team that sits out each round, or None where the field is even."""
    byes: list[int | None] = []
    for lap in laps(field, rounds):
        byes += lots.shuffled(lap.teams)[: len(lap.rounds)]
    return byes or [None] * rounds


def keep_byes(field: Field, planned: Sequence[Lineup], lots: Lots) -> list[int | None]:
    """The planned byes that are still fair. Any other goes first to a team that has lost its opponent."""
    byes: list[int | None] = [None] * len(planned)
    playing = set(field.teams)
    for lap in laps(field, len(planned)):
        due = set(lap.teams)
        for index in lap.rounds:
            if (bye := planned[index].bye) in due:
                byes[index] = bye
                due -= {bye}
        for index in lap.rounds:
            if byes[index] is None:
                paired = set(chain(*filter(playing.issuperset, planned[index].games)))
                byes[index] = bye = lots.pick(sorted(due - paired or due))
                due -= {bye}
    return byes


def fair_choices_of_byes(field: Field, rounds: int) -> Iterator[tuple[int | None, ...]]:
    """Every fair choice of teams to sit out, each in one fair order."""
    for choice in product(*(combinations(lap.teams, len(lap.rounds)) for lap in laps(field, rounds))):
        yield tuple(chain(*choice)) or (None,) * rounds
