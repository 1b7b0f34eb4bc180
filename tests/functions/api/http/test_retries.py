"""Idempotency-Key."""

import pytest

from tests.core.notation import written

PENALTY = {"kind": "penalty", "side": "ns", "reason": "A wink"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/teams", {"teams": [{"name": "Late Shift"}]}),
        ("/teams/1/rulings", {"kind": "disqualify", "reason": "Threw the cards"}),
        ("/draw", {}),
        ("/rounds/1/extend", {"seconds": 86_400}),
        ("/tables/1/token", {}),
        ("/rounds/1/games/1/hands", written(1, "7/7 6/6")),
        ("/rounds/1/games/1/rulings", PENALTY),
    ],
)
def test_the_same_key_and_body_change_nothing(organizer, path, body):
    first, events = organizer.post(path, body, key="k").ok(), organizer.events()
    again = organizer.post(path, body, key="k")
    assert (again.status, again.json | {"warnings": []}) == (200, first.json | {"warnings": []})
    assert organizer.events() == events


def test_a_tournament_is_made_once_and_its_key_lasts_a_day(hall):
    first = hall.admin.post("/v1/tournaments", {"name": "Spring Open"}, key="k")
    hall.wait(86_399)
    hall.settle()
    again = hall.admin.post("/v1/tournaments", {"name": "Spring Open"}, key="k")
    assert (first.status, again.status, again.json) == (201, 200, first.json)
    assert hall.admin.post("/v1/tournaments", {"name": "Other"}, key="k").refusal == (422, "key_reused")


def test_a_replay_gives_the_resource_as_it_is_now(organizer):
    organizer.post("/rounds/1/pause", key="k").ok()
    organizer.post("/rounds/1/resume").ok()
    assert organizer.post("/rounds/1/pause", key="k")["status"] == "running"


def test_the_key_of_a_write_that_changed_nothing_is_remembered_too(organizer):
    organizer.post("/rounds/1/resume", key="k").ok()
    organizer.post("/rounds/1/pause").ok()
    assert organizer.post("/rounds/1/resume", key="k")["status"] == "paused"


def test_the_same_key_with_another_body_is_refused(tablet):
    tablet.post("/hands", written(1, "7/7 6/6"), key="k").ok()
    assert tablet.post("/hands", written(2, "7/7 6/6"), key="k").refusal == (422, "key_reused")


def test_a_key_belongs_to_its_path(organizer):
    assert [organizer.game(table=n).post("/rulings", PENALTY, key="k").status for n in (1, 2)] == [201, 201]


def test_a_refused_write_does_not_use_up_its_key(tablet):
    assert tablet.post("/hands", written(1, "7/7 7/7"), key="k").status == 422
    assert tablet.post("/hands", written(1, "7/7 6/6"), key="k").status == 201
