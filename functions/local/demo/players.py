"""Four passable players, who deal, bid and play out a hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from core.cards import STANDARD_DECK, Card, Suit
from core.referee import Turn
from core.seats import Seat

DECK = STANDARD_DECK

# Two such bids are still within a side's 13 tricks.
HIGHEST_BID = 6


@dataclass(frozen=True)
class PlayedHand:
    bids: dict[Seat, int]
    plays: list[Card]


def play_hand(dealer: Seat, random: Random) -> PlayedHand:
    shuffled = random.sample(DECK.cards, len(DECK.cards))
    held = {seat: shuffled[place :: len(Seat)] for place, seat in enumerate(Seat)}
    bids = {seat: bid(cards) for seat, cards in held.items()}

    plays = []
    turn = Turn.opening(dealer)
    while held[turn.seat]:
        card = choose_card(turn, held[turn.seat])
        held[turn.seat].remove(card)
        plays.append(card)
        turn = turn.after(card)
    return PlayedHand(bids, plays)


def bid(held: Sequence[Card]) -> int:
    """A trick for each ace and king, and for each spade after the third."""
    aces_and_kings = sum(DECK.cards_above(card) < 2 for card in held)
    long_spades = max(0, sum(DECK.suit(card) is Suit.SPADES for card in held) - 3)
    return min(max(1, aces_and_kings + long_spades), HIGHEST_BID)


def choose_card(turn: Turn, held: Sequence[Card]) -> Card:
    """Lead high, take a trick from the other side as cheaply as can be, and otherwise throw low."""
    legal = turn.legal_cards(held)
    if not turn.trick:
        return min(legal, key=DECK.cards_above)
    winner, best = turn.winning()
    partner = turn.seat.left.left
    takers = [] if winner is partner else [card for card in legal if DECK.beats(card, best)]
    return min(takers or legal, key=_worth)


def _worth(card: Card) -> tuple[bool, int]:
    return DECK.suit(card) is Suit.SPADES, -DECK.cards_above(card)
