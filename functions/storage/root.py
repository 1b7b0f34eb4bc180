"""A tournament's root: the one item that every request reads, and every organizer's change commits on."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from core.events import Event
from core.presets import preset
from core.round import Close
from core.tournament.staff import Staff
from core.tournament.timing import announcements_due
from core.tournament.tournament import Tournament
from functions.storage.chunks import Chunk
from functions.storage.subscriptions import Subscriptions

# How long a close is left to the request that began it.
CLOSE_TIMEOUT = timedelta(seconds=5)


@dataclass(frozen=True, slots=True)
class Closing:
    """A close under way. Its attempt is the root's version when it began."""

    attempt: int
    round: int
    close: Close


@dataclass(frozen=True, slots=True)
class Deletion:
    at: datetime
    # For each round started, the highest table that may have an item to erase.
    tables: dict[int, int]


@dataclass(frozen=True, slots=True)
class BookPointer:
    """Where the book of sign-ups is. It is read only when needed, so that no hand pays for it."""

    chunk: Chunk = field(default_factory=Chunk)
    # The number of the last change from the inbox that is in it.
    through: int = 0


@dataclass(frozen=True)
class StoredTournament:
    tournament: Tournament
    # How many `Outbox` items it has written. The name is stored, so it stays.
    news: int = 0
    # For each holder whose token has been replaced, how many times.
    epochs: dict[str, int] = field(default_factory=dict)
    # How many times a repair has been asked for.
    repairs: int = 0
    staff: Staff = field(default_factory=Staff)
    closing: Closing | None = None
    deletion: Deletion | None = None
    subscriptions: Subscriptions = field(default_factory=Subscriptions)
    signups: BookPointer | None = None

    def emptied(self, at: datetime) -> "StoredTournament":
        """A root that answers 404, and has a timer erase the tournament's items after that time."""
        old = self.tournament
        tables = {
            round.number: max((0, *round.pairing.by_table, *round.vacated)) for round in old.started_rounds
        }
        blank = Tournament(old.id, "", old.created_at, preset("base"))
        return StoredTournament(blank, deletion=Deletion(at, tables))

    @property
    def wakeups(self) -> tuple[datetime, ...]:
        """When the clock function must look at it, though no request may come."""
        cut_short = [self.closing.close.at + CLOSE_TIMEOUT] if self.closing else []
        return (*announcements_due(self.tournament), *cut_short)


@dataclass(frozen=True, slots=True)
class Outbox:
    """The events of one change to the root, stored in the same transaction."""

    events: tuple[Event, ...]
