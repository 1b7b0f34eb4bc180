"""All that can be done to a game. The log only grows, and it is all that is stored."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from core.actor import Stamp
from core.events import GameEvent
from core.hand import Hand
from core.pairing import Match
from core.result import EndedBy
from core.seats import Side
from core.settings import PenaltyStep


@dataclass(frozen=True, slots=True)
class Penalty:
    side: Side
    hand: int
    step: PenaltyStep
    offence: str | None = None
    monitor_name: str | None = None
    kind: Literal["penalty"] = "penalty"


@dataclass(frozen=True, slots=True)
class Forfeit:
    sides: tuple[Side, ...]
    kind: Literal["forfeit"] = "forfeit"


GameTerms = Penalty | Forfeit


@dataclass(frozen=True, slots=True)
class HandRecorded:
    hand: Hand
    # Settled when the hand is accepted, so that moving the clock later changes no result.
    after_buzzer: bool = False
    action: Literal["hand_recorded"] = "hand_recorded"


@dataclass(frozen=True, slots=True)
class Finished:
    ended_by: EndedBy
    action: Literal["finished"] = "finished"


@dataclass(frozen=True, slots=True)
class Ruled:
    ruling: int
    terms: Annotated[GameTerms, Field(discriminator="kind")]
    action: Literal["ruled"] = "ruled"


Action = HandRecorded | Finished | Ruled


@dataclass(frozen=True, slots=True)
class Entry:
    stamp: Stamp
    action: Annotated[Action, Field(discriminator="action")]
    events: tuple[GameEvent, ...] = ()


@dataclass(frozen=True, slots=True)
class GameLog:
    match: Match
    version: int = 0
    entries: tuple[Entry, ...] = ()

    @property
    def events(self) -> list[GameEvent]:
        return [event for entry in self.entries for event in entry.events]
