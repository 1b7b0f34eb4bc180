"""Giving a table to other teams in a round under way."""

from core.actor import Stamp
from core.game.game import Game
from core.game.log import Reseated
from core.pairing import Match
from core.refusals import GameStarted


def reseat(game: Game, match: Match | None, stamp: Stamp) -> Game:
    """None leaves the table empty."""
    if game.record.hands or game.record.held or game.record.paper_result:
        raise GameStarted(f"{game.label.capitalize()} already has a score, so it must stay as it is.")
    return game.after(Reseated(match), stamp)
