from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.draw.at_random import draw_at_random, repair_at_random
from core.draw.field import Entrant, Field
from tests.core.draw.fields import (
    fewest_rematches_by_brute_force,
    field_of,
    games_in,
    quick,
    rematches,
    seeds,
)


def assert_all_placed(field, pairings):
    had = field.byes()
    for pairing in pairings:
        assert pairing.teams == set(field.teams)
        assert len(pairing.by_table) == len(pairing.matches) == len(field.teams) // 2
        for bye in pairing.byes:
            assert had[bye] == min(had[team] for team in field.teams)
            had[bye] += 1


def grouped(teams, group_of):
    return Field(tuple(Entrant(team, group_of(team)) for team in range(1, teams + 1)))


def clashes(field, pairings):
    return sum(field.clash(*game) for game in games_in(pairings))


@pytest.mark.parametrize(
    ("began", "remain"), [(20, 19), (20, 21), (21, 22), (21, 20), (2048, 2047), (200, 198)]
)
def test_a_change_of_field_moves_at_most_three_games_a_round(began, remain):
    first, *drawn = draw_at_random(field_of(began), 5, "spades")
    field = field_of(remain, [first])
    mended = repair_at_random(field, drawn, "spades")
    assert_all_placed(field, mended)
    assert rematches(field, mended) == 0
    for before, after in zip(drawn, mended, strict=True):
        assert len(set(before.matches) - set(after.matches)) <= 3


@quick
@given(st.integers(2, 7), st.integers(2, 6), st.integers(0, 3), st.integers(1, 4), seeds)
def test_a_small_field_is_mended_with_the_fewest_rematches_possible(began, remain, played, rounds, seed):
    drawn = draw_at_random(field_of(began), played + rounds, seed)
    field = field_of(remain, drawn[:played])
    mended = repair_at_random(field, drawn[played:], seed)
    assert_all_placed(field, mended)
    assert rematches(field, mended) == fewest_rematches_by_brute_force(field, rounds)


@quick
@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 5), st.integers(1, 8), seeds, st.booleans())
def test_mending_never_fails_whoever_leaves_or_joins(began, remain, groups, rounds, seed, allowed):
    first, *drawn = draw_at_random(field_of(began), rounds + 1, seed)
    field = replace(grouped(remain, lambda team: str(team % groups)), played=(first,))
    assert_all_placed(field, repair_at_random(field, drawn, seed, rematches=allowed))


@quick
@given(seeds)
def test_a_late_team_has_its_bye_after_the_others_and_before_anyones_second(seed):
    first, *drawn = draw_at_random(field_of(4), 7, seed)
    field = Field((*field_of(4).entrants, Entrant(5, late=True)), (first,))
    for pairings in (repair_at_random(field, drawn, seed), draw_at_random(field, 6, seed)):
        assert [pairing.byes for pairing in pairings].index((5,)) == 4
        assert_all_placed(field, pairings)


@pytest.mark.parametrize(("teams", "groups"), [(10, 2), (12, 3), (13, 4), (40, 2), (2048, 2), (2047, 300)])
def test_groups_are_kept_apart_for_five_rounds(teams, groups):
    field = grouped(teams, lambda team: str(team % groups))
    pairings = draw_at_random(field, 5, "spades")
    assert (clashes(field, pairings), rematches(field, pairings)) == (0, 0)
    assert_all_placed(field, pairings)


def test_a_club_of_1500_in_a_field_of_2048_plays_itself_only_476_times_a_round():
    field = grouped(2048, lambda team: "Club" if team <= 1500 else None)
    pairings = draw_at_random(field, 5, "spades")
    assert (clashes(field, pairings), rematches(field, pairings)) == (5 * 476, 0)


@quick
@given(seeds)
def test_a_group_is_never_kept_apart_at_the_price_of_a_rematch(seed):
    field = grouped(6, lambda team: str(team % 2))
    pairings = draw_at_random(field, 5, seed)
    assert (clashes(field, pairings), rematches(field, pairings)) == (6, 0)


@quick
@given(seeds)
def test_teams_with_fixed_tables_stay_there_and_so_never_meet(seed):
    field = Field((Entrant(1, fixed_table=2), Entrant(2, fixed_table=9), *map(Entrant, range(3, 9))))
    for pairing in draw_at_random(field, 5, seed):
        assert (pairing.by_team[1].table, pairing.by_team[2].table) == (2, 9)
        assert list(pairing.by_table) == [1, 2, 3, 9]
