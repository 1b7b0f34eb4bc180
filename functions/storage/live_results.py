"""The open round's results: from the games themselves for officials, and from the board for everyone else."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache, cached

from core.result import Result, Results
from functions.storage import keys
from functions.storage.codec import unpack
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict
from infra.store.port import Item, Put

NO_RESULTS = Results()
# About a kilobyte, which is the least that DynamoDB charges a write for.
RECENT_RESULTS = 32
_BOARDS_CACHED = 16


@dataclass(frozen=True, slots=True)
class LiveResults:
    """The relay's copy of one round's results, a moment behind the games.

    It holds only those that changed lately, so that a hand or a poll costs the same in a room of any size.
    """

    round: int = 0
    results: Results = NO_RESULTS
    # The hash of the item that holds the rest, if there are any.
    earlier: str = ""


def live_results(uow: UnitOfWork) -> Results:
    round = uow.tournament.open_round
    if round is None:
        return NO_RESULTS
    if uow.caller.is_official:
        return Results(tuple(game.result for game in uow.games(round)))
    return relayed_results(uow, round.number)


def relayed_results(uow: UnitOfWork, round: int) -> Results:
    item = uow.cache.item(keys.live_results(uow.tournament.id))
    return _all_results(uow, item) if item and _unpacked(item).round == round else NO_RESULTS


def changes_to_store(uow: UnitOfWork, round: int, results: Sequence[Result]) -> list[Put]:
    """The changes that put these results on the board."""
    id, cache = uow.tournament.id, uow.cache
    item = cache.item(keys.live_results(id))
    board = _unpacked(item) if item else LiveResults()
    if board.round > round:
        return []
    if board.round < round:
        board = LiveResults(round)
    earlier = _earlier(uow, board.earlier)
    news = [
        result
        for result in results
        if result != board.results.by_table.get(result.table, earlier.by_table.get(result.table))
    ]
    recent = board.results.updated(*news)
    if recent == board.results:
        return []
    if len(recent.games) <= RECENT_RESULTS:
        return [cache.put(keys.live_results(id), LiveResults(round, recent, board.earlier))]
    rest = cache.put(keys.earlier_results(id), earlier.updated(*recent.games))
    return [rest, cache.put(keys.live_results(id), LiveResults(round, earlier=_hash(rest.item)))]


@lru_cache(_BOARDS_CACHED)
def _unpacked(item: Item) -> LiveResults:
    return unpack(LiveResults, item)


@cached(LRUCache(_BOARDS_CACHED), key=lambda uow, item: item, lock=Lock())
def _all_results(uow: UnitOfWork, item: Item) -> Results:
    board = _unpacked(item)
    return _earlier(uow, board.earlier).updated(*board.results.games)


@cached(LRUCache(_BOARDS_CACHED), key=lambda uow, hash: hash, lock=Lock())
def _earlier(uow: UnitOfWork, hash: str) -> Results:
    if not hash:
        return NO_RESULTS
    item = uow.cache.item(keys.earlier_results(uow.tournament.id))
    if item is None or _hash(item) != hash:
        raise Conflict("The board changed while it was being read.")
    return unpack(Results, item)


def _hash(item: Item) -> str:
    return sha256(item.body).hexdigest()[:20]
