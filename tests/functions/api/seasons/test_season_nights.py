from base64 import b85encode
from random import Random

import pytest

from core.limits import MAX_MEMBERS, MAX_NIGHTS
from functions.storage import keys
from tests.core.notation import written
from tests.support.damage import damage
from tests.support.interleaving import Tap, elsewhere
from tests.support.league import League, play

SCORES = {1: 300, 2: 200, 3: 250, 4: 100}


@pytest.fixture
def league(hall):
    return League.made(hall, 5)


def links(night):
    return {team["name"]: team["member"] for team in night.get("/teams")["teams"]}


def test_a_night_is_a_tournament_of_those_who_came_with_the_seasons_settings(hall):
    league = League.made(hall, 5, preset="classic", rules={"target": 400})
    night = league.night([5, 2], rules={"seconds": 600})
    shown = night.get()
    assert shown["season"] == {"id": league.id, "name": "Winter League"}
    assert (shown["rules"]["target"], shown["rules"]["seconds"]) == (400, 600)
    assert links(night) == {"Member 5": 5, "Member 2": 2}
    assert [each["id"] for each in hall.admin.get("/v1/tournaments")["tournaments"]] == [night.id]
    assert [each["id"] for each in hall.admin.get("/v1/seasons")["seasons"]] == [league.id]


def test_a_night_counts_once_it_has_finished_and_with_no_help_from_the_relay(league):
    night = league.night(stages=[{"draw": "manual", "rounds": 2}])
    play(night, SCORES)
    assert league.get()["nights"][0]["status"] == "running"
    assert set(league.column("points").values()) == {0}
    night.post("/finish").ok()
    assert league.column("nights") == {1: [300], 3: [250], 2: [200], 4: [100], 5: [None]}


def test_a_night_that_is_opened_again_stops_counting_until_it_ends(league):
    night = league.night([1, 2], stages=[{"draw": "single_elimination", "best_of": 3}])
    night.post("/draw").ok()
    for round in (1, 2):
        game = night.post(f"/rounds/{round}/start").ok()["games"][0]
        scores = (300, 200) if game["ns"]["team"]["id"] == 1 else (200, 300)
        night.rule_result(round, game["table"], *scores)
        night.post(f"/rounds/{round}/close").ok()
    assert league.column("nights")[1] == [600]
    night.rule_result(2, game["table"], *reversed(scores))
    assert (league.get()["nights"][0]["status"], league.column("nights")[1]) == ("running", [None])


def test_corrections_and_rulings_follow(league):
    night = league.played(SCORES)
    night.rule_result(1, 1, 150, 200)
    night.post("/teams/4/rulings", {"kind": "adjust", "points": 5, "reason": "Set up"}).ok()
    night.post("/teams/3/rulings", {"kind": "disqualify", "reason": "Signalling"}).ok()
    assert league.column("nights") == {1: [150], 2: [200], 3: [0], 4: [105], 5: [None]}


def test_a_deleted_night_leaves_the_season(league):
    first, second = league.played(SCORES), league.played({1: 10, 2: 20})
    first.delete().ok()
    league.hall.settle()
    assert [night["id"] for night in league.get()["nights"]] == [second.id]
    assert league.column("nights")[1] == [10]


def test_the_organizer_can_stop_a_night_from_counting(league):
    night = league.played(SCORES)
    assert not league.patch(f"/nights/{night.id}", {"counts": False}).ok()["nights"][0]["counts"]
    assert league.column("nights")[1] == [None]
    league.patch(f"/nights/{night.id}", {"counts": True}).ok()
    assert league.column("points")[1] == 300
    assert league.patch(f"/nights/{league.hall.tournament(0).id}", {"counts": True}).status == 404


def test_a_damaged_summary_is_made_again(league):
    damage(league.hall.store, keys.night_summary(league.played(SCORES).id))
    assert league.column("points")[1] == 300


