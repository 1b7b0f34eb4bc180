"""Ranking, byes and forfeits, from results written down by hand."""

from typing import get_args

import pytest

from core.settings.standings import RankingKeyName
from core.standings.tiebreaks import RANKING_KEYS
from tests.core.notation import forfeit, game, places


def order(*rounds):
    return [(id, at.rank, at.team.points, at.decided_by) for id, at in places(*rounds).items()]


def test_the_ranking_keys_are_those_that_can_be_set_and_the_organizers_ruling():
    assert set(RANKING_KEYS) == {*get_args(RankingKeyName), "tiebreak"}


def test_points_rank_before_wins():
    assert order([game(1, 2, 10, 0)], [game(1, 2, 10, 0)], [game(1, 2, 0, 300)]) == [
        (2, 1, 350, "points"),
        (1, 2, 120, None),
    ]


def test_wins_part_teams_level_on_points():
    assert order([game(1, 3, 150, 200), game(2, 4, 100, 0)])[1:3] == [
        (2, 2, 150, "wins"),
        (1, 3, 150, "points"),
    ]


def test_a_tie_ranks_as_half_a_win():
    ranked = order([game(1, 2, 150, 200), game(3, 4, 150, 150), game(5, 6, 100, 0)])
    assert [(id, rank) for id, rank, *_ in ranked] == [(2, 1), (5, 2), (3, 3), (4, 3), (1, 5), (6, 6)]


def test_head_to_head_parts_teams_level_on_points_and_wins():
    ranked = order([game(2, 1, 100, 50)], [game(1, 3, 100, 0), game(2, 4, 50, 60)])
    assert ranked[:2] == [(2, 1, 200, "head_to_head"), (1, 2, 200, "points")]


def test_head_to_head_is_not_used_unless_all_the_level_teams_have_met():
    first = [game(2, 1, 100, 50), game(3, 4, 100, 0)]
    second = [game(1, 4, 100, 0), game(2, 5, 50, 60), game(3, 6, 50, 70)]
    assert order(first, second)[:3] == [(1, 1, 200, None), (2, 1, 200, None), (3, 1, 200, "points")]


def test_level_teams_share_a_rank_and_are_listed_by_id():
    ranked = order([game(4, 1, 300, 0), game(3, 2, 100, 100)])
    assert [(id, rank) for id, rank, *_ in ranked] == [(4, 1), (2, 2), (3, 2), (1, 4)]


@pytest.mark.parametrize(
    ("games", "worth"),
    [
        ([], 0),
        ([game(2, 3, 150, 100)], 150),
        ([game(1, 2, 150, 100)], 175),
        ([game(1, 2, 150, 98)], 175),
        ([game(1, 2, -200, -148)], -175),
        ([game(1, 2, 150, 97)], 174),
        ([game(1, 2, 50, -100, ns_penalty=100), game(3, 4, 150, 300)], 175),
        ([game(2, 3, 150, 100), forfeit(1, 4, 300, 0)], 150),
    ],
    ids=[
        "no games at all",
        "no total of its own",
        "the midpoint",
        "a half goes up",
        "a negative half goes down",
        "rounded only once",
        "penalties are put back",
        "forfeits are left out",
    ],
)
def test_a_bye_is_worth_the_midpoint_of_two_means(games, worth):
    assert places(games, [1])[1].team.by_round[2] == worth


@pytest.mark.parametrize(
    ("winner", "points"), [({}, [70, 300]), ({"winner": None}, [20, 300])], ids=["one", "both"]
)
def test_a_side_that_forfeits_keeps_its_score_and_loses(winner, points):
    table = places([forfeit(1, 2, 20, 300, **winner)])
    assert [table[team].team.points for team in (1, 2)] == points
    assert table[2].team.card.wins == 0


# Team:               1    2    3    4
# Points:           230  350  180  250
# Wins:               2    1    0    1
# Scored - against:  40  190  -40 -190
# Against:           90  110  220  390
TWO_ROUNDS = [game(1, 2, 20, 10), game(3, 4, 100, 110)], [game(1, 3, 110, 80), game(2, 4, 290, 90)]


@pytest.mark.parametrize(
    ("ranking", "ranks"),
    [
        (["points"], [3, 1, 4, 2]),
        (["wins"], [1, 2, 4, 2]),
        (["wins", "head_to_head"], [1, 2, 4, 3]),
        (["point_difference"], [2, 1, 3, 4]),
        (["points_against"], [1, 2, 3, 4]),
        (["opponent_wins"], [3, 1, 1, 3]),
        (["opponent_wins", "points_against"], [3, 1, 2, 4]),
    ],
    ids=str,
)
def test_teams_are_ranked_by_the_keys_given_and_no_others(ranking, ranks):
    table = places(*TWO_ROUNDS, ranking=ranking)
    assert [table[team].rank for team in (1, 2, 3, 4)] == ranks
    assert {place.decided_by for place in table.values()} == {*ranking, None}


@pytest.mark.parametrize("worth", [0, 200, -50])
def test_a_fixed_bye_is_worth_just_that_and_counts_as_a_win(worth):
    team = places([game(2, 3, 150, 100), 1], bye=worth)[1].team
    assert (team.points, team.card.half_wins) == (worth, 2)


@pytest.mark.parametrize(("worth", "points"), [(0, 170), (300, 300)])
def test_a_win_by_forfeit_is_worth_at_least_a_fixed_bye(worth, points):
    assert places([forfeit(1, 2, 120, 60)], bye=worth)[1].team.points == points
