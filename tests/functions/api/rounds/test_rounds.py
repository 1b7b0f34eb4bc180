import pytest

from tests.core.notation import written

FORCE = {"force": True}


def test_a_draw_gives_every_team_five_different_opponents(hall):
    organizer = hall.tournament()
    drawn = organizer.post("/draw", {"seed": "k7f2"})
    assert (drawn.status, drawn["seed"], drawn["warnings"]) == (200, "k7f2", [])
    assert [(each["number"], each["status"], each["ends_at"]) for each in drawn["rounds"]] == [
        (number, "drawn", None) for number in range(1, 6)
    ]
    assert organizer.public.get("/rounds")["rounds"] == drawn["rounds"]
    assert sorted(game["opponent"]["id"] for game in organizer.get("/teams/1")["schedule"]) == [2, 3, 4, 5, 6]


def test_a_seed_that_was_made_up_gives_the_same_draw_again(hall):
    drawn = hall.tournament(12).post("/draw")
    assert hall.tournament(12).post("/draw", {"seed": drawn["seed"]})["rounds"] == drawn["rounds"]


def test_a_new_draw_leaves_started_rounds_alone(organizer):
    before = organizer.get("/rounds/1").json
    organizer.post("/draw", {"seed": "autumn"}).ok()
    assert organizer.get("/rounds/1").json == before
    assert organizer.get("/rounds/2")["seed"] == "autumn"


@pytest.mark.parametrize("path", ["/draw", "/rounds/1/start"])
def test_too_small_a_field_is_refused_with_the_ways_out(hall, path):
    organizer = hall.tournament(4)
    refused = organizer.post(path)
    assert refused.refusal == (422, "too_few_teams")
    assert all(way in refused["detail"] for way in ("more teams", "rounds", "rematches"))
    assert (refused["most_rounds"], refused["may_allow_rematches"]) == (3, True)
    organizer.patch("", {"stages": [{"draw": "random", "rounds": 5, "rematches": True}]}).ok()
    assert organizer.post(path).status == 200


def test_starting_draws_the_round_and_sets_twenty_minutes_on_the_clock(hall):
    organizer = hall.tournament()
    round = organizer.post("/rounds/1/start")
    assert (round.status, round["status"], round["rules"]["target"]) == (200, "running", 350)
    assert (round["started_at"], round["ends_at"]) == ("2027-03-06T18:00:00Z", "2027-03-06T18:20:00Z")
    assert (organizer.get()["status"], organizer.get()["current_round"]) == ("running", 1)


@pytest.mark.parametrize(
    ("verb", "body"), [("start", None), ("pause", None), ("resume", None), ("close", FORCE)]
)
def test_asking_for_what_is_already_so_changes_nothing(hall, organizer, verb, body):
    first, events = organizer.post(f"/rounds/1/{verb}", body).ok(), organizer.events()
    hall.wait(60)
    again = organizer.post(f"/rounds/1/{verb}", body)
    assert (again.status, again.json | {"warnings": []}) == (200, first.json | {"warnings": []})
    assert organizer.events() == events


@pytest.mark.parametrize("path", ["/3/start", "/2/pause", "/2/resume", "/2/close"])
def test_rounds_are_played_in_order(organizer, path):
    assert organizer.post(f"/rounds{path}").refusal == (409, "wrong_state")


@pytest.mark.parametrize("path", ["/rounds/1/close", "/rounds/2/start"])
def test_a_round_waits_for_its_unfinished_games(organizer, path):
    organizer.game(table=2).post("/finish").ok()
    refused = organizer.post(path)
    assert (*refused.refusal, refused["tables"]) == (409, "games_unfinished", [1, 3])
    organizer.game(table=1).post("/hands", written(1, "7/7 6/6")).ok()
    for table in (1, 3):
        organizer.game(table=table).post("/finish").ok()
    organizer.post(path).ok()
    assert organizer.get("/rounds/1")["status"] == "closed"


@pytest.mark.parametrize(("seconds", "ended_by"), [(1199, "organizer"), (1200, "time")])
def test_a_forced_close_ends_every_game_as_it_stands(hall, organizer, tablet, seconds, ended_by):
    playing = tablet.post("/hands", written(1, "7/7 6/6"))
    hall.wait(seconds)
    round = organizer.post("/rounds/1/close", FORCE)
    assert [(game["status"], game["winner"]) for game in round["games"]] == [
        ("final", "ns"),
        ("final", None),
        ("final", None),
    ]
    assert len(round["warnings"]) == 2
    assert tablet.get()["ended_by"] == ended_by
    finished = {event["data"]["table"]: event["data"] for event in organizer.events("game.finished")}
    assert sorted(finished) == [1, 2, 3]
    assert finished[1]["version"] == tablet.get()["version"] > playing["version"]


def test_a_break_follows_a_round(organizer):
    round = organizer.post("/rounds/1/close", FORCE | {"break_seconds": 300})
    assert round["break_ends_at"] == "2027-03-06T18:05:00Z"