def test_a_night_started_twice_is_one_night(league):
    first, again = (league.post("/nights", {"name": "Week 1", "members": [1]}, key="k") for _ in range(2))
    assert (first.status, again.status, again.json) == (201, 200, first.json)
    assert len(league.get()["nights"]) == 1
    assert league.post("/nights", {"name": "Week 2", "members": [1]}, key="k").refusal == (422, "key_reused")


def test_a_walk_in_becomes_a_member_unless_the_name_is_a_members(league):
    night, walk_ins = league.night(), {"teams": [{"name": "Late Trumps"}, {"name": "member  5"}]}
    night.post("/teams?dry_run=true", walk_ins).ok()
    assert len(league.get()["members"]) == 5
    for _ in range(2):
        assert [team["member"] for team in night.post("/teams", walk_ins, key="k").ok()["teams"]] == [6, 5]
    assert [member["name"] for member in league.get()["members"]][4:] == ["Member 5", "Late Trumps"]


@pytest.mark.parametrize(
    ("walk_ins", "members"),
    [
        ({"New": ["bob", "Ann"]}, [1]),
        ({"New": ["Ann", "Bob"], "Newer": ["Ann", "Bob"]}, [1, 6]),
        ({"New": ["Ann", "Bob"], "Aces": []}, [6, 1]),
        ({"New": ["Ann", "Zed"]}, [6]),
        ({"In the night already": ["Cy", "Di"]}, [6]),
        ({"Either of two": ["Ed", "Flo"]}, [6]),
        ({"Half a team": ["Gus"]}, [6]),
    ],
)
def test_a_walk_in_under_another_name_is_known_by_its_two_players(hall, walk_ins, members):
    def listed(teams):
        return [{"name": name, "players": players} for name, players in teams.items()]

    league = League.made(hall, 0)
    teams = {"Aces": ["Ann", "Bob"], "Kings": ["Cy", "Di"], "Queens": ["Ed", "Flo"], "Jacks": ["Ed", "Flo"]}
    league.post("/members", {"members": listed(teams | {"Tens": ["Gus"]})}).ok()
    entered = league.night([2]).post("/teams", {"teams": listed(walk_ins)}).ok()["teams"]
    assert [team["member"] for team in entered] == members


def test_a_member_that_signs_up_without_its_teams_name_keeps_its_points(league):
    league.patch("/members/5", {"players": ["Ann", "Bob"]}).ok()
    league.played({5: 300, 1: 200})
    night = league.night([1])
    night.post("/signups", {"players": ["Bob", "Ann"]}).ok()
    league.hall.wait(5)
    league.hall.settle()
    play(night, {5: 100, 1: 50})
    assert league.column("points") == {5: 400, 1: 250, 2: 0, 3: 0, 4: 0}


def test_a_rename_breaks_no_link(league):
    night = league.night()
    night.patch("/teams/1", {"name": "The Aces"}).ok()
    league.patch("/members/2", {"name": "The Kings"}).ok()
    for name in ("Member 1", "The Kings"):
        assert night.post("/teams", {"teams": [{"name": name}]}).refusal == (409, "duplicate_team")
    assert league.patch("/members/3", {"name": "the kings"}).refusal == (409, "duplicate_team")
    play(night, SCORES)
    named = {row["member"]["name"]: row["points"] for row in league.rows().values()}
    assert (named["Member 1"], named["The Kings"], len(named)) == (300, 200, 5)
    league.patch("", {"name": "Spring League"}).ok()
    night.patch("", {"name": "Opening night"}).ok()
    assert night.get()["season"]["name"] == "Spring League"
    assert league.get()["nights"][0]["name"] == "Opening night"


