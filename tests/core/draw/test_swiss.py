from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.draw.field import Entrant, Field
from core.draw.lots import Lots
from core.draw.swiss import draw_swiss
from tests.core.draw.fields import (
    assert_sound,
    every_round_of,
    field_of,
    fields_with_any_past,
    games_in,
    quick,
    rematches,
    round_of,
    seeds,
)


def in_order(*scores):
    return list(enumerate(scores, 1))


def games(pairing):
    return [tuple(sorted(game)) for game in games_in([pairing])]


def swiss_rounds(teams, rounds, *, by_wins):
    """Each round of a tournament with results by lot: the field before it, and its draw."""
    field, results = field_of(teams), Lots(f"results {teams}")
    scores = dict.fromkeys(field.teams, 0)
    for _ in range(rounds):
        pairing = draw_swiss(field, sorted(scores.items(), key=lambda row: -row[1]), "seed")
        yield field, pairing
        for match in pairing.matches:
            winner, loser = results.shuffled((match.ns, match.ew))
            scores[winner] += 2 if by_wins else 400 + results.below(60)
            scores[loser] += 0 if by_wins else results.below(450) - 100
        field = replace(field, played=(*field.played, pairing))


def marks(field, standing, games, byes):
    """What a round is judged by, most important first."""
    scores = dict(standing)
    gaps = [abs(scores[one] - scores[other]) for one, other in games]
    return (
        len(set(games) & set(games_in(field.played))),
        [(team in field.late, -list(scores).index(team)) for team in byes],
        sum(field.need_two_tables(*game) for game in games),
        sum(field.share_a_group(*game) for game in games),
        sum(gaps),
        sum(gap * gap for gap in gaps),
    )


def best_marks_by_brute_force(field, standing):
    had = field.byes()
    due = [(team,) for team in field.teams if had[team] == min(had[each] for each in field.teams)]
    return min(
        marks(field, standing, games, byes)
        for byes in (due if len(field.teams) % 2 else [()])
        for games in every_round_of([team for team in field.teams if team not in byes])
    )


