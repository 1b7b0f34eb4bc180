"""What the queue says of who is next, and when."""

from datetime import datetime

from functions.api.views import queue as views
from tests.support.calling import FIRST, ONE_HAND, SECOND, paired, play
from tests.support.hall import START
from tests.support.interleaving import Tap, elsewhere


def minutes(time):
    return (datetime.fromisoformat(time) - START).total_seconds() / 60


def test_a_game_is_expected_when_a_table_and_both_of_its_teams_should_be_free(hall):
    # Two minutes to sit down, twenty of play and one to turn the table.
    queue = paired(hall, FIRST, SECOND).queue()
    assert [(game["round"], game["table"], minutes(game["expected_at"])) for game in queue["waiting"]] == [
        (1, 3, 23),
        (2, 1, 23),
        (2, 2, 46),
        (2, 3, 46),
    ]
    assert minutes(queue["expected_finish"]) == 69


def test_the_times_follow_the_pace_of_the_games_played(hall):
    organizer = paired(hall, FIRST, tables=1)
    hall.wait(8 * 60)
    organizer.rule_result(1, 1)
    # The guess of 23 minutes counts as two games, so the pace is now 18.
    assert minutes(organizer.queue()["expected_finish"]) == 8 + 2 * 18


def test_rounds_that_are_not_drawn_count_towards_the_finish(hall):
    queue = hall.called(6, stage={"draw": "swiss", "rounds": 3}).queue()
    assert (len(queue["waiting"]), minutes(queue["expected_finish"])) == (1, 6 * 23)


def test_before_the_start_the_queue_shows_the_draw(hall):
    organizer = hall.tournament(4, stages=[{"draw": "round_robin", "tables": 1}])
    organizer.post("/draw").ok()
    queue = organizer.queue()
    assert (queue["state"], queue["playing"], queue["waiting_count"]) == ("not_started", [], 6)


def test_the_public_sees_what_an_official_does_even_before_the_relay_has_a_call(hall):
    organizer = paired(hall, FIRST, SECOND, **ONE_HAND)
    play(organizer, 1)
    queue = organizer.public.get("/queue").json
    assert (queue["playing"][0]["status"], minutes(queue["playing"][0]["frees_at"])) == ("final", 1)
    assert queue == organizer.get("/queue").json
    organizer.rule_result(1, 2)
    assert organizer.using(None).get("/queue").json == organizer.get("/queue").json


def test_a_public_poll_is_one_read_and_reads_no_game(hall):
    organizer = paired(hall, FIRST, SECOND)
    hall.settle()
    public = elsewhere(organizer, tap := Tap(hall.store)).using(None)
    first = public.get("/queue")
    tap.calls.clear()
    assert public.get("/queue", headers={"If-None-Match": first.headers["ETag"]}).status == 304
    hall.wait(30)
    public.get("/queue").ok()
    assert tap.kinds == ["read", "read"]


def test_a_long_queue_is_cut_short_but_shows_the_games_that_need_a_ruling(hall, monkeypatch):
    monkeypatch.setattr(views, "MOST_LISTED", 1)
    organizer = paired(hall, FIRST, SECOND)
    organizer.game(2, 3).put("/place", {"at_table": None, "held": True}).ok()
    assert (organizer.waiting(), organizer.queue()["waiting_count"]) == ([(1, 3), (2, 3)], 4)


def test_a_knockout_that_waits_for_a_ruling_does_not_ask_for_a_round_to_be_paired(hall):
    organizer = hall.called(2, stage={"draw": "double_elimination", "buy_back": True})
    ruling = organizer.rule_result(1, 1)["ruling"]["id"]
    organizer.game(1, 1).delete(f"/rulings/{ruling}").ok()
    assert [warning["code"] for warning in organizer.queue()["warnings"]] == ["level_game"]
