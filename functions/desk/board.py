"""The open round's results: from the games themselves for officials, and from one item for everyone else."""

from dataclasses import dataclass
from functools import lru_cache

from core.result import Results
from functions.desk import keys
from functions.desk.packing import unpack
from functions.desk.session import Session
from infra.store.port import Item

NO_RESULTS = Results()


@dataclass(frozen=True, slots=True)
class Board:
    """The relay's copy of one round's results, a moment behind the games."""

    round: int = 0
    results: Results = NO_RESULTS


def board_of(session: Session) -> Board:
    item = session.shelf.item(keys.board(session.tournament.id))
    return _unpacked(item) if item else Board()


def live_results(session: Session) -> Results:
    round = session.tournament.open_round
    if round is None:
        return NO_RESULTS
    if session.caller.is_official:
        return Results(tuple(game.result for game in session.games(round)))
    board = board_of(session)
    return board.results if board.round == round.number else NO_RESULTS


@lru_cache(maxsize=16)
def _unpacked(item: Item) -> Board:
    return unpack(Board, item)
