from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from core.draw.lots import Lots
from core.draw.matching import cheapest_games
from tests.core.draw.fields import every_round_of, quick, seeds

TEAMS = [3, 5, 8, 13, 21, 34]


@quick
@given(st.fixed_dictionaries(dict.fromkeys(combinations(TEAMS, 2), st.integers(0, 3))), seeds)
def test_everyone_is_paired_at_the_least_cost(costs, seed):
    games = cheapest_games(TEAMS, costs.get, Lots(seed))
    least = min(sum(costs[min(game), max(game)] for game in games) for games in every_round_of(TEAMS))
    assert sorted(team for game in games for team in game) == TEAMS
    assert sum(costs[game] for game in games) == least


def test_the_seed_settles_a_tie():
    assert len({cheapest_games([1, 2, 3, 4], lambda _: 1, Lots(str(seed))) for seed in range(30)}) == 3
