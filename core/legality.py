"""What makes a hand's figures legal."""

from core.hand import TRICKS, Figures, Hand
from core.refusals import InvalidHand
from core.seats import Side
from core.settings import Rules


def check_hand(hand: Hand, rules: Rules) -> None:
    check_bids(hand, rules)
    check_tricks(hand)


def check_bids(hand: Hand, rules: Rules) -> None:
    for side in Side:
        if fault := _fault_in_bids(hand[side], rules):
            raise InvalidHand(f"{side.label} {fault}")


def check_tricks(hand: Hand) -> None:
    for side in Side:
        if not 1 <= len(hand[side].tricks) <= 2:
            raise InvalidHand(
                f"{side.label} needs its tricks: one figure for each partner, or one for the side."
            )
        if min(hand[side].tricks) < 0:
            raise InvalidHand(f"{side.label} cannot take fewer than 0 tricks.")
    if (total := hand.ns.taken + hand.ew.taken) != TRICKS:
        raise InvalidHand(f"The tricks add up to {total}; a hand has {TRICKS}.")


def _fault_in_bids(figures: Figures, rules: Rules) -> str | None:
    if not 1 <= len(figures.bids) <= 2:
        return "needs its bids: one figure for each partner, or one for the side."
    if figures.blind:
        return "bid blind, which these rules do not allow."
    if min(figures.bids) < 1:
        return f"has a bid of {min(figures.bids)}; each player bids at least 1."
    if figures.bid < 2:
        return f"bid {figures.bid}; each player bids at least 1, so a side bids at least 2."
    if figures.bid > TRICKS:
        return f"bid {figures.bid}; there are only {TRICKS} tricks."
    return None
