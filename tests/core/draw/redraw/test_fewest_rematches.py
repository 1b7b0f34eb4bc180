from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.draw.at_random import draw_at_random
from core.draw.lineup import Lineup
from core.draw.redraw.exact import exact_search
from tests.core.draw.fields import (
    assert_sound,
    fewest_rematches_by_brute_force,
    field_after,
    field_of,
    fields_with_any_past,
    games_in,
    quick,
    rematches,
    round_of,
    seeds,
)

# Brute force is quick only up to so many rounds.
small_redraws = st.one_of(
    st.tuples(fields_with_any_past(2, 6), st.integers(1, 5)),
    st.tuples(fields_with_any_past(7, 8), st.integers(1, 2)),
)


@quick
@given(small_redraws, seeds)
def test_a_small_field_has_the_fewest_rematches_possible(redraw, seed):
    field, rounds = redraw
    pairings = draw_at_random(field, rounds, seed)
    assert rematches(field, pairings) == fewest_rematches_by_brute_force(field, rounds)
    assert_sound(field, pairings)


@quick
@given(small_redraws)
def test_trying_everything_finds_the_fewest_however_poor_its_start(redraw):
    field, rounds = redraw
    lineups = exact_search(field, [Lineup(())] * rounds)
    games = [frozenset(game) for lineup in lineups for game in lineup.games]
    assert len(set(games) - set(games_in(field.played))) == len(games)
    assert rounds * (len(field.teams) // 2) - len(games) == fewest_rematches_by_brute_force(field, rounds)
    for lineup in lineups:
        busy = [lineup.bye, *(team for game in lineup.games for team in game)]
        assert len(set(busy)) == len(busy)


@quick
@given(seeds)
def test_a_redraw_of_six_looks_ahead_so_as_not_to_dead_end(seed):
    field = field_after(2, began=6, remain=6)
    assert rematches(field, draw_at_random(field, 3, seed)) == 0


def test_six_teams_left_in_two_threes_must_have_a_rematch_each_round():
    played = [
        round_of((1, 4), (2, 5), (3, 6)),
        round_of((1, 5), (2, 6), (3, 4)),
        round_of((1, 6), (2, 4), (3, 5)),
    ]
    field = field_of(6, played)
    assert rematches(field, draw_at_random(field, 2, "spades")) == 2


@pytest.mark.parametrize("teams", [9, 10, 15, 16, 31, 32])
def test_a_redraw_can_finish_a_round_robin(teams):
    field = field_after(3, began=teams, remain=teams)
    pairings = draw_at_random(field, teams - 4 + teams % 2, "again")
    assert rematches(field, pairings) == 0
    assert_sound(field, pairings)


@pytest.mark.parametrize("began", [*range(10, 20), 200, 2047, 2048])
@pytest.mark.parametrize("played", [1, 4])
def test_a_disqualification_from_a_roomy_field_causes_no_rematch(began, played):
    field = field_after(played, began=began, remain=began - 1)
    pairings = draw_at_random(field, 5 - played, "first")
    assert rematches(field, pairings) == 0
    assert_sound(field, pairings)


@quick
@given(st.integers(0, 14), st.integers(0, 14), st.integers(1, 16), st.integers(1, 64), seeds, st.booleans())
def test_a_redraw_never_fails_whoever_leaves_or_joins(began, remain, played, rounds, seed, allowed):
    field = field_after(played, began=began, remain=remain)
    pairings = draw_at_random(field, rounds, seed, rematches=allowed)
    assert len(pairings) == rounds
    assert_sound(field, pairings)


def test_a_bye_stays_fair_even_at_the_price_of_a_rematch():
    field = field_of(3, [round_of((2, 3), byes=(1,)), round_of((1, 4), byes=(3,)), round_of((1, 3))])
    (pairing,) = draw_at_random(field, 1, "spades")
    assert pairing.byes == (2,)
    assert rematches(field, [pairing]) == 1


def test_rematches_go_first_to_pairs_that_have_met_least():
    field = field_after(4, began=4, remain=4)
    meetings = Counter(games_in(field.played + draw_at_random(field, 5, "again")))
    assert list(meetings.values()) == [3] * 6


def test_a_redraw_favours_no_pair_of_strangers():
    field = field_after(1, began=10, remain=10)
    seen = Counter(game for seed in range(600) for game in games_in(draw_at_random(field, 2, str(seed))))
    assert len(seen) == 40
    assert all(110 < count < 190 for count in seen.values())
