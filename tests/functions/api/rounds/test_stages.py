import json
import re
from itertools import combinations

import pytest

from tests.support.server import CHECKOUT
from tests.support.stages import byes, codes, games, meetings, play, ranks, result, withdraw

ROBIN, KNOCKOUT = {"draw": "round_robin"}, {"draw": "single_elimination"}
SWISS, RANDOM = {"draw": "swiss", "rounds": 2}, {"draw": "random", "rounds": 2}


def test_a_round_robin_seeds_a_knockout_of_the_best_four_with_its_own_rules(hall):
    organizer = hall.started(6, stages=[ROBIN, {**KNOCKOUT, "teams": 4, "rules": {"target": 500}}])
    assert len(organizer.standings()[1]["round_points"]) == 7
    assert [game["round"] for game in organizer.get("/bracket")["games"]] == [6, 6, 7]
    for round in range(1, 6):
        play(organizer, round)
    assert meetings(organizer, 6) == [(1, 4), (2, 3)]
    rules = [organizer.get(f"/rounds/{round}")["rules"] for round in (5, 6)]
    assert [(each["target"], each["tie"]) for each in rules] == [(350, "stands"), (500, "extra_hand")]
    for round in (6, 7):
        play(organizer, round, score=lambda team: team - 1000)
    assert ranks(organizer) == {4: 1, 3: 2, 1: 3, 2: 3, 5: 5, 6: 6}
    decided_by = [row["decided_by"] for row in organizer.standings().values()]
    assert decided_by == ["bracket", "bracket", None, "stage", "points", None]
    assert organizer.get()["status"] == "finished"


def test_every_example_on_the_page_plays_to_a_champion(hall):
    page = (CHECKOUT / "docs/settings.md").read_text()
    examples = re.findall(r'^```json\n(\{"stages".*?)^```', page, re.S | re.M)
    assert examples
    for example in examples:
        organizer = hall.tournament(11, **json.loads(example))
        while (shown := organizer.get())["status"] != "finished":
            play(organizer, (shown["current_round"] or 0) + 1)
        assert [team["id"] for team in organizer.get("/standings")["winners"]] == [1]


def test_swiss_draws_a_round_as_the_one_before_closes_and_again_if_it_is_corrected(hall):
    organizer = hall.started(4, stages=[SWISS])
    assert organizer.post("/draw").refusal == (409, "wrong_state")
    (a, b), (c, d) = games(organizer, 1).values()
    result(organizer, 1, 1, 300, 100)
    result(organizer, 1, 2, 290, 110)
    organizer.post("/rounds/1/close").ok()
    assert set(map(frozenset, meetings(organizer, 2))) == {frozenset((a, c)), frozenset((b, d))}
    assert codes(result(organizer, 1, 1, 100, 300)["game"]) == ["round_redrawn"]
    assert set(map(frozenset, meetings(organizer, 2))) == {frozenset((b, c)), frozenset((a, d))}


def cut_to_two(hall, later=KNOCKOUT):
    organizer = hall.started(4, stages=[ROBIN, {**later, "teams": 2}])
    for round in (1, 2, 3):
        play(organizer, round)
    return organizer


def adjust(organizer, team, points):
    return organizer.post(
        f"/teams/{team}/rulings", {"kind": "adjust", "points": points, "reason": "Why"}
    ).ok()


@pytest.mark.parametrize("later", [KNOCKOUT, ROBIN, SWISS, RANDOM, {"draw": "double_elimination"}])
def test_a_cut_follows_the_standings_until_its_stage_starts(hall, later):
    organizer = cut_to_two(hall, later)
    assert meetings(organizer, 4) == [(1, 2)]
    assert "round_redrawn" in codes(adjust(organizer, 4, 1000))
    assert meetings(organizer, 4) == [(1, 4)]
    withdraw(organizer, 1)
    assert meetings(organizer, 4) == [(2, 4)]
    organizer.post("/rounds/4/start").ok()
    assert "stage_started" in codes(adjust(organizer, 3, 2000))
    assert meetings(organizer, 4) == [(2, 4)]
    assert ranks(organizer)[3] == 3


def test_teams_level_at_the_cut_are_pointed_out_and_a_ruling_settles_it(hall):
    organizer = hall.started(4, stages=[{**RANDOM, "rounds": 1}, {**KNOCKOUT, "teams": 2}])
    assert "level_at_cut" in codes(play(organizer, 1, score=lambda team: 100))
    organizer.post("/teams/4/rulings", {"kind": "tiebreak", "reason": "High card"}).ok()
    assert meetings(organizer, 2) == [(1, 4)]


def test_a_manual_round_must_be_paired_before_it_starts(hall):
    organizer = cut_to_two(hall, {"draw": "manual", "rounds": 1})
    for refused in (organizer.post("/rounds/4/start"), organizer.post("/draw")):
        assert refused.refusal == (409, "wrong_state")
        assert "paired by hand" in refused["detail"]
    assert organizer.put("/rounds/4/games", {"games": [{"table": 1, "ns": 1, "ew": 3}]}).status == 422
    organizer.put("/rounds/4/games", {"games": [{"table": 1, "ns": 1, "ew": 2}]}).ok()
    play(organizer, 4)
    assert (organizer.get()["status"], ranks(organizer)) == ("finished", {1: 1, 2: 2, 3: 3, 4: 4})


@pytest.mark.parametrize("teams", [4, 5, 6, 7, 12, 13, 24, 25])
def test_those_left_in_a_round_robin_still_meet_once_after_a_withdrawal(hall, teams):
    organizer = hall.started(teams, stages=[ROBIN])
    withdraw(organizer, 1)
    rounds = range(1, len(organizer.get("/rounds")["rounds"]) + 1)
    met = sorted(game for round in rounds for game in meetings(organizer, round) if 1 not in game)
    assert met == list(combinations(range(2, teams + 1), 2))


