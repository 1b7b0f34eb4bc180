from random import Random

import pytest

from core.cards import RANKS, STANDARD_DECK
from core.referee import Turn, referee
from core.refusals import IllegalPlay, InvalidHand
from core.seats import Seat
from tests.support.open_spiel import DEALER, play_hand


def cards(text):
    return text.split()


# West deals. East, with no hearts, trumps trick 1 and leads a spade while holding other suits.
SPADE_LED_ONCE_BROKEN = cards("""
    HA S2 H2 H3   SA S3 S4 S5   SK S6 S7 S8   SQ S9 ST HK   DA D2 D3 D4
    DK D5 D6 D7   DQ D8 D9 DT   CA C2 C3 C4   CK C5 C6 C7   CQ C8 C9 CT
    DJ H4 H5 H6   CJ H7 H8 H9   SJ HT HJ HQ
""")


def one_suit_each(suits):
    return [suit + rank for rank in RANKS for suit in suits]


def swapped(plays, one, other):
    return [{one: other, other: one}.get(card, card) for card in plays]


def after(played):
    turn = Turn.opening(Seat.WEST)
    for card in cards(played):
        turn = turn.after(card)
    return turn


def refusal_of(plays):
    with pytest.raises(IllegalPlay) as refused:
        referee(plays, Seat.WEST)
    return refused.value


def test_every_trick_goes_to_the_seat_that_open_spiel_gives_it_to():
    random = Random(1)
    for _ in range(500):
        hand = play_hand(random)
        assert list(referee(hand.plays, Seat(DEALER))) == hand.winners


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("H9 HT H2 H3", Seat.EAST),
        ("H2 DA CA DK", Seat.NORTH),
        ("HA HK S2 HQ", Seat.SOUTH),
        ("HA S2 S3 SJ", Seat.WEST),
    ],
)
def test_the_highest_spade_or_else_the_highest_of_the_suit_led_takes_the_trick_and_leads(trick, winner):
    assert after(trick).winners == (winner,)
    assert after(trick).seat is winner


@pytest.mark.parametrize("dealer", Seat)
def test_the_player_left_of_the_dealer_leads_even_holding_nothing_but_spades(dealer):
    assert referee(one_suit_each("SHDC"), dealer) == (dealer.left,) * 13


def test_a_spade_may_be_led_once_one_has_been_played():
    assert referee(SPADE_LED_ONCE_BROKEN, Seat.WEST) == (Seat.EAST,) * 13


def test_a_spade_may_not_be_led_before_one_has_been_played():
    refusal = refusal_of(swapped(one_suit_each("SHDC"), "S2", "H2"))
    assert refusal.facts == {"trick": 1, "seat": "north", "card": "SA"}
    assert refusal.detail.startswith(
        "In trick 1, north led the ace of spades before any spade had been played, "
        "but still held the 2 of hearts."
    )


def test_a_revoke_is_found_from_the_cards_played_later():
    refusal = refusal_of(swapped(SPADE_LED_ONCE_BROKEN, "D6", "H5"))
    assert refusal.facts == {"trick": 6, "seat": "west", "card": "H5"}
    assert refusal.detail.startswith(
        "In trick 6, west played the 5 of hearts when diamonds were led, but still held the 9 of diamonds."
    )


@pytest.mark.parametrize(
    ("played", "held", "legal"),
    [
        ("", "SA H2 C3", "H2 C3"),
        ("", "SA S2", "SA S2"),
        ("HA S2 H2 H3", "SA C3", "SA C3"),
        ("HA", "SA H2 H3 C3", "H2 H3"),
        ("HA", "SA C3", "SA C3"),
    ],
)
def test_the_cards_that_a_player_may_choose_from(played, held, legal):
    assert after(played).legal_cards(cards(held)) == cards(legal)


@pytest.mark.parametrize(
    ("last_cards", "cause"),
    [
        ([], "A hand has 52 cards; this one has 51."),
        (["C2", "C2"], "A hand has 52 cards; this one has 53."),
        (["2C"], 'Card 52, "2C", is not in the deck.'),
        ([""], 'Card 52, "", is not in the deck.'),
        (["HT"], "Repeated: the 10 of hearts. Missing: the 2 of clubs."),
    ],
)
def test_a_hand_is_the_whole_deck_each_card_once(last_cards, cause):
    with pytest.raises(InvalidHand) as refused:
        referee([*STANDARD_DECK.cards[:51], *last_cards], Seat.WEST)
    assert cause in refused.value.detail
