"""The shape of a knockout: which match feeds which. It depends only on the settings and the number of teams.

A bracket has rounds of its own, numbered from 1. One of them takes a round of the tournament for each game
that its matches need.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby


class Part(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    SECOND_FINAL = "second_final"
    THIRD_PLACE = "third_place"
    CONSOLATION = "consolation"

    @property
    def leads_to_the_title(self) -> bool:
        return self not in (Part.THIRD_PLACE, Part.CONSOLATION)


@dataclass(frozen=True, slots=True)
class Source:
    """Where one of a game's teams comes from. Exactly one is set."""

    seed: int | None = None
    winner_of: str | None = None
    loser_of: str | None = None


Sources = tuple[Source, Source]


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of one match in a bracket."""

    id: str
    part: Part
    name: str
    round: int
    sources: Sources
    best_of: int
    # The places that its loser and its winner take if they play no more. Most winners play on.
    loser_place: int
    winner_place: int | None = None


@dataclass(frozen=True)
class Bracket(ABC):
    """What all knockouts share. Its size is worked out without the slots, which are slow to lay out."""

    teams: int
    best_of: int
    final_best_of: int
    by_total: bool

    @property
    @abstractmethod
    def final_round(self) -> int: ...

    @property
    @abstractmethod
    def lengths(self) -> list[int]:
        """For each of its rounds, the most games in a match."""

    @property
    @abstractmethod
    def games(self) -> int:
        """The most that can be played."""

    @abstractmethod
    def _laid_out(self) -> Iterator[Slot]: ...

    @abstractmethod
    def _heading(self, round: int) -> str: ...

    @cached_property
    def slots(self) -> list[Slot]:
        """In the order of their rounds."""
        return sorted(self._laid_out(), key=lambda slot: slot.round)

    @cached_property
    def by_id(self) -> dict[str, Slot]:
        return {slot.id: slot for slot in self.slots}

    @cached_property
    def by_seed(self) -> dict[int | None, Slot]:
        """Where each seed begins."""
        return {source.seed: slot for slot in self.columns[1] for source in slot.sources}

    @cached_property
    def columns(self) -> dict[int, list[Slot]]:
        """Each round's slots."""
        return {round: list(slots) for round, slots in groupby(self.slots, lambda slot: slot.round)}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each slot's place in its round, from 1."""
        return {slot.id: place for column in self.columns.values() for place, slot in enumerate(column, 1)}

    @cached_property
    def longest_runs(self) -> dict[str, int]:
        """For each slot, the most games one after another from its first to the end of the bracket."""
        runs: dict[str, int] = {}
        for slot in reversed(self.slots):
            runs[slot.id] = slot.best_of + max((runs[fed.id] for fed in self.fed_by(slot)), default=0)
        return runs

    def fed_by(self, slot: Slot) -> Sequence[Slot]:
        """The slots that need its winner or its loser, earliest first."""
        return self._fed.get(slot.id, ())

    def next_for(self, slot: Slot, *, has_won: bool) -> Slot | None:
        """Where its winner, or its loser, may play next."""
        source = Source(winner_of=slot.id) if has_won else Source(loser_of=slot.id)
        return next((fed for fed in self.fed_by(slot) if source in fed.sources), None)

    @cached_property
    def _fed(self) -> dict[str | None, list[Slot]]:
        fed: dict[str | None, list[Slot]] = {}
        for slot in self.slots:
            for feeder in {source.winner_of or source.loser_of for source in slot.sources}:
                fed.setdefault(feeder, []).append(slot)
        return fed

    @property
    def byes(self) -> int:
        """So many top seeds have one in the first round."""
        return (1 << self._depth) - self.teams

    @cached_property
    def matches_by_round(self) -> list[int]:
        """The most that are played in each of its rounds. A bye is no match."""
        filled = {Source(seed) for seed in range(1, self.teams + 1)}
        matches = [0] * len(self.lengths)
        for slot in self.slots:
            teams = len(filled.intersection(slot.sources))
            filled.update((Source(winner_of=slot.id), Source(loser_of=slot.id))[:teams])
            matches[slot.round - 1] += teams == 2
        return matches

    def round_name(self, round: int, game: int | None = None) -> str:
        """Such as "Semi-finals" or, given the game in a round of longer matches, "Final, game 2"."""
        heading = self._heading(round)
        return f"{heading}, game {game}" if game and self.lengths[round - 1] > 1 else heading

    @property
    def _depth(self) -> int:
        return halvings(self.teams)

    @property
    def _seeds(self) -> list[Source]:
        return [Source(seed) for seed in seeds_in_order(self.teams)]

    def _most_games(self, best_of: int) -> int:
        """Level totals add a game, which has a winner and so parts them."""
        return best_of + (self.by_total and best_of > 1)

    def _column(
        self, label: str, part: Part, name: str, round: int, sources: Sequence[Source], loser_place: int
    ) -> list[Slot]:
        return [
            Slot(f"{label}-{place}", part, name, round, two, self.best_of, loser_place)
            for place, two in enumerate(zip(sources[::2], sources[1::2], strict=True), 1)
        ]


def halvings(teams: int) -> int:
    """How many times a field must be halved to leave one team."""
    return (max(teams, 2) - 1).bit_length()


def seeds_in_order(teams: int) -> list[int]:
    """From the top of the sheet down: 1, 8, 4, 5, 2, 7, 3, 6. A seed that no team has is a bye."""
    order = [1]
    for _ in range(halvings(teams)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def winners_of(column: Sequence[Slot]) -> list[Source]:
    return [Source(winner_of=slot.id) for slot in column]


def losers_of(column: Sequence[Slot]) -> list[Source]:
    return [Source(loser_of=slot.id) for slot in column]
