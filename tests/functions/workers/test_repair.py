"""Stream records and timers that are lost for good."""

from datetime import timedelta

from tests.support.hall import hand


def lose_the_stream(hall):
    hall.store.forget_changes(through=hall.store.changes(10_000)[-1][0])


def lose_the_timers(hall):
    for timer in hall.timers.due(hall.now + timedelta(days=2)):
        hall.timers.done(timer)


def test_a_repair_brings_lost_games_into_the_standings_and_the_feed_once(hall):
    organizer = hall.started(rules={"target": 70})
    organizer.game().post("/hands", hand(1, (7, 7), (6, 6))).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.post("/rounds/2/start").ok()
    organizer.game(2).post("/hands", hand(1, (6, 7), (6, 6))).ok()
    lose_the_stream(hall)
    assert organizer.public.get("/standings").json != organizer.get("/standings").json

    for _ in range(2):
        organizer.post("/repair").ok()
        assert organizer.public.get("/standings").json == organizer.get("/standings").json
        assert [event["data"]["round"] for event in organizer.events("hand.recorded")] == [1, 2]
    assert hall.bus.events == organizer.events()


def test_a_repair_arms_lost_timers_again(hall):
    organizer = hall.started()
    hall.settle()
    lose_the_timers(hall)
    organizer.post("/repair").ok()
    hall.settle()
    hall.wait(1200)
    assert len(organizer.events("round.expired")) == 1


def test_a_repair_announces_a_deadline_that_passed_with_its_timer_lost(hall):
    organizer = hall.started()
    hall.settle()
    lose_the_timers(hall)
    hall.wait(1300)
    assert organizer.events("round.expired") == []
    organizer.post("/repair").ok()
    assert [event["time"] for event in organizer.events("round.expired")] == ["2027-03-06T18:20:00Z"]
