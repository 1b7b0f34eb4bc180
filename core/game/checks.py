"""What is asked of any hand that comes to a game."""

from collections.abc import Iterable
from dataclasses import replace

from core.game.game import Game
from core.game.record import Record
from core.game.sheet import add_up, deficits
from core.hand import Hand
from core.legality import check_deficits, check_hand
from core.limits import MAX_HANDS
from core.refusals import GameOver, HandOutOfOrder, Invalid, RoundClosed, WrongGame
from core.seats import Side, Sides
from core.settings import Rules

# The ids of whoever a tablet takes to be sitting on one side. It need name nobody.
Seated = tuple[int, ...]


def check_seats(game: Game, teams: Sides[Seated]) -> None:
    for side in Side:
        members = game.log.match.members(side)
        for id in teams[side]:
            if id not in members:
                raise WrongGame(
                    f"{'Player' if len(members) > 1 else 'Team'} {id} does not sit {side.label.lower()} "
                    f"at {game.label} in round {game.round.number}."
                )


def check_open(game: Game) -> None:
    game.require_started()
    if game.is_final:
        raise too_late(game)


def too_late(game: Game, *more: str, **facts: object) -> RoundClosed | GameOver:
    """The refusal for a game that is final."""
    if game.round.close:
        return RoundClosed(" ".join((f"Round {game.round.number} is closed.", *more)), **facts)
    return GameOver(" ".join(("This game is over.", *more)), **facts)


def check_is_next(record: Record, number: int) -> None:
    if number != record.next_hand:
        raise HandOutOfOrder(f"The next hand is number {record.next_hand}, not {number}.")
    if number > MAX_HANDS:
        raise Invalid(f"A game holds at most {MAX_HANDS} hands. Ask the organizer to end it.")


def judged(record: Record, hand: Hand, rules: Rules) -> Hand:
    """The hand with its cards refereed, if it is legal."""
    hand = hand.refereed(record.turn_to_deal(hand.number), rules)
    check_hand(hand, rules)
    check_blind_bids(record, hand, rules)
    return hand


def check_blind_bids(record: Record, hand: Hand, rules: Rules) -> None:
    """A penalty in the hand may have come before the bids or after, so either deficit will do."""
    if (hand.ns.blind or hand.ew.blind) and not _has_accepted_bids(record, hand):
        sheet = add_up(record, rules)
        before = deficits(sheet.tallies_before(hand.number))
        now = deficits(sheet.tallies) if hand.number == record.next_hand else before
        check_deficits(hand, Sides(max(before.ns, now.ns), max(before.ew, now.ew)), rules)


def _has_accepted_bids(record: Record, hand: Hand) -> bool:
    known = record.hands[hand.number - 1].hand if hand.number < record.next_hand else record.bids
    return known is not None and all(
        (known[side].bids, known[side].blind) == (hand[side].bids, hand[side].blind) for side in Side
    )


def is_among(game: Game, hand: Hand, known: Iterable[Hand]) -> bool:
    """Whether one of those has its number and its figures."""
    return any(each.number == hand.number and _same_figures(game, hand, each) for each in known)


def _same_figures(game: Game, posted: Hand, known: Hand) -> bool:
    if (posted.ns, posted.ew) == (known.ns, known.ew):
        return bool(posted.ns.tricks and posted.ew.tricks) or posted.plays == known.plays
    if posted.plays is None:
        return False
    # The cards stand in for any tricks left out, so they must bear out the known ones.
    ns, ew = (replace(posted[side], tricks=posted[side].tricks or known[side].tricks) for side in Side)
    try:
        dealer = known.dealer or game.record.turn_to_deal(known.number)
        posted = replace(posted, ns=ns, ew=ew).refereed(dealer, game.round.rules)
    except Invalid:
        return False
    return (posted.ns, posted.ew) == (known.ns, known.ew)
