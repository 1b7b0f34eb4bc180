"""All that can be done to a game. The log only grows, and it is all that is stored."""

from dataclasses import dataclass
from datetime import datetime
from types import UnionType
from typing import Annotated, Literal

from pydantic import Field

from core.actor import Role, Stamp
from core.events import GameEvent
from core.game.clock import Announcement, Sitting
from core.game.terms import GameTerms
from core.hand import Hand
from core.pairing import Match
from core.result import EndedBy, Result
from core.seats import Side

# More than any log's versions or events. One that replaces a lost log counts both from a multiple of this.
NUMBERS_A_LOG = 10_000
# Above any id in the book of rulings. A table's result is numbered from here, within its own game.
TABLE_RULINGS_FROM = 1_000_000


@dataclass(frozen=True, slots=True)
class BidsPlaced:
    hand: Hand
    action: Literal["bids_placed"] = "bids_placed"


@dataclass(frozen=True, slots=True)
class HandRecorded:
    hand: Hand
    # Settled when the hand is accepted, so that moving the clock later changes no result.
    after_buzzer: bool = False
    # On an official's word, whatever the clock or the close said.
    admitted: bool = False
    action: Literal["hand_recorded"] = "hand_recorded"


@dataclass(frozen=True, slots=True)
class HandAgreed:
    """Another device entered a hand just as it is on the sheet, and now depends on its staying there."""

    number: int
    entry_id: str
    action: Literal["hand_agreed"] = "hand_agreed"


@dataclass(frozen=True, slots=True)
class HandCorrected:
    hand: Hand
    by_official: bool
    action: Literal["hand_corrected"] = "hand_corrected"


@dataclass(frozen=True, slots=True)
class HandRemoved:
    number: int
    action: Literal["hand_removed"] = "hand_removed"


@dataclass(frozen=True, slots=True)
class HandStruck:
    """It keeps its number, but the game is scored as if it had not been played, until it is corrected."""

    number: int
    action: Literal["hand_struck"] = "hand_struck"


@dataclass(frozen=True, slots=True)
class HandHeld:
    hand: Hand
    action: Literal["hand_held"] = "hand_held"


@dataclass(frozen=True, slots=True)
class HeldCleared:
    accepted: bool
    # Which of the held hands, from 1, if not all.
    place: int | None = None
    action: Literal["held_cleared"] = "held_cleared"


@dataclass(frozen=True, slots=True)
class Finished:
    ended_by: EndedBy
    action: Literal["finished"] = "finished"


@dataclass(frozen=True, slots=True)
class FinishTakenBack:
    action: Literal["finish_taken_back"] = "finish_taken_back"


@dataclass(frozen=True, slots=True)
class Ruled:
    ruling: int
    terms: Annotated[GameTerms, Field(discriminator="kind")]
    action: Literal["ruled"] = "ruled"

    @property
    def is_from_table(self) -> bool:
        """If so, it is not in the tournament's book."""
        return self.ruling >= TABLE_RULINGS_FROM


@dataclass(frozen=True, slots=True)
class RulingTakenBack:
    ruling: int
    action: Literal["ruling_taken_back"] = "ruling_taken_back"


@dataclass(frozen=True, slots=True)
class ExtraTimeExpired:
    ends_at: datetime
    action: Literal["extra_time_expired"] = "extra_time_expired"


@dataclass(frozen=True, slots=True)
class Called:
    """To a table. A move to another table is a second call, with the same sitting."""

    at_table: int
    sitting: Sitting
    action: Literal["called"] = "called"


@dataclass(frozen=True, slots=True)
class SentBack:
    """To the queue."""

    action: Literal["sent_back"] = "sent_back"


@dataclass(frozen=True, slots=True)
class TableFreed:
    """The game is done with, and its teams may be called again. One that never had a table is freed too."""

    at: datetime
    # How many changes its round's clock had had, and what was left on its own.
    clock_changes: int = 0
    seconds_left: int | None = None
    action: Literal["table_freed"] = "table_freed"


@dataclass(frozen=True, slots=True)
class ClockReached:
    """A called game's warning or buzzer."""

    announcement: Announcement
    action: Literal["clock_reached"] = "clock_reached"


@dataclass(frozen=True, slots=True)
class Reseated:
    """Other teams have the table now, or none do. Nothing before this counts."""

    match: Match | None
    action: Literal["reseated"] = "reseated"


@dataclass(frozen=True, slots=True)
class RecordLost:
    """The stored log could not be read. The entries before this one come from the book of rulings."""

    last_ruling: int
    # As its round kept it, if that was closed or had noted it as freed.
    result: Result | None = None
    action: Literal["record_lost"] = "record_lost"


@dataclass(frozen=True, slots=True)
class DirectorCalled:
    at: datetime
    action: Literal["director_called"] = "director_called"


@dataclass(frozen=True, slots=True)
class CallCleared:
    action: Literal["call_cleared"] = "call_cleared"


@dataclass(frozen=True, slots=True)
class Confirmed:
    side: Side
    action: Literal["confirmed"] = "confirmed"


# Any of these could change a score.
Scoring = HandRecorded | HandCorrected | HandRemoved | HandStruck | FinishTakenBack | Ruled | RulingTakenBack

# Time alone brings these about.
Routine = ClockReached | TableFreed

# None of these can change a score.
Signal = HandAgreed | DirectorCalled | CallCleared | Confirmed | Routine

Action = (
    Scoring
    | Signal
    | BidsPlaced
    | HandHeld
    | HeldCleared
    | Finished
    | ExtraTimeExpired
    | Called
    | SentBack
    | Reseated
    | RecordLost
)


@dataclass(frozen=True, slots=True)
class Entry:
    stamp: Stamp
    action: Annotated[Action, Field(discriminator="action")]
    events: tuple[GameEvent, ...] = ()

    @property
    def is_ordinary_play(self) -> bool:
        """What tables do all day, which is kept out of the log of the day."""
        if isinstance(self.action, Finished):
            return not self.stamp.by.is_official
        if isinstance(self.action, Called):
            return self.stamp.by.role is Role.CLOCK
        return isinstance(self.action, HandRecorded | BidsPlaced | HandHeld | ExtraTimeExpired | Signal)


@dataclass(frozen=True, slots=True)
class GameLog:
    match: Match
    version: int = 0
    entries: tuple[Entry, ...] = ()

    @property
    def events(self) -> list[GameEvent]:
        return [event for entry in self.entries for event in entry.events]

    @property
    def first_event_number(self) -> int:
        return self.version - self.version % NUMBERS_A_LOG + 1

    def is_as_seen_at(self, version: int) -> bool:
        """Whether nobody has done anything to the game since."""
        return self._has_only(Routine, version)

    def has_only_signals_since(self, version: int) -> bool:
        return self._has_only(Signal, version)

    def _has_only(self, kinds: UnionType, version: int) -> bool:
        since = self.version - version
        return 0 <= since <= len(self.entries) and all(
            isinstance(entry.action, kinds) for entry in self.entries[len(self.entries) - since :]
        )
