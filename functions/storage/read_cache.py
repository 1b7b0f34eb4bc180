"""What one process remembers of the read model, so that a scoreboard's poll reads and ranks little."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

from core.result import Results
from infra.store.port import Item

if TYPE_CHECKING:
    from core.standings.ranking import Standings
    from core.tournament.tournament import Tournament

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


class ReadCache:
    def __init__(self) -> None:
        # By their hash.
        self.earlier_results = LRUCache[str, Results](_RESULTS_CACHED, lambda each: len(each.games))
        # The public's, by tournament and by the stage and the round asked for.
        self.standings = LRUCache[tuple[str, int | None, int | None], Ranked](
            _TEAMS_CACHED, lambda each: len(each.standings.places) + 10
        )
        # By tournament: the book of sign-ups as stored, and as it stands. `signups.py` gives their types.
        self.stored_books = LRUCache[str, Any](_BOOKS_CACHED)
        self.books = LRUCache[str, Any](_BOOKS_CACHED)
        # The public's, by tournament. A service gives their type.
        self.queues = LRUCache[str, Any](_QUEUES_CACHED)
