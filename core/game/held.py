"""Hands from a tablet that was offline when its game was stopped. They wait for the organizer."""

from contextlib import suppress
from dataclasses import replace

from core.actor import Stamp
from core.game.checks import check_seats, is_among, too_late
from core.game.game import Game
from core.game.log import HandHeld, HeldCleared
from core.game.play import admit, is_recorded, record_hand
from core.hand import Hand
from core.refusals import Invalid, NotFound, Refusal, WrongState
from core.seats import Sides


def submit_hand(
    game: Game, hand: Hand, teams: Sides[int | None], stamp: Stamp
) -> tuple[Game, Refusal | None]:
    """The game with the hand recorded or, if it came too late, with it held and the refusal that says so."""
    check_seats(game, teams)
    if not _holds_late_hands(game, stamp) or is_recorded(game, hand):
        return _in_place_of_held(game, hand, stamp), None
    if not is_among(game, hand, game.record.held + game.record.cleared):
        game = game.after(HandHeld(hand.received(stamp.at)), stamp, "hand.held")
    if is_among(game, hand, game.record.held):
        return game, too_late(game, "The hand is kept for the organizer to decide on.", held=True)
    return game, too_late(game)


def record_held(game: Game, stamp: Stamp) -> Game:
    """In a game that is open again, as if they had just been sent.

    It stops at one that does not fit, or that is held in two versions: the hands after it may be copies.
    """
    numbers = [hand.number for hand in game.record.held]
    with suppress(Invalid, WrongState):
        for hand in sorted(game.record.held, key=lambda hand: hand.number):
            if numbers.count(hand.number) > 1:
                break
            game = _in_place_of_held(game, hand, replace(stamp, reason=None))
    return game


def _in_place_of_held(game: Game, hand: Hand, stamp: Stamp) -> Game:
    """Record the hand, and clear any copy of it that is held."""
    recorded = record_hand(game, hand, stamp)
    copies = (
        place
        for place, held in enumerate(game.record.held, 1)
        if is_among(game, hand, [held]) or (hand.entry_id and held.entry_id == hand.entry_id)
    )
    if recorded is not game and (place := next(copies, None)):
        return recorded.after(HeldCleared(accepted=True, place=place), stamp)
    return recorded


def _holds_late_hands(game: Game, stamp: Stamp) -> bool:
    """A finish or a close may have come before hands that were really played."""
    if stamp.is_official_word or not game.is_final:
        return False
    return game.round.close is not None or (game.record.finished is not None and not game.is_decided)


def accept_held(game: Game, stamp: Stamp) -> Game:
    """All of them in order or, if one does not fit, none."""
    held = game.record.held
    for place, hand in sorted(enumerate(held, 1), key=lambda each: each[1].number):
        try:
            if not is_recorded(game, hand):
                game = admit(game, hand, stamp)
        except Refusal as misfit:
            is_twice = sum(each.number == hand.number for each in held) > 1
            cause = f"Hand {hand.number} is held in two versions." if is_twice else misfit.detail
            advice = f"Drop the held hand in place {place}, or another that is wrong, and accept the rest."
            raise type(misfit)(f"{cause} {advice}", **misfit.facts, place=place) from None
    return game.after(HeldCleared(accepted=True), stamp) if held else game


def drop_held(game: Game, place: int | None, stamp: Stamp) -> Game:
    if place and place > len(game.record.held):
        raise NotFound(f"No held hand is in place {place}.")
    return game.after(HeldCleared(accepted=False, place=place), stamp) if game.record.held else game