@pytest.mark.parametrize("teams", [4, 5, 6, 7, 12, 13, 24, 25])
def test_everyone_meets_once_after_withdrawals_that_are_taken_back(hall, teams):
    organizer = hall.started(teams, stages=[ROBIN])
    for team, ruling in [(team, withdraw(organizer, team)["ruling"]["id"]) for team in (1, 2)]:
        organizer.delete(f"/teams/{team}/rulings/{ruling}").ok()
    rounds = range(1, len(organizer.get("/rounds")["rounds"]) + 1)
    met = sorted(game for round in rounds for game in meetings(organizer, round))
    assert met == list(combinations(range(1, teams + 1), 2))


def test_a_round_robin_grows_and_shrinks_with_its_field_until_it_starts(hall):
    organizer = hall.tournament(4, stages=[ROBIN, KNOCKOUT])
    assert len(organizer.post("/draw").ok()["rounds"]) == 3
    organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    assert sorted(team for round in range(1, 6) for team in byes(organizer, round)) == [1, 2, 3, 4, 5]
    organizer.delete("/teams/5").ok()
    assert len(organizer.get("/rounds")["rounds"]) == 3


def test_a_later_stage_can_be_changed_in_mid_play_but_not_one_that_has_started(hall):
    organizer = hall.started(6)
    play(organizer, 1)
    play(organizer, 2)
    assert organizer.patch("", {"stages": [SWISS, KNOCKOUT]}).refusal == (409, "wrong_state")
    organizer.patch("", {"stages": [RANDOM, {**KNOCKOUT, "teams": 4}]}).ok()
    assert (len(organizer.get("/rounds")["rounds"]), len(games(organizer, 3))) == (3, 2)
    organizer.patch("", {"stages": [RANDOM, {**KNOCKOUT, "teams": 2, "rules": {"target": 200}}]}).ok()
    assert (len(games(organizer, 3)), organizer.post("/rounds/3/start")["rules"]["target"]) == (1, 200)
    longer = [{**RANDOM, "rounds": 3}, {**KNOCKOUT, "teams": 2}]
    assert organizer.patch("", {"stages": longer}).refusal == (409, "wrong_state")
    organizer.patch("", {"stages": organizer.get()["stages"]}).ok()


@pytest.mark.parametrize(
    ("teams", "stages", "words"),
    [
        (66, [ROBIN], "65 rounds"),
        (70, [RANDOM, ROBIN], "71 rounds"),
        (400, [{"draw": "swiss", "rounds": 50}, {**KNOCKOUT, "teams": 8}], "10,007 games"),
    ],
)
def test_a_field_too_large_for_any_stage_is_refused_at_the_first_draw(hall, teams, stages, words):
    refused = hall.tournament(teams, stages=stages).post("/draw")
    assert (refused.status, words in refused["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("stages", "field"),
    [
        ([{**ROBIN, "rounds": 3}], "stages[0].rounds"),
        ([{**SWISS, "rematches": True}], "stages[0].rematches"),
        ([{**KNOCKOUT, "teams": 8}], "stages[0].teams"),
        ([RANDOM, {**SWISS, "teams": 4}, SWISS, {**KNOCKOUT, "teams": 8}], "stages[3].teams"),
        ([KNOCKOUT, RANDOM], "stages[1].draw"),
        ([{**RANDOM, "rounds": 62}, {**KNOCKOUT, "teams": 8}], "stages[1].teams"),
        ([{**KNOCKOUT, "rules": {"tie": "stands"}}], "stages[0].rules.tie"),
        ([{**RANDOM, "rules": {"target": None, "seconds": None}}], "stages[0].rules.target"),
        ([{"draw": ["swiss"]}], "stages[0].draw"),
    ],
)
def test_stages_that_contradict_each_other_are_refused_by_field(hall, stages, field):
    refused = hall.admin.post("/v1/tournaments", {"name": "Spring Open", "stages": stages})
    assert (refused.status, refused["errors"][0]["field"]) == (422, field)


@pytest.mark.parametrize(("teams", "late_games"), [(8, 0), (7, 6)])
def test_a_late_team_in_a_round_robin_plays_only_those_who_would_rest(hall, teams, late_games):
    organizer, late = hall.started(teams, stages=[ROBIN]), teams + 1
    play(organizer, 1)
    before = {round: games(organizer, round) for round in range(2, 8)}
    organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    for round, scheduled in before.items():
        assert scheduled.items() <= games(organizer, round).items()
        assert byes(organizer, round) == []
    assert sum(late in game for round in before for game in meetings(organizer, round)) == late_games
    warnings = organizer.post("/draw").ok()["warnings"]
    assert [(each["code"], "Late" in str(each)) for each in warnings] == (teams - late_games) * [
        ("never_meet", True)
    ]


def test_a_withdrawal_from_an_odd_round_robin_moves_no_other_game(hall):
    organizer = hall.started(7, stages=[ROBIN])
    before = {round: games(organizer, round) for round in range(2, 8)}
    withdraw(organizer, 1)
    for round, scheduled in before.items():
        assert games(organizer, round) == {table: game for table, game in scheduled.items() if 1 not in game}
        assert len(byes(organizer, round)) == 6 - 2 * len(games(organizer, round))


def test_a_paper_result_is_not_warned_of_as_a_game_without_hands(hall):
    organizer = hall.started(4, stages=[RANDOM])
    result(organizer, 1, 1, 200, 100)
    [warning] = organizer.post("/rounds/1/close", {"force": True}).ok()["warnings"]
    assert (warning["code"], "Table 2" in str(warning)) == ("game_without_hands", True)
