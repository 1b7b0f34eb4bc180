from collections import Counter
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.draw.at_random import draw_at_random
from core.pairing import rounds_without_rematch
from tests.core.draw.fields import assert_sound, field_of, games_in, quick, rematches, seeds


@pytest.mark.parametrize(
    ("teams", "rounds"), [(0, 0), (1, 0), (2, 1), (3, 3), (4, 3), (5, 5), (6, 5), (7, 7)]
)
def test_a_fresh_field_has_a_round_for_each_opponent_and_one_for_a_bye(teams, rounds):
    assert rounds_without_rematch(teams) == rounds


@quick
@given(seeds)
def test_six_teams_meet_five_different_opponents(seed):
    assert len(set(games_in(draw_at_random(field_of(6), 5, seed)))) == 15


@pytest.mark.parametrize("teams", range(2, 67))
def test_the_most_rounds_that_fit_have_no_rematch_and_fair_byes(teams):
    field, rounds = field_of(teams), min(rounds_without_rematch(teams), 64)
    pairings = draw_at_random(field, rounds, "spades")
    assert len(pairings) == rounds
    assert rematches(field, pairings) == 0
    assert_sound(field, pairings)


@quick
@given(st.integers(5, 2048), seeds)
def test_no_field_or_seed_gives_a_rematch_or_an_early_second_bye(teams, seed):
    field = field_of(teams)
    pairings = draw_at_random(field, 5, seed)
    assert rematches(field, pairings) == 0
    assert_sound(field, pairings)


@quick
@given(st.integers(0, 12), st.integers(1, 64), seeds)
def test_with_too_many_rounds_nobody_meets_again_until_all_have_met(teams, rounds, seed):
    field = field_of(teams)
    pairings = draw_at_random(field, rounds, seed)
    assert len(pairings) == rounds
    assert rematches(field, pairings) == max(0, rounds * (teams // 2) - comb(teams, 2))
    assert rematches(field, pairings[: rounds_without_rematch(teams)]) == 0
    assert_sound(field, pairings)


def test_rematches_that_are_allowed_come_up_by_chance():
    field = field_of(5)
    draws = [draw_at_random(field, 2, str(seed), rematches=True) for seed in range(50)]
    assert {rematches(field, pairings) for pairings in draws} == {0, 1}


@quick
@given(st.integers(2, 30), st.integers(1, 20), seeds, st.booleans())
def test_a_team_sits_on_each_side_equally_to_within_one_game(teams, rounds, seed, allowed):
    lean = Counter()
    for pairing in draw_at_random(field_of(teams), rounds, seed, rematches=allowed):
        lean.update(match.ns for match in pairing.matches)
        lean.subtract(match.ew for match in pairing.matches)
    assert set(lean.values()) <= {-1, 0, 1}


@pytest.mark.parametrize("allowed", [False, True])
@pytest.mark.parametrize("teams", [6, 7])
def test_any_two_teams_are_equally_likely_to_meet_either_way_round(teams, allowed):
    draws = [draw_at_random(field_of(teams), 3, str(seed), rematches=allowed) for seed in range(1200)]
    seen = Counter((match.ns, match.ew) for draw in draws for pairing in draw for match in pairing.matches)
    expected = seen.total() / (teams * (teams - 1))
    assert len(seen) == teams * (teams - 1)
    assert all(abs(count - expected) < 4 * expected**0.5 for count in seen.values())


def test_any_team_is_equally_likely_to_have_the_first_bye():
    byes = Counter(draw_at_random(field_of(5), 1, str(seed))[0].byes for seed in range(1000))
    assert all(150 < byes[(team,)] < 250 for team in range(1, 6))
