"""What a table does: bid, record hands, and finish."""

from collections.abc import Sequence

from core.actor import Stamp
from core.game.checks import (
    Seated,
    check_blind_bids,
    check_is_next,
    check_open,
    check_seats,
    is_among,
    judged,
)
from core.game.game import Game
from core.game.log import BidsPlaced, Finished, FinishTakenBack, HandAgreed, HandRecorded
from core.game.record import Record
from core.game.sheet import needs_extra_hand
from core.game.turnover import check_in_play, has_left
from core.hand import Hand
from core.legality import check_bids
from core.notice import Notice
from core.refusals import (
    GameOver,
    HandConflict,
    Invalid,
    OrganizerOnly,
    RoundClosed,
    TimeNotUp,
    TimeUp,
    WrongState,
)
from core.result import EndedBy
from core.seats import Side, Sides
from core.settings import Rules


def place_bids(game: Game, hand: Hand, teams: Sides[Seated], stamp: Stamp) -> Game:
    check_seats(game, teams)
    if hand.number < game.record.next_hand:
        played = game.record.hands[hand.number - 1].hand
        if any(played[side].bids != hand[side].bids for side in Side):
            raise HandConflict(f"Hand {hand.number} is already recorded with other bids.")
        return game
    check_open(game)
    check_in_play(game, stamp)
    check_is_next(game.record, hand.number)
    check_bids(hand, game.round.rules)
    check_blind_bids(game.record, hand, game.round.rules)
    return game if hand == game.record.bids else game.after(BidsPlaced(hand), stamp, "bids.placed")


def record_hand(game: Game, hand: Hand, stamp: Stamp) -> Game:
    """A hand already recorded changes nothing, even if it has since been corrected."""
    if is_recorded(game, hand):
        if hand.entry_id and game.round.is_open and not game.record.sent_as(hand.entry_id):
            return game.after(HandAgreed(hand.number, hand.entry_id), stamp)
        return game
    hand = hand.received(stamp.at)
    if stamp.is_official_word:
        game.require_started()
        if game.is_decided:
            raise GameOver("This game is over. Correct a hand, or take back a ruling, to open it again.")
        return admit(game, hand, stamp)
    check_open(game)
    after_buzzer = game.is_past_buzzer(hand.played_at or stamp.at)
    if after_buzzer and game.round.rules.buzzer == "stop" and not game.plays_on_after_buzzer:
        raise TimeUp("Time is up, and no hand played after the buzzer counts. Finish the game.")
    check_is_next(game.record, hand.number)
    return game.after(
        HandRecorded(judged(game.record, hand, game.round.rules), after_buzzer), stamp, "hand.recorded"
    )


def is_recorded(game: Game, hand: Hand) -> bool:
    """True of a retry, or a hand that agrees with the sheet. Refuses other figures under a taken number."""
    record = game.record
    on_the_sheet = [recorded.hand for recorded in record.hands]
    if hand.entry_id is None:
        # With only its figures to go by, any that the hand has had may be a retry.
        known = [*on_the_sheet, *record.outdated]
    elif own := record.sent_as(hand.entry_id):
        if is_among(game, hand, own):
            return True
        raise HandConflict(f"This entry was already sent, as hand {own[0].number} with other figures.")
    else:
        known = [each for each in on_the_sheet if each.number not in record.struck]
    if is_among(game, hand, known):
        return True
    if hand.number < record.next_hand:
        raise HandConflict(f"Hand {hand.number} is already recorded with other figures.")
    return False


def admit(game: Game, hand: Hand, stamp: Stamp) -> Game:
    """Record a hand on an official's word. If the buzzer had ended the game, it now ends with this hand."""
    record = game.record
    check_is_next(record, hand.number)
    after_buzzer = bool(record.hands) and record.hands[-1].after_buzzer
    recorded = HandRecorded(judged(record, hand, game.round.rules), after_buzzer, admitted=True)
    return game.after(recorded, stamp, "hand.recorded")


def finish(game: Game, stamp: Stamp) -> Game:
    game.require_started()
    if game.is_final:
        return game
    # The organizer need not wait for a table to end a game that came back to the queue with hands.
    if not (stamp.by.is_in_charge and game.record.hands):
        check_in_play(game, stamp)
    is_time_up = game.is_past_buzzer(stamp.at)
    if not stamp.by.is_in_charge:
        if not is_time_up:
            raise TimeNotUp(
                "There is still time on the clock. Play on, or ask the organizer to end the game."
            )
        if game.hands_to_minimum:
            raise TimeNotUp(
                f"A game has at least {game.round.rules.min_hands} hands, whatever the clock says."
            )
    if needs_extra_hand(game.sheet.tallies, game.round.rules):
        raise WrongState("The scores are level, so the game takes one more hand.")
    return game.after(Finished(EndedBy.TIME if is_time_up else EndedBy.ORGANIZER), stamp)


def take_back_finish(game: Game, stamp: Stamp) -> Game:
    game.require_started()
    if game.round.close:
        raise RoundClosed(f"Round {game.round.number} is closed, so its games stay finished.")
    if game.record.finished is None:
        return game
    if was_finished_by_the_organizer(game) and not stamp.by.is_in_charge:
        raise OrganizerOnly("The organizer ended this game, and only the organizer can open it again.")
    if not stamp.by.is_official and (gone := has_left(game, stamp.at, stamp.by.table)):
        raise OrganizerOnly(f"{gone} Only the organizer can open the game again.")
    return game.after(FinishTakenBack(), stamp)


def was_finished_by_the_organizer(game: Game) -> bool:
    finishes = (entry for entry in reversed(game.log.entries) if isinstance(entry.action, Finished))
    return next((entry.stamp.by.is_in_charge for entry in finishes), False)


def record_of(hands: Sequence[Hand], rules: Rules) -> Record:
    """The record of a game with no teams or clock. Hands after its end stay in it, uncounted."""
    record = Record()
    for hand in hands:
        try:
            check_is_next(record, hand.number)
            record = record.after(HandRecorded(judged(record, hand, rules)))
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
