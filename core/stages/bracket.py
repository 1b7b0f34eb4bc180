"""The shape of a knockout: which game feeds which. It depends only on the number of teams."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Part(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    SECOND_FINAL = "second_final"


@dataclass(frozen=True, slots=True)
class Source:
    """Where one of a game's teams comes from. Exactly one is set."""

    seed: int | None = None
    winner_of: str | None = None
    loser_of: str | None = None


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of one game in a bracket."""

    id: str
    part: Part
    # From 1, within the stage.
    round: int
    sources: tuple[Source, Source]


def single_elimination(teams: int) -> list[Slot]:
    return [slot for column in _winners_side(teams) for slot in column]


def double_elimination(teams: int) -> list[Slot]:
    """The losers' side plays alongside the winners', starting a round later."""
    winners = _winners_side(teams)
    losers: list[list[Slot]] = []
    left = _losers_of(winners[0])
    for place, column in enumerate(winners[1:]):
        losers.append(_column(Part.LOSERS, len(losers) + 1, left))
        # Every other column drops in upside down, which puts rematches off.
        dropping = _losers_of(column if place % 2 else column[::-1])
        meeting = [source for two in zip(dropping, _winners_of(losers[-1]), strict=True) for source in two]
        losers.append(_column(Part.LOSERS, len(losers) + 1, meeting))
        left = _winners_of(losers[-1])
    final = Slot("F1", Part.FINAL, 2 * len(winners), (_winners_of(winners[-1])[0], left[0]))
    again = Slot("F2", Part.SECOND_FINAL, final.round + 1, (Source(loser_of="F1"), Source(winner_of="F1")))
    slots = (slot for column in (*winners, *losers) for slot in column)
    return [*sorted(slots, key=lambda slot: slot.round), final, again]


def halvings(teams: int) -> int:
    """How many times a field must be halved to leave one team."""
    return (max(teams, 2) - 1).bit_length()


def seeds_in_order(teams: int) -> list[int]:
    """From the top of the sheet down: 1, 8, 4, 5, 2, 7, 3, 6. A seed that no team has is a bye."""
    order = [1]
    for _ in range(halvings(teams)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _winners_side(teams: int) -> list[list[Slot]]:
    columns = [_column(Part.WINNERS, 1, [Source(seed) for seed in seeds_in_order(teams)])]
    while len(columns[-1]) > 1:
        columns.append(_column(Part.WINNERS, len(columns) + 1, _winners_of(columns[-1])))
    return columns


def _column(part: Part, number: int, sources: Sequence[Source]) -> list[Slot]:
    letter, round = ("W", number) if part is Part.WINNERS else ("L", number + 1)
    return [
        Slot(f"{letter}{number}-{place}", part, round, two)
        for place, two in enumerate(zip(sources[::2], sources[1::2], strict=True), 1)
    ]


def _winners_of(column: Sequence[Slot]) -> list[Source]:
    return [Source(winner_of=slot.id) for slot in column]


def _losers_of(column: Sequence[Slot]) -> list[Source]:
    return [Source(loser_of=slot.id) for slot in column]
