import pytest

from tests.core.notation import written


def ending(game):
    return game["status"], game["ended_by"], game["winner"]


def test_the_clock_alone_never_makes_a_game_final(hall, organizer, tablet):
    hall.wait(1199.999)
    assert tablet.get()["status"] == "playing"
    hall.wait(0.001)
    assert tablet.get()["status"] == "time_up"
    hall.wait(3600)
    assert organizer.events("game.finished") == []
    assert ending(tablet.get()) == ("time_up", None, None)


def test_the_hand_being_played_counts_and_ends_the_game(hall, tablet):
    tablet.post("/hands", written(1, "7/7 6/6"))
    hall.wait(1200)
    assert ending(tablet.post("/hands", written(2, "4/4 9/9"))) == ("final", "time", "ew")
    assert tablet.post("/hands", written(3, "7/7 6/6")).refusal == (409, "game_over")


def test_every_hand_played_in_time_is_taken_from_a_tablet_that_was_offline(hall, tablet):
    hall.wait(1500)
    times = ["18:05:00Z", "13:19:59-05:00", "18:20:00Z"]
    hands = [written(n, "7/7 6/6", played_at=f"2027-03-06T{time}") for n, time in enumerate(times, 1)]
    assert [tablet.post("/hands", hand)["status"] for hand in hands] == ["time_up", "time_up", "final"]
    assert tablet.get()["hands"][1]["played_at"] == "2027-03-06T18:19:59Z"


def test_a_time_in_the_future_is_taken_as_now(tablet):
    game = tablet.post("/hands", written(1, "7/7 6/6", played_at="2027-03-06T19:00:00Z"))
    assert (game["status"], game["hands"][0]["played_at"]) == ("playing", "2027-03-06T18:00:00Z")


def test_a_table_may_finish_only_once_time_is_up(hall, tablet):
    assert tablet.post("/finish").refusal == (409, "time_not_up")
    hall.wait(1200)
    finished = tablet.post("/finish")
    assert (finished.status, *ending(finished)) == (200, "final", "time", None)
    assert (finished["ns"]["bonus"], finished["ew"]["bonus"]) == (0, 0)
    assert tablet.post("/finish").json == finished.json


def test_the_organizer_may_finish_a_game_at_any_time(organizer, tablet):
    tablet.post("/hands", written(1, "7/7 6/6"))
    assert ending(organizer.game().post("/finish")) == ("final", "organizer", "ns")


def test_hands_are_taken_during_a_pause(hall, organizer, tablet):
    organizer.post("/rounds/1/pause").ok()
    hall.wait(5000)
    assert tablet.post("/hands", written(1, "7/7 6/6")).ok()["status"] == "playing"


@pytest.mark.parametrize(("table", "status"), [(1, "final"), (2, "playing")])
def test_more_time_revives_only_the_games_not_yet_final(hall, organizer, tablet, table, status):
    hall.wait(1230)
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    organizer.post("/rounds/1/extend", {"seconds": 300}).ok()
    assert organizer.game(table=table).get()["status"] == status


def test_cutting_the_clock_short_does_not_put_an_accepted_hand_after_the_buzzer(hall, organizer, tablet):
    hall.wait(600)
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    organizer.post("/rounds/1/extend", {"seconds": -1000}).ok()
    assert tablet.get()["status"] == "time_up"