@pytest.mark.parametrize("by_wins", [False, True])
@pytest.mark.parametrize("teams", range(2, 65))
def test_a_field_of_any_size_plays_up_to_eight_rounds_with_no_rematch(teams, by_wins):
    # While each team is a stranger to half of the field, a round of strangers exists (Dirac's theorem).
    for field, pairing in swiss_rounds(teams, min(teams // 2, 8), by_wins=by_wins):
        assert_sound(field, [pairing])
        assert rematches(field, [pairing]) == 0


@settings(quick, max_examples=150)
@given(fields_with_any_past(2, 9), st.data(), seeds)
def test_a_small_field_gets_the_best_round_that_brute_force_finds(field, data, seed):
    groups, tables = st.sampled_from([None, None, "a", "b"]), st.sampled_from([None, None, None, 1, 2])
    entrants = [st.builds(Entrant, st.just(team), groups, tables, st.booleans()) for team in field.teams]
    field = Field(tuple(map(data.draw, entrants)), (*field.played, round_of((98, 99))))
    scores = [(team, data.draw(st.integers(-300, 2000))) for team in field.teams]
    standing = sorted(scores, key=lambda row: -row[1])
    drawn = draw_swiss(field, standing, seed)
    assert drawn.teams == set(field.teams)
    assert marks(field, standing, games_in([drawn]), drawn.byes) == best_marks_by_brute_force(field, standing)


@pytest.mark.parametrize("teams", [2, 3, 6, 7, 20, 21])
def test_the_draw_goes_on_after_everyone_has_met_everyone(teams):
    for field, pairing in swiss_rounds(teams, teams + 3, by_wins=True):
        assert_sound(field, [pairing])
    assert rematches(field, [pairing]) > 0


def test_neighbours_meet_with_the_leaders_at_table_1_and_the_lowest_team_has_the_bye():
    drawn = draw_swiss(
        field_of(5, [round_of((1, 5), (2, 4), byes=(3,))]), in_order(410, 400, 250, 90, -40), "x"
    )
    assert (games(drawn), drawn.byes) == ([(1, 2), (3, 4)], (5,))


def test_level_teams_change_places_so_that_200_teams_meet_with_no_gap_and_no_rematch():
    field = field_of(200, [round_of(*((team, team + 1) for team in range(1, 200, 2)))])
    scores = dict(in_order(*50 * [4], *100 * [2], *50 * [0]))
    drawn = draw_swiss(field, list(scores.items()), "x")
    assert rematches(field, [drawn]) == 0
    assert [scores[one] - scores[other] for one, other in games(drawn)] == 100 * [0]


def test_the_bye_moves_up_to_spare_a_rematch():
    assert draw_swiss(field_of(3, [round_of((1, 2))]), in_order(400, 300, 0), "x").byes == (2,)


def test_north_south_goes_to_the_team_that_has_sat_there_less():
    drawn = draw_swiss(field_of(4, [round_of((1, 3), (4, 2))]), in_order(2, 2, 0, 0), "x")
    assert drawn == round_of((2, 1), (3, 4))


def test_the_leader_goes_to_the_foot_of_the_standings_for_its_last_stranger():
    field = field_of(100, [round_of((1, other)) for other in range(2, 100)])
    drawn = draw_swiss(field, in_order(*range(100, 0, -1)), "x")
    assert games(drawn) == [(1, 100), *((team, team + 1) for team in range(2, 100, 2))]


@pytest.mark.parametrize(("club", "clashes"), [(100, 0), (120, 20), (200, 100)])
def test_a_club_at_the_top_of_200_teams_is_kept_apart_as_far_as_it_can_be(club, clashes):
    field = Field(tuple(Entrant(team, "club" if team <= club else None) for team in range(1, 201)))
    drawn = draw_swiss(field, in_order(*range(200, 0, -1)), "x")
    assert_sound(field, [drawn])
    assert sum(field.clash(*game) for game in games(drawn)) == clashes


def test_a_fixed_table_comes_before_the_leaders():
    field = Field((*map(Entrant, (1, 2, 3)), Entrant(4, fixed_table=1)))
    assert games(draw_swiss(field, in_order(4, 3, 2, 1), "x")) == [(3, 4), (1, 2)]


def test_a_first_round_falls_by_lot():
    drawn = [draw_swiss(field_of(5), in_order(0, 0, 0, 0, 0), str(seed)) for seed in range(60)]
    assert len(set(games_in(drawn))) == 10
    assert {pairing.byes for pairing in drawn} == {(1,), (2,), (3,), (4,), (5,)}


def test_one_seed_always_chooses_the_same_of_many_equal_rounds():
    field = field_of(12, [round_of((1, 2))])
    standing = in_order(4, 4, *10 * [2])
    assert len({draw_swiss(field, standing, "spades") for _ in range(20)}) == 1
    assert len({frozenset(games(draw_swiss(field, standing, str(seed)))) for seed in range(20)}) > 1


def test_scores_of_any_size_are_paired():
    drawn = draw_swiss(field_of(4, [round_of((1, 2), (1, 4))]), in_order(10**40, 10**39, 0, -(10**40)), "x")
    assert games(drawn) == [(1, 3), (2, 4)]


def test_no_teams_have_no_games_and_one_team_has_the_bye():
    assert draw_swiss(field_of(0), [], "x") == round_of()
    assert draw_swiss(field_of(1), in_order(0), "x") == round_of(byes=(1,))


@pytest.mark.parametrize("standing", [[(1, 0)], [(1, 0), (3, 0)], [(1, 0), (2, 0), (2, 0)]])
def test_a_standing_of_other_teams_is_refused(standing):
    with pytest.raises(ValueError, match="each team in the field once"):
        draw_swiss(field_of(2), standing, "x")


def test_tables_and_sides_by_lot_are_the_same_whoever_leads():
    field = replace(field_of(12), played=(draw_swiss(field_of(12), in_order(*[0] * 12), "first"),))
    standing = [(team, 1000 - 10 * team) for team in field.teams]
    pairs = games(draw_swiss(field, standing, "seed"))
    orders = [
        [team for pair in pairs for team in pair],
        [team for pair in pairs[::-1] for team in pair[::-1]],
    ]
    standings = [[(team, 1000 - 10 * place) for place, team in enumerate(order)] for order in orders]
    by_rank = [draw_swiss(field, each, "seed") for each in standings]
    by_lot = [draw_swiss(field, each, "seed", tables_by_lot=True) for each in standings]
    assert by_rank[0] != by_rank[1]
    assert by_lot[0] == by_lot[1]
    assert by_lot[0].has_games_of(by_rank[0])
