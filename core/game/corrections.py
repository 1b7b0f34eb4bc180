"""Putting a hand right, removing the last, or striking an earlier one. Its penalties stay."""

from dataclasses import replace
from datetime import datetime

from core.actor import Stamp
from core.game.checks import Seated, check_seats, judged
from core.game.game import Game
from core.game.log import HandCorrected, HandRemoved, HandStruck
from core.game.turnover import has_left
from core.hand import Hand
from core.refusals import InvalidField, NotFound, OrganizerOnly
from core.seats import Sides


def correct_hand(game: Game, hand: Hand, teams: Sides[Seated], stamp: Stamp) -> Game:
    check_seats(game, teams)
    old = _hand_to_change(game, hand.number, stamp)
    hand = replace(
        hand,
        dealer=hand.dealer or old.dealer,
        played_at=hand.played_at or old.played_at,
        entry_id=old.entry_id,
    )
    hand = judged(game.record, hand.received(stamp.at), game.round.rules)
    if hand == old and hand.number not in game.record.struck:
        return game
    return game.after(HandCorrected(hand, stamp.by.is_official), stamp, "game.corrected")


def remove_hand(game: Game, number: int, stamp: Stamp) -> Game:
    _hand_to_change(game, number, stamp)
    if number == len(game.record.hands):
        return game.after(HandRemoved(number), stamp, "game.corrected")
    # The hands after it keep their numbers, which devices and penalties go by.
    return game if number in game.record.struck else game.after(HandStruck(number), stamp, "game.corrected")


def closed_to_the_table(game: Game, number: int, now: datetime, table: int | None = None) -> str | None:
    """Why only an official may change that hand, if that is so."""
    if game.round.close:
        return "The round is closed, so only the organizer can change a hand."
    if gone := has_left(game, now, table):
        return f"{gone} Ask the organizer to change the hand."
    if number != game.record.highest:
        return "A table can change only its latest hand. Ask the organizer."
    if number in game.record.vouched_for:
        return "The organizer has settled this hand, and only the organizer can change it."
    return None


def _hand_to_change(game: Game, number: int, stamp: Stamp) -> Hand:
    record = game.record
    if number >= record.next_hand:
        raise NotFound(f"This game has no hand {number}.")
    if stamp.by.is_official:
        if not stamp.reason:
            raise InvalidField("reason", "Say why, for the game's log.")
    elif reason := closed_to_the_table(game, number, stamp.at, stamp.by.table):
        raise OrganizerOnly(reason)
    return record.hands[number - 1].hand
