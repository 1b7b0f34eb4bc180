import pytest


def extend(organizer, seconds):
    return organizer.post("/rounds/1/extend", {"seconds": seconds}).ok()


def times(organizer, type):
    return [event["time"][11:19] for event in organizer.events(type)]


def test_the_warning_and_the_buzzer_each_come_once_unprompted_and_never_early(hall, organizer):
    heard = []
    for seconds in (1079.999, 0.001, 119.999, 0.001, 600):
        hall.wait(seconds)
        hall.settle()
        heard.append(len(hall.bus.events))
    assert [count - heard[0] for count in heard] == [0, 1, 1, 2, 2]
    assert (times(organizer, "round.warning"), times(organizer, "round.expired")) == (
        ["18:18:00"],
        ["18:20:00"],
    )


def test_a_timer_so_late_that_the_buzzer_has_gone_still_gives_the_warning(hall, organizer):
    hall.wait(1300)
    assert [event["time"][11:19] for event in organizer.events("round.warning", "round.expired")] == [
        "18:18:00",
        "18:20:00",
    ]


def test_a_round_is_expired_whether_or_not_a_timer_has_fired(hall, organizer):
    hall.wait(1200)
    assert organizer.get("/rounds/1")["status"] == "expired"


def test_a_pause_keeps_the_time_that_was_left(hall, organizer):
    hall.wait(200)
    paused = organizer.post("/rounds/1/pause")
    assert (paused["status"], paused["ends_at"], paused["paused_seconds_left"]) == ("paused", None, 1000)
    assert extend(organizer, 200)["paused_seconds_left"] == 1200
    hall.wait(3400)
    resumed = organizer.post("/rounds/1/resume")
    assert (resumed["ends_at"], resumed["paused_seconds_left"]) == ("2027-03-06T19:20:00Z", None)
    hall.wait(1200)
    assert times(organizer, "round.expired") == ["19:20:00"]


@pytest.mark.parametrize(
    ("verb", "body", "expiries"),
    [
        ("extend", {"seconds": 300}, ["18:25:00"]),
        ("extend", {"seconds": -300}, ["18:15:00"]),
        ("pause", None, []),
        ("close", {"force": True}, []),
    ],
)
def test_a_deadline_that_was_moved_paused_or_closed_gives_no_event(hall, organizer, verb, body, expiries):
    hall.settle()
    hall.wait(60)
    organizer.post(f"/rounds/1/{verb}", body).ok()
    for _ in range(30):
        hall.wait(60)
        hall.settle()
    assert times(organizer, "round.expired") == expiries


def test_a_deadline_moved_away_and_back_gives_one_event(hall, organizer):
    for seconds in (60, -60):
        extend(organizer, seconds)
        hall.settle()
    hall.wait(2000)
    assert times(organizer, "round.expired") == ["18:20:00"]


@pytest.mark.parametrize("timer_first", [True, False])
def test_an_extension_after_the_buzzer_runs_from_now_and_each_deadline_is_announced(
    hall, organizer, timer_first
):
    hall.settle()
    hall.wait(1260)
    if timer_first:
        hall.settle()
    revived = extend(organizer, 300)
    assert (revived["status"], revived["ends_at"]) == ("running", "2027-03-06T18:26:00Z")
    assert times(organizer, "round.expired") == ["18:20:00"]
    hall.wait(300)
    assert times(organizer, "round.expired") == ["18:20:00", "18:26:00"]


def test_a_close_that_beats_the_timer_does_not_swallow_the_buzzer(hall, organizer):
    hall.wait(1201)
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert times(organizer, "round.expired") == ["18:20:00"]


def test_an_untimed_round_never_expires(hall):
    organizer = hall.started(rules={"seconds": None})
    hall.wait(100_000)
    assert organizer.events("round.warning", "round.expired") == []
    assert (organizer.get("/rounds/1")["status"], organizer.get("/rounds/1")["ends_at"]) == ("running", None)
