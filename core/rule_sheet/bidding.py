"""What may be bid."""

from core.phrases import counted, listed
from core.settings import Rules


def order_of_bidding(rules: Rules) -> str:
    return "Everyone bids once, starting on the dealer's left. Partners' bids add up to their side's bid."


def least_bid(rules: Rules) -> str:
    if rules.min_team_bid:
        return f"A side must bid at least {rules.min_team_bid}, shared between partners as they like."
    return "You may bid as low as 0." if rules.nil else "Each player must bid at least 1."


def forbidden_bids(rules: Rules) -> str | None:
    if rules.forbidden_bids:
        return f"A side may not bid exactly {listed(sorted(set(rules.forbidden_bids)), 'or')}."
    return None


def least_table_bid(rules: Rules) -> str | None:
    if rules.min_table_bid:
        return f"If the table bids less than {rules.min_table_bid} in all, throw the hand in and deal again."
    return None


def first_hand_bids_itself(rules: Rules) -> str | None:
    if rules.bids_itself(1):
        return "The first hand bids itself: nobody bids, and every book is worth 10 points."
    return None


def nil(rules: Rules) -> str:
    if rules.nil is None:
        return "There is no nil."
    return (
        f"A bid of 0 is nil. Take no books and your side wins {counted(rules.nil.points, 'point')}; take any "
        "and it loses as much. Your partner's bid is scored separately."
    )


def blind_nil(rules: Rules) -> str | None:
    if rules.nil is None:
        return None
    if rules.nil.blind_points is None:
        return "There is no blind nil."
    return (
        f"Blind nil, bid before you see your cards, wins or loses {counted(rules.nil.blind_points, 'point')}."
    )


def failed_nil(rules: Rules) -> str | None:
    if rules.nil is None:
        return None
    return {
        "help": "A failed nil's books count toward the partner's bid.",
        "bags": "A failed nil's books do not help the partner: they are bags, even if the partner is set.",
        "ignored": "A failed nil's books do not help the partner, and are not bags.",
    }[rules.nil.failed_tricks]


BIDDING = (
    order_of_bidding,
    least_bid,
    forbidden_bids,
    least_table_bid,
    first_hand_bids_itself,
    nil,
    blind_nil,
    failed_nil,
)
