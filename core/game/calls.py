"""Calling a game to a table, sending it back to the queue, and freeing its table once it is over.

These know one game. Whether the table and the teams are free is for their caller to know.
"""

from datetime import timedelta
from math import ceil

from core.actor import Stamp
from core.game.clock import Calling, Sitting
from core.game.game import Game
from core.game.log import Called, SentBack, TableFreed
from core.game.turnover import ended_at, frees_at
from core.refusals import GameOver, GameStarted, WrongState


def call(game: Game, at_table: int, stamp: Stamp) -> Game:
    """A game that is at another table is moved, and keeps its clock."""
    calling, place = _calling(game.intact()), game.record.place
    if game.is_final:
        raise GameOver("This game is over, so it needs no table.")
    if place.freed_at:
        return call(send_back(game, stamp), at_table, stamp)
    if place.at_table == at_table:
        return game
    return game.after(Called(at_table, place.sitting or _sitting(game, calling, stamp)), stamp, "game.called")


def send_back(game: Game, stamp: Stamp) -> Game:
    """For a game with no hand, or a freed one that is unfinished again, which keeps its hands."""
    _calling(game.intact())
    place = game.record.place
    if game.is_final:
        raise GameOver("This game is over, so it cannot go back to the queue.")
    if place.at_table is None and not place.freed_at:
        return game
    if game.record.hands and not place.freed_at:
        raise GameStarted("This game has a hand, so it cannot go back to the queue. Move it to a table.")
    return game.after(SentBack(), stamp)


def free_table(game: Game, stamp: Stamp) -> Game:
    """For a game whose `frees_at` has come. One that has no `frees_at` is given back as it is."""
    if frees_at(game) is None:
        return game
    return game.after(TableFreed(stamp.at, len(_calling(game).changes), _seconds_left(game)), stamp)


def _calling(game: Game) -> Calling:
    game.require_started()
    if game.round.calling is None:
        raise WrongState(f"Round {game.round.number}'s games are not called to tables.")
    return game.round.calling


def _sitting(game: Game, calling: Calling, stamp: Stamp) -> Sitting:
    left = game.record.place.seconds_left if game.record.hands else None
    # If its time was up, it stays up: a hand entered while the teams sat down would beat the buzzer.
    to_sit_down = timedelta(seconds=0 if left == 0 else calling.seat_seconds)
    return Sitting(stamp.at, stamp.at + to_sit_down, len(calling.changes), seconds_left=left)


def _seconds_left(game: Game) -> int | None:
    clock = game.round.clock_of(game.result)
    if clock is None:
        return game.record.place.seconds_left
    ended = ended_at(game)
    left = clock.ends_at - max(ended, clock.starts_at or ended) if clock.ends_at else clock.left
    return None if left is None else max(ceil(left.total_seconds()), 0)
