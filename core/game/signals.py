"""What a table says besides its hands: a call for the director, and each side's word on the final score."""

from core.actor import Stamp
from core.game.game import Game
from core.game.log import CallCleared, Confirmed, DirectorCalled
from core.game.turnover import check_is_last_table
from core.refusals import WrongState
from core.seats import Side


def call_director(game: Game, stamp: Stamp) -> Game:
    game.require_started()
    check_is_last_table(game, stamp.by)
    if game.record.called_at:
        return game
    return game.after(DirectorCalled(stamp.at), stamp, "game.director_called")


def clear_call(game: Game, stamp: Stamp) -> Game:
    return game.after(CallCleared(), stamp, "game.call_cleared") if game.record.called_at else game


def confirm(game: Game, side: Side, stamp: Stamp) -> Game:
    """It stands until anything is done that could change the score."""
    check_is_last_table(game, stamp.by)
    if not game.is_final:
        raise WrongState("This game is not over, so it has no final score to confirm.")
    if side in game.record.confirmed:
        return game
    return game.after(Confirmed(side), stamp, "game.confirmed", side=side)