def test_a_mistyped_walk_in_can_be_given_to_the_right_member(league):
    night = league.night([1])
    night.post("/teams", {"teams": [{"name": "Membre 5"}]}).ok()
    play(night, {1: 300, 6: 200})
    assert league.delete("/members/6").refusal == (409, "wrong_state")
    assert night.patch("/teams/2", {"member": 1}).refusal == (409, "duplicate_team")
    assert night.patch("/teams/2", {"member": 9}).status == 422
    assert league.hall.tournament(2).patch("/teams/2", {"member": 1}).status == 422
    night.patch("/teams/2", {"member": 5}).ok()
    league.delete("/members/6").ok()
    assert league.column("points") == {1: 300, 5: 200, 2: 0, 3: 0, 4: 0}


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({}, "members"),
        ({"members": [1, 9]}, "members[1]"),
        ({"members": [1, 1]}, "members[1]"),
        ({"members": [1], "top": 2}, "members"),
        ({"top": 6}, "top"),
        ({"members": [1], "entry": "individual"}, "entry"),
    ],
)
def test_a_night_that_cannot_be_is_refused_with_the_field(league, given, field):
    assert league.post("/nights", {"name": "Week 1", **given})["errors"][0]["field"] == field
    assert league.get()["nights"] == []


def test_a_season_and_its_nights_keep_one_kind_of_entry(league):
    assert league.night().patch("", {"entry": "individual"}).refusal == (409, "wrong_state")
    assert league.patch("", {"settings": {"entry": "individual"}}).refusal == (409, "wrong_state")


def test_a_full_season_refuses_another_night_and_still_moves(hall, league):
    for number in range(MAX_NIGHTS):
        league.post("/nights", {"name": f"Week {number}", "members": [1]}).ok()
    assert league.post("/nights", {"name": "More", "members": [1]}).refusal == (409, "wrong_state")
    assert (
        len(hall.admin.post("/v1/seasons/import", league.get("/export").content).ok()["nights"]) == MAX_NIGHTS
    )


def test_a_seasons_token_runs_its_own_nights_and_nothing_else(hall, league):
    assert league.night().using(league.token).get("/me")["role"] == "organizer"
    for other in (hall.tournament(0), League.made(hall).night()):
        assert other.using(league.token).patch("", {"name": "Mine"}).refusal == (401, "invalid_token")
    assert hall.anyone.using(league.token).get("/v1/seasons").refusal == (403, "forbidden")


def test_a_replaced_token_stops_at_every_night_and_the_nights_own_go_on(league):
    night, new = league.night(), league.post("/token").ok()["organizer_token"]
    assert [each.using(league.token).get("/me").status for each in (league, night)] == [401, 401]
    assert [each.using(new).get("/me").status for each in (league, night)] == [200, 200]
    assert night.get("/me").status == 200


def test_a_deleted_season_leaves_its_nights_as_ordinary_tournaments(hall, league):
    night = league.played(SCORES)
    league.delete().ok()
    assert (league.get().status, hall.admin.get("/v1/seasons")["seasons"]) == (404, [])
    assert (night.get()["season"], set(links(night).values())) == (None, {None})
    assert night.standings()[1]["points"] == 300
    assert night.using(league.token).get("/me").status == 401


def test_a_hand_in_a_night_is_one_read_and_one_write_even_with_the_seasons_token(league):
    night = league.night(stages=[{"draw": "random", "rounds": 2}])
    night.post("/draw").ok()
    night.post("/rounds/1/start").ok()
    tap = Tap(league.hall.store)
    game = elsewhere(night, tap).game()
    game.get().ok()
    for number, token in enumerate((night.tablet().token, league.token), 1):
        before = len(tap.kinds)
        game.using(token).post("/hands", written(number, "7/7 6/6")).ok()
        assert tap.kinds[before:] == ["read", "write"]


def test_a_full_season_refuses_a_member_and_a_walk_in_alike(hall):
    league = League.made(hall, MAX_MEMBERS)
    night, more = league.night([1]), [{"name": "One more"}]
    for reply in (league.post("/members", {"members": more}), night.post("/teams", {"teams": more})):
        assert (reply.status, "2,048" in reply["detail"]) == (422, True)
    assert links(night) == {"Member 1": 1}


def test_members_too_large_to_store_are_refused(league):
    dice = Random(1)
    members = [
        {"name": dice.randbytes(40).hex(), "players": [b85encode(dice.randbytes(64)).decode() for _ in "ab"]}
        for _ in range(2_040)
    ]
    assert league.post("/members", {"members": members}).refusal == (413, "too_large")
    assert len(league.get()["members"]) == 5
