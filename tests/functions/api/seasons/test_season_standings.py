import csv
from io import StringIO

import pytest

from tests.support.league import League, play

PLACES = {"by": "places", "places": [10, 7, 4]}


def test_by_wins_a_night_gives_its_wins(hall):
    league = League.made(hall, 4, {"by": "wins"})
    league.played({1: 300, 2: 200, 3: 100, 4: 150})
    league.played({1: 300, 4: 200})
    assert league.column("points") == {1: 2, 4: 1, 2: 0, 3: 0}
    assert league.column("rank") == {1: 1, 4: 2, 2: 3, 3: 3}


def test_those_who_share_a_rank_earn_the_mean_of_its_places_and_an_unlisted_place_earns_nothing(hall):
    league = League.made(hall, 6, PLACES)
    league.played({1: 300, 2: 100, 3: 300, 4: 100, 5: 50, 6: 40})
    assert league.column("points") == {1: 8.5, 3: 8.5, 2: 2, 4: 2, 5: 0, 6: 0}


def test_thirds_add_up_exactly(hall):
    league = League.made(hall, 6, {"by": "places", "places": [1]})
    for _ in range(3):
        league.played({1: 300, 2: 100, 3: 300, 4: 100, 5: 300, 6: 100})
    league.played({2: 300, 4: 100})
    assert league.column("rank") == {1: 1, 2: 1, 3: 1, 5: 1, 4: 5, 6: 5}


def test_neither_one_who_never_came_nor_one_disqualified_takes_a_place(hall):
    league = League.made(hall, 5, PLACES)
    night = league.night([1, 2, 3, 4, 5])
    night.patch("/teams/5", {"absent": True}).ok()
    play(night, {1: 300, 2: -20, 3: 200, 4: -60})
    night.post("/teams/1/rulings", {"kind": "disqualify", "reason": "Signalling"}).ok()
    assert league.column("nights") == {3: [10], 2: [7], 4: [4], 1: [0], 5: [None]}


def test_only_the_best_nights_count_and_new_scoring_applies_to_all(hall):
    league = League.made(hall, 3, {"best": 2})
    for scores in ({1: 100, 2: -50}, {1: 300, 3: 200}, {1: 100, 3: 250}):
        league.played(scores)
    assert league.column("points") == {3: 450, 1: 400, 2: -50}
    assert league.column("counted")[1] == [True, True, False]
    assert league.patch("", {"scoring": PLACES}).ok()["scoring"] == PLACES | {"best": 2}
    league.patch("", {"scoring": {"best": None}}).ok()
    assert league.column("points") == {1: 27, 3: 17, 2: 7}


@pytest.mark.parametrize("scoring", [{"by": "places"}, {"places": [3, 2, 1]}, {"best": 0}, {"by": "luck"}])
def test_scoring_that_cannot_work_is_refused(hall, scoring):
    reply = hall.admin.post("/v1/seasons", {"name": "Winter", "scoring": scoring})
    assert (reply.status, reply["errors"][0]["field"].partition(".")[0]) == (422, "scoring")


def test_a_tie_at_the_top_is_refused_until_the_members_are_given(hall):
    league = League.made(hall, 4)
    league.played({1: 200, 2: 100, 3: 200, 4: 300})
    tie = league.post("/nights", {"name": "Final", "top": 2})
    assert (tie.refusal, tie["places"]) == ((409, "tie_at_top"), 1)
    assert [[member["id"] for member in tie[group]] for group in ("above", "level")] == [[4], [1, 3]]
    final = league.night([3, 4], top=2)
    assert [(team["member"], team["seed"]) for team in final.get("/teams")["teams"]] == [(4, 1), (3, 2)]
    assert [night["counts"] for night in league.get()["nights"]] == [True, False]


def test_the_csv_has_the_same_rows_and_keeps_text_as_text(hall):
    league = League.made(hall, 2, {"best": 1})
    league.patch("/members/1", {"name": "=SUM(A1)"}).ok()
    league.played({1: 300, 2: -20}, name="+Opening, night")
    league.played({1: 100, 2: -40})
    text = league.using(None).get("/standings?format=csv").ok().content.decode("utf-8-sig")
    assert list(csv.reader(StringIO(text))) == [
        ["rank", "member_id", "member", "points", "'+Opening, night", "Week 2", "dropped"],
        ["1", "1", "'=SUM(A1)", "300", "300", "100", "night 2"],
        ["2", "2", "Member 2", "-20", "-20", "-40", "night 2"],
    ]


def test_in_a_season_of_individuals_each_person_earns_their_own_night(hall):
    league = League.made(hall, 4, entry="individual", stages=[{"draw": "rotating", "rounds": 1}])
    night = league.night()
    assert night.post("/teams", {"teams": [{"name": "Eve"}]}).ok()["teams"][0]["member"] == 5
    night.post("/draw", {"seed": "winter"}).ok()
    round = night.post("/rounds/1/start").ok()
    night.rule_result(1, 1, 300, 100)
    night.post("/rounds/1/close").ok()
    [game], [sitting_out] = round["games"], round["byes"]
    earned = {
        each["id"]: score for side, score in (("ns", 300), ("ew", 100)) for each in game[side]["members"]
    }
    assert league.column("points") == earned | {sitting_out["id"]: 200}


@pytest.mark.parametrize(
    ("by", "earned"), [("points", {1: 400, 2: 200, 3: 400, 4: 50}), ("wins", {1: 1, 2: 0, 3: 2, 4: 0})]
)
def test_a_final_that_starts_from_nothing_takes_nothing_from_the_finalists_night(hall, by, earned):
    stages = [{"draw": "manual", "rounds": 1}, {"draw": "manual", "rounds": 1, "teams": 2, "carry": False}]
    league = League.made(hall, 4, {"by": by}, stages=stages)
    night = league.played({1: 300, 2: 200, 3: 250, 4: 50})
    play(night, {1: 100, 3: 150}, round=2)
    assert league.column("points") == earned


def test_a_play_off_of_people_needs_enough_for_a_game(hall):
    league = League.made(hall, 4, entry="individual")
    refused = league.post("/nights", {"name": "Final", "top": 3, "members": [1, 2, 3]})
    assert (refused["detail"], league.get()["nights"]) == ("top: A game needs 4 players.", [])
