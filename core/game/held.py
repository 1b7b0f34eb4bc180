"""Hands from a tablet that was offline when its game was stopped. They wait for the organizer."""

from core.actor import Stamp
from core.game.checks import is_among
from core.game.game import Game
from core.game.log import HandHeld, HeldCleared
from core.game.play import admit, is_recorded
from core.hand import Hand


def holds_late_hands(game: Game, stamp: Stamp) -> bool:
    """A finish or a close may have come before hands that were really played."""
    if stamp.is_official_word:
        return False
    return game.round.close is not None or (game.record.finished is not None and not game.is_decided)


def hold(game: Game, hand: Hand, stamp: Stamp) -> Game:
    """Keep the hand as it was posted, once."""
    if is_among(game.record, hand, game.record.held + game.record.cleared):
        return game
    return game.after(HandHeld(hand.received(stamp.at)), stamp, "hand.held")


def is_held(game: Game, hand: Hand) -> bool:
    return is_among(game.record, hand, game.record.held)


def accept_held(game: Game, stamp: Stamp) -> Game:
    """All of them in order or, if one does not fit, none."""
    for hand in sorted(game.record.held, key=lambda hand: hand.number):
        if not is_recorded(game.record, hand):
            game = admit(game, hand, stamp)
    return _cleared(game, stamp, accepted=True)


def drop_held(game: Game, stamp: Stamp) -> Game:
    return _cleared(game, stamp, accepted=False)


def _cleared(game: Game, stamp: Stamp, *, accepted: bool) -> Game:
    return game.after(HeldCleared(accepted), stamp) if game.record.held else game
