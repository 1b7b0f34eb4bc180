"""What a table does: record hands, and finish."""

from collections.abc import Sequence
from dataclasses import replace

from core.actor import Stamp
from core.game.game import Game
from core.game.log import Finished, HandRecorded
from core.game.record import Record
from core.hand import Hand
from core.legality import check_hand
from core.limits import MAX_HANDS
from core.notice import Notice
from core.refusals import (
    GameOver,
    HandConflict,
    HandOutOfOrder,
    Invalid,
    RoundClosed,
    TimeNotUp,
    WrongGame,
)
from core.result import EndedBy
from core.seats import Side, Sides
from core.settings import Rules


def record_hand(game: Game, hand: Hand, teams: Sides[int | None], stamp: Stamp) -> Game:
    """`teams` is who the tablet takes to be sitting there. A hand already recorded changes nothing."""
    _check_seats(game, teams)
    if _is_repeat(game.record, hand):
        return game
    if hand.number < game.record.next_hand:
        raise HandConflict(f"Hand {hand.number} is already recorded with other figures.")
    _check_open(game)
    played_at = min(hand.played_at or stamp.at, stamp.at)
    hand = _next_hand(game.record, replace(hand, played_at=played_at), game.round.rules)
    return game.after(HandRecorded(hand, game.is_past_buzzer(played_at)), stamp, "hand.recorded")


def finish(game: Game, stamp: Stamp) -> Game:
    game.require_started()
    if game.is_final:
        return game
    if game.is_past_buzzer(stamp.at):
        return game.after(Finished(EndedBy.TIME), stamp)
    if not stamp.by.is_official:
        raise TimeNotUp("There is still time on the clock. Play on, or ask the organizer to end the game.")
    return game.after(Finished(EndedBy.ORGANIZER), stamp)


def record_of(hands: Sequence[Hand], rules: Rules) -> Record:
    """The record of a game with no teams or clock. Hands after its end stay in it, uncounted."""
    record = Record()
    for hand in hands:
        try:
            record = record.after(HandRecorded(_next_hand(record, hand, rules)))
        except Invalid as fault:
            raise type(fault)(
                f"Hand {hand.number}: {fault.detail}", hand=hand.number, **fault.facts
            ) from None
    return record


def dealer_warnings(record: Record, hand: Hand) -> tuple[Notice, ...]:
    turn = record.turn_to_deal(hand.number)
    if turn and hand.dealer and hand.dealer is not turn:
        return (
            Notice("dealer_out_of_turn", f"Hand {hand.number} was {turn}'s deal, but {hand.dealer} dealt."),
        )
    return ()


def _check_seats(game: Game, teams: Sides[int | None]) -> None:
    for side in Side:
        if teams[side] not in (None, game.log.match.team(side)):
            raise WrongGame(
                f"Team {teams[side]} does not sit {side.label.lower()} at table {game.table} "
                f"in round {game.round.number}."
            )


def _is_repeat(record: Record, hand: Hand) -> bool:
    return any(
        _same_figures(record, hand, known.hand) for known in record.hands if known.hand.number == hand.number
    )


def _same_figures(record: Record, posted: Hand, known: Hand) -> bool:
    if posted.plays is not None and not (posted.ns.tricks and posted.ew.tricks):
        # The cards stand in for the tricks left out, so they must bear out the known ones.
        ns, ew = (replace(posted[side], tricks=posted[side].tricks or known[side].tricks) for side in Side)
        try:
            posted = replace(posted, ns=ns, ew=ew).refereed(known.dealer or record.turn_to_deal(known.number))
        except Invalid:
            return False
    return (posted.ns, posted.ew) == (known.ns, known.ew)


def _check_open(game: Game) -> None:
    game.require_started()
    if game.round.close:
        raise RoundClosed(f"Round {game.round.number} is closed. Take this hand to the organizer.")
    if game.is_final:
        raise GameOver("This game is over.")


def _next_hand(record: Record, hand: Hand, rules: Rules) -> Hand:
    """The hand, refereed, if it is the next one and legal."""
    if hand.number != record.next_hand:
        raise HandOutOfOrder(f"The next hand is number {record.next_hand}, not {hand.number}.")
    if hand.number > MAX_HANDS:
        raise Invalid(f"A game holds at most {MAX_HANDS} hands. Ask the organizer to end it.")
    hand = hand.refereed(record.turn_to_deal(hand.number))
    check_hand(hand, rules)
    return hand
