from collections import Counter
from itertools import combinations

import pytest

from core.draw.field import Entrant, Field
from core.draw.round_robin import draw_round_robin
from tests.core.draw.fields import assert_sound, field_of, games_in


@pytest.mark.parametrize("teams", range(2, 65))
def test_everyone_meets_everyone_once_with_fair_byes_and_sides(teams):
    field = field_of(teams)
    rounds = draw_round_robin(field, f"seed {teams}")
    assert_sound(field, rounds)
    assert Counter(games_in(rounds)) == Counter(map(frozenset, combinations(field.teams, 2)))
    assert sorted(team for each in rounds for team in each.byes) == list(field.teams) * (teams % 2)
    sat_ns = Counter(match.ns for each in rounds for match in each.matches)
    assert {sat_ns[team] for team in field.teams} <= {(teams - 1) // 2, teams // 2}


@pytest.mark.parametrize("teams", [0, 1])
def test_fewer_than_two_teams_have_no_rounds(teams):
    assert draw_round_robin(field_of(teams), "x") == ()


def test_a_team_leaves_its_fixed_table_only_to_meet_a_team_fixed_at_another():
    field = Field((Entrant(1, fixed_table=3), Entrant(2, fixed_table=9), *map(Entrant, range(3, 9))))
    tables = [(each.by_team[1].table, each.by_team[2].table) for each in draw_round_robin(field, "x")]
    assert sorted(tables) in ([(3, 3)] + 6 * [(3, 9)], 6 * [(3, 9)] + [(9, 9)])


def test_the_seed_decides_the_order_of_play():
    first, again, other = (draw_round_robin(field_of(8), seed) for seed in "aab")
    assert first == again != other
