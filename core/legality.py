"""What makes a hand's figures legal."""

from collections.abc import Callable

from core.hand import TRICKS, Figures, Hand
from core.refusals import InvalidHand
from core.scoring import rows_covering
from core.seats import Side, Sides
from core.settings import Rules

_ONE_OR_TWO = "one figure for each partner, or one for the side."


def check_hand(hand: Hand, rules: Rules) -> None:
    check_bids(hand, rules)
    _check_sides(hand, rules, _fault_in_tricks)
    if (total := hand.ns.taken + hand.ew.taken) != TRICKS:
        raise InvalidHand(f"The tricks add up to {total}; a hand has {TRICKS}.")


def check_bids(hand: Hand, rules: Rules) -> None:
    if rules.bids_itself(hand.number):
        if hand.ns.bids or hand.ew.bids:
            raise InvalidHand("The first hand bids itself: give only its tricks.")
        return
    for fault_in in (_fault_in_each_bid, _fault_in_total, _fault_in_blind):
        _check_sides(hand, rules, fault_in)
    if rules.min_table_bid and (total := hand.ns.bid + hand.ew.bid) < rules.min_table_bid:
        raise InvalidHand(f"The table bid {total}, and must bid at least {rules.min_table_bid}. Deal again.")


def check_deficits(hand: Hand, deficits: Sides[int], rules: Rules) -> None:
    """A blind bid may need the side to be behind."""
    for side in Side:
        needs = (
            [row.behind for row in rows_covering(hand[side], rules)] if hand[side].is_blind_contract else []
        )
        if needs and all(need and deficits[side] < need for need in needs):
            raise InvalidHand(
                f"{side.label} may bid that blind only when {min(filter(None, needs))} or more behind."
            )


def _check_sides(hand: Hand, rules: Rules, fault_in: Callable[[Figures, Rules], str | None]) -> None:
    for side in Side:
        if fault := fault_in(hand[side], rules):
            raise InvalidHand(f"{side.label} {fault}")


def _fault_in_each_bid(figures: Figures, rules: Rules) -> str | None:
    if not 1 <= len(figures.bids) <= 2:
        return f"needs its bids: {_ONE_OR_TWO}"
    least = 0 if rules.nil or rules.min_team_bid else 1
    if min(figures.bids) < least:
        return f"has a bid of {min(figures.bids)}; each player bids at least {least}."
    return None


def _fault_in_total(figures: Figures, rules: Rules) -> str | None:
    if rules.min_team_bid:
        if figures.bid < rules.min_team_bid:
            return f"bid {figures.bid}; a side bids at least {rules.min_team_bid}."
    elif figures.bids == (0,):
        return "bid 0 as one figure; a nil needs a bid for each partner."
    elif figures.bid < 2 and not rules.nil:
        return f"bid {figures.bid}; each player bids at least 1, so a side bids at least 2."
    if figures.bid > TRICKS:
        return f"bid {figures.bid}; there are only {TRICKS} tricks."
    if figures.bid in rules.forbidden_bids:
        return f"bid {figures.bid}, which these rules do not allow."
    return None


def _fault_in_blind(figures: Figures, rules: Rules) -> str | None:
    if figures.blind and len(figures.blind) != len(figures.bids):
        return "needs a `blind` flag for each bid."
    is_blind_nil = rules.nil is not None and any(map(figures.is_blind, figures.nil_bidders))
    if is_blind_nil and rules.nil and rules.nil.blind_points is None:
        return "bid blind nil, which these rules do not allow."
    if figures.is_blind_contract and not rows_covering(figures, rules):
        return f"bid {figures.bid} blind, which these rules do not allow."
    if figures.blind and not (is_blind_nil or figures.is_blind_contract):
        return "bid 0 blind, but these rules have no nil."
    return None


def _fault_in_tricks(figures: Figures, rules: Rules) -> str | None:
    if not 1 <= len(figures.tricks) <= 2:
        return f"needs its tricks: {_ONE_OR_TWO}"
    if min(figures.tricks) < 0:
        return "cannot take fewer than 0 tricks."
    if rules.nil and figures.nil_bidders and len(figures.tricks) < 2:
        return "bid nil, so it needs the tricks of each partner."
    return None
