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
from functions.storage.unit_of_work import Session
from infra.failures import Conflict
from infra.store.port import Item, Put

NO_RESULTS = Results()
# About a kilobyte, which is the least that DynamoDB charges a write for.
RECENT_RESULTS = 32
_BOARDS_CACHED = 16


@dataclass(frozen=True, slots=True)
class Board:
    """The relay's copy of one round's results, a moment behind the games.

    It holds only those that changed lately, so that a hand or a poll costs the same in a room of any size.
    """

    round: int = 0
    results: Results = NO_RESULTS
    # The hash of the item that holds the rest, if there are any.
    earlier: str = ""


def live_results(session: Session) -> Results:
    round = session.tournament.open_round
    if round is None:
        return NO_RESULTS
    if session.caller.is_official:
        return Results(tuple(game.result for game in session.games(round)))
    return on_the_board(session, round.number)


def on_the_board(session: Session, round: int) -> Results:
    item = session.shelf.item(keys.board(session.tournament.id))
    return _all_results(session, item) if item and _unpacked(item).round == round else NO_RESULTS


def posting(session: Session, round: int, results: Sequence[Result]) -> list[Put]:
    """The changes that put these results on the board."""
    id, shelf = session.tournament.id, session.shelf
    item = shelf.item(keys.board(id))
    board = _unpacked(item) if item else Board()
    if board.round > round:
        return []
    if board.round < round:
        board = Board(round)
    earlier = _earlier(session, board.earlier)
    news = [
        result
        for result in results
        if result != board.results.by_table.get(result.table, earlier.by_table.get(result.table))
    ]
    recent = board.results.updated(*news)
    if recent == board.results:
        return []
    if len(recent.games) <= RECENT_RESULTS:
        return [shelf.put(keys.board(id), Board(round, recent, board.earlier))]
    rest = shelf.put(keys.earlier_results(id), earlier.updated(*recent.games))
    return [rest, shelf.put(keys.board(id), Board(round, earlier=_hash(rest.item)))]


@lru_cache(_BOARDS_CACHED)
def _unpacked(item: Item) -> Board:
    return unpack(Board, item)


@cached(LRUCache(_BOARDS_CACHED), key=lambda session, item: item, lock=Lock())
def _all_results(session: Session, item: Item) -> Results:
    board = _unpacked(item)
    return _earlier(session, board.earlier).updated(*board.results.games)


@cached(LRUCache(_BOARDS_CACHED), key=lambda session, hash: hash, lock=Lock())
def _earlier(session: Session, hash: str) -> Results:
    if not hash:
        return NO_RESULTS
    item = session.shelf.item(keys.earlier_results(session.tournament.id))
    if item is None or _hash(item) != hash:
        raise Conflict("The board changed while it was being read.")
    return unpack(Results, item)


def _hash(item: Item) -> str:
    return sha256(item.body).hexdigest()[:20]
