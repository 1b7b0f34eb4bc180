"""Putting a hand right, or removing the last. Its penalties stay."""

from dataclasses import replace

from core.actor import Stamp
from core.game.checks import check_seats, judged
from core.game.game import Game
from core.game.log import HandCorrected, HandRemoved
from core.hand import Hand
from core.refusals import InvalidField, NotFound, OrganizerOnly, WrongState
from core.seats import Sides


def correct_hand(game: Game, hand: Hand, teams: Sides[int | None], stamp: Stamp) -> Game:
    check_seats(game, teams)
    old = _hand_to_change(game, hand.number, stamp)
    hand = replace(hand, dealer=hand.dealer or old.dealer, played_at=hand.played_at or old.played_at)
    hand = judged(game.record, hand.received(stamp.at), game.round.rules)
    if hand == old:
        return game
    return game.after(HandCorrected(hand, stamp.by.is_official), stamp, "game.corrected")


def remove_hand(game: Game, number: int, stamp: Stamp) -> Game:
    _hand_to_change(game, number, stamp)
    if number != len(game.record.hands):
        raise WrongState(f"Only the last hand, number {len(game.record.hands)}, can be removed.")
    return game.after(HandRemoved(number), stamp, "game.corrected")


def _hand_to_change(game: Game, number: int, stamp: Stamp) -> Hand:
    record = game.record
    if number >= record.next_hand:
        raise NotFound(f"This game has no hand {number}.")
    if stamp.by.is_official:
        if not stamp.reason:
            raise InvalidField("reason", "Say why, for the game's log.")
    elif game.round.close:
        raise OrganizerOnly("The round is closed, so only the organizer can change a hand.")
    elif number != record.highest:
        raise OrganizerOnly("A table can change only its latest hand. Ask the organizer.")
    elif number in record.vouched_for:
        raise OrganizerOnly("The organizer has settled this hand, and only the organizer can change it.")
    return record.hands[number - 1].hand
