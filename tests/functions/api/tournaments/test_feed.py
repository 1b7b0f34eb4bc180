from tests.core.notation import sheet, written


def test_events_are_cloud_events_that_keep_their_ids(hall, organizer):
    hall.wait(1200)
    events = organizer.events()
    (expired,) = (event for event in events if event["type"] == "spadeboard.round.expired")
    assert (expired["specversion"], expired["source"]) == ("1.0", f"/v1/tournaments/{organizer.id}")
    version = organizer.get("/rounds/1")["version"]
    assert (
        expired["data"].items() >= {"round": 1, "version": version, "ends_at": "2027-03-06T18:20:00Z"}.items()
    )
    assert len({event["id"] for event in events}) == len(events)
    assert organizer.events() == events


def test_each_step_of_a_round_is_announced_with_a_higher_version(organizer):
    for verb, body in [
        ("pause", None),
        ("resume", None),
        ("extend", {"seconds": 60}),
        ("close", {"force": True}),
    ]:
        organizer.post(f"/rounds/1/{verb}", body).ok()
    steps = {
        event["data"]["version"]: event["type"].removeprefix("spadeboard.round.")
        for event in organizer.events()
        if ".round." in event["type"] and event["data"]["round"] == 1
    }
    assert [steps[version] for version in sorted(steps)] == [
        "drawn",
        "started",
        "paused",
        "resumed",
        "extended",
        "closed",
    ]
    assert len(organizer.events("teams.changed")) == 1


def test_a_games_events_carry_its_scores(organizer, tablet):
    *_, game = (tablet.post("/hands", hand) for hand in sheet(*["13/13 2/0"] * 3))
    assert sorted(event["data"]["ns"]["score"] for event in organizer.events("hand.recorded")) == [
        130,
        260,
        390,
    ]
    (finished,) = organizer.events("game.finished")
    assert finished["data"].items() >= {
        "round": 1, "table": 1, "version": game["version"], "status": "final", "winner": "ns",
        "ns": {"team": game["ns"]["team"], "score": 390}, "ew": {"team": game["ew"]["team"], "score": -60},
    }.items()  # fmt: skip


def test_latest_starts_at_the_end_and_the_cursor_stays_until_there_is_news(organizer, tablet):
    latest = organizer.public.get("/events?after=latest")
    since = f"/events?after={latest['cursor']}"
    assert latest["events"] == []
    assert organizer.public.get(since).json == {"events": [], "cursor": latest["cursor"], "more": False}
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    assert [event["type"] for event in organizer.public.get(since)["events"]] == ["spadeboard.hand.recorded"]


def test_following_the_cursor_gives_every_event_once(hall):
    organizer = hall.started(1200)
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert organizer.public.get("/events")["more"]
    assert sorted(event["data"]["table"] for event in organizer.events("game.finished")) == list(
        range(1, 601)
    )


def test_an_unknown_cursor_is_refused(organizer):
    assert organizer.public.get("/events?after=nonsense").refusal == (422, "invalid_cursor")
