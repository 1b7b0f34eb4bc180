from random import Random
from statistics import mean

import pytest

from core.referee import referee
from core.seats import Seat
from functions.local.demo.players import bid, play_hand
from functions.local.demo.teams import team_names


@pytest.mark.parametrize("dealer", Seat)
def test_the_players_never_break_a_rule(dealer):
    for seed in range(50):
        assert len(referee(play_hand(dealer, Random(seed)).plays, dealer)) == 13


def test_a_table_bids_a_little_under_the_thirteen_tricks():
    assert 9 < mean(sum(play_hand(Seat.WEST, Random(seed)).bids.values()) for seed in range(100)) < 13


@pytest.mark.parametrize(
    ("held", "tricks"),
    [
        ("S2 S3 S4 H2 H3 H4 D2 D3 D4 C2 C3 C4 C5", 1),
        ("SA S3 S4 S5 HK H3 H4 D2 D3 D4 C2 C3 C4", 3),
        ("SA SK SQ SJ ST S9 S8 S7 S6 S5 S4 S3 S2", 6),
    ],
)
def test_a_bid_counts_aces_kings_and_long_spades_from_one_to_six(held, tricks):
    assert bid(held.split()) == tricks


def test_the_largest_field_has_no_name_twice():
    assert len(set(team_names(2048))) == 2048
