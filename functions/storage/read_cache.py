"""What one process remembers between requests, so that it need not unpack, add up or rank again."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

from core.result import Results
from infra.store.port import Item, Key

if TYPE_CHECKING:
    from core.game.game import Game
    from core.signups.book import Book
    from core.standings.ranking import Standings
    from core.tournament.tournament import Tournament
    from functions.storage.chunks import Chunk
    from functions.storage.root import StoredTournament
    from functions.storage.unit_of_work import StoredGame

_RESULTS_CACHED = 16_000
_QUEUES_CACHED = 8
_BOOKS_CACHED = 4
_TEAMS_CACHED = 10_000


@dataclass(frozen=True, slots=True)
class Ranked:
    standings: "Standings"
    # The tournament and the live results that they were ranked from, and when.
    tournament: "Tournament"
    source: Item | None
    at: datetime
    # For the caller to keep what it has made of them, by format.
    rendered: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class WrittenGame:
    """It stands in for unpacking only if the store gives back this very item."""

    item: Item
    stored: "StoredGame"
    game: "Game"


class ReadCache:
    def __init__(self, log_entries: int = 0) -> None:
        """`log_entries` is the room for games. It is of use only where every hand comes to one process."""
        self.games = LRUCache[Key, WrittenGame](log_entries, lambda each: len(each.game.log.entries) + 1)
        # By their hash.
        self.earlier_results = LRUCache[str, Results](_RESULTS_CACHED, lambda each: len(each.games))
        # The public's, by tournament and by the stage and the round asked for.
        self.standings = LRUCache[tuple[str, int | None, int | None], Ranked](
            _TEAMS_CACHED, lambda each: len(each.standings.places) + 10
        )
        # By tournament: the book of sign-ups in a chunk, and as it stands with a root and an inbox.
        self.stored_books: LRUCache[str, tuple[Chunk, Book]] = LRUCache(_BOOKS_CACHED)
        self.books: LRUCache[str, tuple[StoredTournament, Item | None, Book]] = LRUCache(_BOOKS_CACHED)
        # The public's, by tournament. A service gives their type.
        self.queues = LRUCache[str, Any](_QUEUES_CACHED)

    def note_written(self, written: WrittenGame) -> None:
        if self.games.getsizeof(written) <= self.games.maxsize:
            self.games[written.item.key] = written
