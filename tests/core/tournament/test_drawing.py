"""Which rounds are drawn, and when they are drawn again."""

from dataclasses import replace

import pytest

from core.clock import Clock
from core.pairing import Match, Pairing
from core.presets import preset
from core.refusals import TooFewTeams, WrongState
from core.result import EndedBy, Result, Results
from core.round import Close
from core.settings import Stage
from core.tournament.by_hand import pair_by_hand
from core.tournament.drawing import draw, draw_undrawn, drawable, follow_results, redraw
from core.tournament.roster import Roster, Signup
from core.tournament.tournament import Tournament
from tests.core.notation import game
from tests.support.hall import START

RANDOM, SWISS = {"draw": "random", "rounds": 3}, {"draw": "swiss", "rounds": 3}
ROUND_ROBIN, KNOCKOUT = {"draw": "round_robin"}, {"draw": "single_elimination"}
MANUAL = {"draw": "manual"}
IN_ORDER = Pairing(tuple(Match(table, 2 * table - 1, 2 * table) for table in (1, 2, 3, 4)))


def entered(*stages, teams=8):
    settings = preset("base").model_copy(update={"stages": tuple(Stage(**stage) for stage in stages)})
    roster = Roster().entering([Signup(f"Team {id}") for id in range(1, teams + 1)])
    return Tournament("spring", "Spring Open", START, settings, roster)


def drawn(*stages):
    return draw(entered(*stages), "spring", START)


def started(tournament, number=1):
    return tournament.with_round(replace(tournament.round(number), clock=Clock(START)))


def closed(tournament, score=lambda team: 300 - 10 * team):
    """With round 1 played, or its results corrected. Unless told otherwise, the lower id wins."""
    round, results = started(tournament).round(1), []
    for match in round.pairing.matches:
        ns, ew, outcome = game(match.ns, match.ew, score(match.ns), score(match.ew))
        results.append(Result(match.table, ns, ew, outcome=outcome))
    round = replace(round, close=Close(START, EndedBy.TIME), results=Results(tuple(results)))
    return follow_results(tournament.with_round(round), START)


def with_team_changed(tournament, id, **changes):
    roster = tournament.roster.with_team(replace(tournament.roster.team(id), **changes))
    return redraw(replace(tournament, roster=roster), START)


def numbers(tournament):
    return [round.number for round in tournament.rounds]


def winners(tournament):
    return {result[result.winner].team for result in tournament.round(1).results.games}


@pytest.mark.parametrize(("stage", "ahead"), [(RANDOM, 3), (ROUND_ROBIN, 7), (SWISS, 1), (KNOCKOUT, 1)])
def test_a_draw_goes_as_far_ahead_as_its_format_can(stage, ahead):
    assert numbers(drawn(stage)) == list(range(1, ahead + 1))


def test_a_manual_stage_is_never_drawn():
    with pytest.raises(WrongState, match="Round 1 is paired by hand"):
        drawn(MANUAL)


def test_a_swiss_round_waits_for_the_one_before_it():
    tournament = started(drawn(SWISS))
    assert not drawable(tournament)
    with pytest.raises(WrongState, match="Round 2 depends on the results of round 1"):
        draw(tournament, "again", START)
    assert numbers(closed(tournament)) == [1, 2]


@pytest.mark.parametrize(
    ("stage", "advice"), [(RANDOM, "1 round, or allow rematches"), (SWISS, r"play 1 round\.")]
)
def test_too_small_a_field_is_told_the_remedies_that_its_format_has(stage, advice):
    with pytest.raises(TooFewTeams, match=advice):
        draw(entered(stage, teams=2), "spring", START)


def test_a_first_draw_waits_to_be_asked_for():
    assert with_team_changed(entered(SWISS), 1, absent=True).rounds == ()


def test_a_later_stage_is_drawn_unasked_from_the_standings():
    tournament = closed(drawn({**RANDOM, "rounds": 1}, {**KNOCKOUT, "teams": 4}))
    assert tournament.round(2).entrants == tuple(sorted(winners(tournament)))


def test_a_new_draw_leaves_started_rounds_alone():
    before = started(drawn(RANDOM))
    after = draw(before, "again", START)
    assert after.round(1) == before.round(1)
    assert [round.seed for round in after.rounds] == ["spring", "again", "again"]


def test_a_round_robin_under_way_keeps_its_games_whatever_the_seed():
    before = started(drawn(ROUND_ROBIN))
    after = draw(before, "again", START)
    assert [round.pairing for round in after.rounds] == [round.pairing for round in before.rounds]


def test_only_a_draw_afresh_replaces_a_round_paired_by_hand():
    tournament = pair_by_hand(entered(RANDOM), 2, IN_ORDER, START)
    around = draw_undrawn(tournament, "spring", START)
    assert [round.is_by_hand for round in around.rounds] == [False, True, False]
    assert around.round(2).pairing == IN_ORDER
    assert not draw(tournament, "spring", START).round(2).is_by_hand


@pytest.mark.parametrize("stage", [RANDOM, ROUND_ROBIN, SWISS, KNOCKOUT])
def test_a_change_that_no_draw_depends_on_moves_nothing(stage):
    before = closed(drawn(stage))
    after = with_team_changed(before, 1, name="Aces")
    assert (after.rounds, after.news) == (before.rounds, before.news)


def test_a_team_that_leaves_gives_its_opponent_the_bye_and_the_other_games_stay():
    before = drawn({**RANDOM, "rounds": 1})
    broken, *others = before.round(1).pairing.matches
    after = with_team_changed(before, broken.ns, absent=True)
    assert after.round(1).pairing == Pairing(tuple(others), (broken.ew,))


def test_a_corrected_result_changes_who_goes_through_to_a_round_not_started():
    before = closed(drawn(KNOCKOUT))
    after = closed(before, score=lambda team: 10 * team)
    assert before.round(2).pairing.teams == winners(before)
    assert after.round(2).pairing.teams == winners(after) == before.playing - winners(before)


def test_a_level_knockout_game_takes_back_the_next_round():
    tournament = closed(closed(drawn(KNOCKOUT)), score=lambda team: 100)
    assert numbers(tournament) == [1]
    with pytest.raises(WrongState, match="A game of round 1 is level"):
        draw(tournament, "again", START)


def marks(*stages):
    tournament = with_team_changed(with_team_changed(entered(*stages), 1, group="Elks"), 2, fixed_table=3)
    first = draw(tournament, "spring", START)
    return first.round(1).drawn_for, closed(first).round(2).drawn_for


@pytest.mark.parametrize(
    ("stages", "stored"),
    [
        ([RANDOM], ("f6180063fc094e48", "f6180063fc094e48")),
        ([{**RANDOM, "rematches": True}], ("126e6fd18a8718ae", "126e6fd18a8718ae")),
        ([ROUND_ROBIN], ("9fb50b2d9d926b83", "9fb50b2d9d926b83")),
        ([SWISS], ("f6180063fc094e48", "da9d4ba84aef0277")),
        ([KNOCKOUT], ("9fb50b2d9d926b83", "ee42730761066cfa")),
        ([{"draw": "double_elimination"}], ("9fb50b2d9d926b83", "ee42730761066cfa")),
        ([{**SWISS, "rounds": 1}, {**KNOCKOUT, "teams": 4}], ("f29cd33a31f9c67e", "8f84e96e0f8a5914")),
    ],
)
def test_a_draw_is_marked_as_the_first_release_marked_it(stages, stored):
    """Otherwise an upgrade would repair stored draws that nobody had asked to change."""
    assert marks(*stages) == stored
