"""The book of rulings, on teams and on games. A team's offences and its status are read from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from core.actor import Stamp
from core.game.log import GameTerms, Penalty
from core.limits import MAX_RULINGS
from core.refusals import TooLarge


@dataclass(frozen=True, slots=True)
class Disqualify:
    kind: Literal["disqualify"] = "disqualify"


TeamTerms = Disqualify


@dataclass(frozen=True, slots=True)
class Ruling:
    id: int
    stamp: Stamp
    terms: Annotated[TeamTerms | GameTerms, Field(discriminator="kind")]
    team: int | None = None
    round: int | None = None
    table: int | None = None


@dataclass(frozen=True)
class RulingBook:
    rulings: tuple[Ruling, ...] = ()

    @property
    def next_id(self) -> int:
        return len(self.rulings) + 1

    def ruling(self, id: int) -> Ruling:
        return self.rulings[id - 1]

    def adding(self, ruling: Ruling) -> "RulingBook":
        if len(self.rulings) >= MAX_RULINGS:
            raise TooLarge(f"A tournament holds at most {MAX_RULINGS:,} rulings.")
        return RulingBook((*self.rulings, ruling))

    def offences(self, team: int, offence: str) -> int:
        return sum(
            ruling.team == team and isinstance(ruling.terms, Penalty) and ruling.terms.offence == offence
            for ruling in self.rulings
        )

    @cached_property
    def departures(self) -> dict[int | None, Ruling]:
        """For each team that has left, the ruling that says so."""
        return {ruling.team: ruling for ruling in self.rulings if isinstance(ruling.terms, Disqualify)}
