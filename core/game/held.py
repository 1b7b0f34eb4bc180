"""Hands from a tablet that was offline when its game was stopped or moved. They wait for the organizer."""

from contextlib import suppress
from dataclasses import replace

from core.actor import Stamp
from core.game.checks import Seated, check_seats, is_among, too_late
from core.game.game import Game
from core.game.log import HandHeld, HeldCleared
from core.game.play import admit, is_recorded, record_hand
from core.game.turnover import check_was_called, has_left
from core.hand import Hand
from core.refusals import HandConflict, Invalid, NotFound, Refusal, WrongGame, WrongState
from core.seats import Sides


def submit_hand(game: Game, hand: Hand, teams: Sides[Seated], stamp: Stamp) -> tuple[Game, Refusal | None]:
    """The game with the hand recorded or, if it came too late, with it held and the refusal that says so."""
    check_seats(game, teams)
    if not game.is_final:
        check_was_called(game)
    gone = has_left(game, stamp.at, stamp.by.table)
    if stamp.is_official_word or not (gone or _was_stopped(game)) or _is_known(game, hand, stamp, gone):
        return _in_place_of_held(game, hand, stamp), None
    if not is_among(game, hand, game.record.held + game.record.cleared):
        game = game.after(HandHeld(hand.received(stamp.at)), stamp, "hand.held")
    if is_among(game, hand, game.record.held):
        return game, _refusal(game, gone, "The hand is kept for the organizer to decide on.", held=True)
    return game, _refusal(game, gone)


def _was_stopped(game: Game) -> bool:
    """A finish or a close may have come before hands that were really played."""
    if not game.is_final:
        return False
    return game.round.close is not None or (game.record.finished is not None and not game.is_decided)


def _is_known(game: Game, hand: Hand, stamp: Stamp, gone: str | None) -> bool:
    """A table that the game has left cannot settle a conflict, so its figures are held like any others."""
    try:
        return is_recorded(game, hand)
    except HandConflict:
        if gone and not stamp.by.is_official:
            return False
        raise


def _refusal(game: Game, gone: str | None, *more: str, **facts: object) -> Refusal:
    if gone and not game.is_final:
        return WrongGame(" ".join((gone, *more)), **facts)
    return too_late(game, *more, **facts)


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
