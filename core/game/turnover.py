"""How long a called game is its table's, and what a table may still do once it is not."""

from datetime import datetime, timedelta
from types import UnionType

from core.actor import Actor, Role, Stamp
from core.game.game import Game
from core.game.log import Confirmed, Entry, Finished, Ruled, RulingTakenBack, Scoring
from core.refusals import Forbidden, RoundNotStarted, WrongGame
from core.result import EndedBy, Outcome
from core.seats import Side


def frees_at(game: Game) -> datetime | None:
    """When a finished game gives up its table. None if it is unfinished, or already freed."""
    calling, place, outcome = game.round.calling, game.record.place, game.sheet.outcome
    if calling is None or outcome is None or place.freed_at or game.record.is_damaged:
        return None
    ended = ended_at(game)
    has_no_turn = place.at_table is None or _is_ended_by_ruling(game, outcome)
    times = [ended if has_no_turn else ended + timedelta(seconds=calling.turn_seconds)]
    if len(game.record.confirmed) == len(Side):
        times.append(_last(game, Confirmed).stamp.at)
    if game.round.close:
        times.append(game.round.close.at)
    return min(times)


def _is_ended_by_ruling(game: Game, outcome: Outcome) -> bool:
    """By an official's. A table that sends its own score keeps its turn, so that both sides can check it."""
    if outcome.ended_by is EndedBy.FORFEIT:
        return True
    if game.record.paper_result:
        return not game.record.table_result
    last = _last(game, Scoring | Finished).action
    # A penalty can end a game too, by changing how its last hand is scored.
    if not isinstance(last, Ruled):
        return False
    return not Game.of(game.round, game.log, game.record.after(RulingTakenBack(last.ruling))).is_final


def is_reopened(game: Game) -> bool:
    """Freed, and then left unfinished by a correction or by a ruling taken back."""
    return game.result.freed and not game.is_final


def is_due(game: Game, now: datetime) -> bool:
    """Whether it is time to free it, or to send it back to the queue."""
    due = frees_at(game)
    return is_reopened(game) if due is None else due <= now


def ended_at(game: Game) -> datetime:
    """When a finished game's score was last touched, so that the teams have time to check a mended one."""
    return _last(game, Scoring | Finished).stamp.at


def _last(game: Game, kind: type | UnionType) -> Entry:
    entries = game.log.entries
    return next((each for each in reversed(entries) if isinstance(each.action, kind)), entries[-1])


def check_table(game: Game, by: Actor) -> None:
    """A table's token is good for the games that have been called there."""
    if by.role is Role.TABLE and game.round.calling and by.table not in game.record.place.tables:
        raise Forbidden(f"This token is for table {by.table}, and this game has not been called there.")


def has_left(game: Game, now: datetime, table: int | None = None) -> str | None:
    """What has become of a called game that is no longer at that table or, with none given, at any."""
    place = game.record.place
    if not place.tables:
        return None
    if elsewhere := _is_elsewhere(game, table):
        return elsewhere
    # By the time, so that a late timer changes nothing.
    if place.freed_at or ((due := frees_at(game)) and now >= due):
        return f"Table {place.at_table} has been freed for its next game."
    return None


def _is_elsewhere(game: Game, table: int | None) -> str | None:
    at_table = game.record.place.at_table
    if at_table is None:
        return "This game has gone back to the queue."
    return None if table in (None, at_table) else f"This game has moved to table {at_table}."


def check_was_called(game: Game) -> None:
    """Figures for a game that has never had a table are most likely another game's."""
    if game.round.calling and not game.record.place.tables:
        raise RoundNotStarted("This game has not been called to a table yet. Call it, or enter its result.")


def check_in_play(game: Game, stamp: Stamp) -> None:
    check_was_called(game)
    if gone := has_left(game, stamp.at, stamp.by.table):
        raise WrongGame(gone)


def check_is_last_table(game: Game, by: Actor) -> None:
    """The table where a game ended can still speak for it once it is freed."""
    if by.table and game.round.calling and (elsewhere := _is_elsewhere(game, by.table)):
        raise WrongGame(elsewhere)
