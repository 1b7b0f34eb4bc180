"""Calling the director, confirming a score, and what else the screens ask of the server."""

import pytest

from tests.support.hall import hand


def test_a_call_shows_in_the_round_until_it_is_cleared(organizer, tablet):
    for _ in range(2):
        assert tablet.post("/call")["called_at"] == "2027-03-06T18:00:00Z"
    assert organizer.public.get("/rounds/1")["games"][0]["called_at"] == "2027-03-06T18:00:00Z"
    assert organizer.game().delete("/call")["called_at"] is None
    assert len(organizer.events("game.director_called")) == len(organizer.events("game.call_cleared")) == 1


def test_each_side_confirms_a_final_score_and_a_correction_undoes_that(hall):
    organizer = hall.started(rules={"target": 60})
    tablet = organizer.tablet()
    assert tablet.post("/confirm", {"side": "ns"}).refusal == (409, "wrong_state")
    tablet.post("/hands", hand(1, (7, 7), (6, 6))).ok()
    assert [tablet.post("/confirm", {"side": side})["confirmed"] for side in ("ew", "ew", "ns")] == [
        ["ew"],
        ["ew"],
        ["ns", "ew"],
    ]
    assert [event["data"]["side"] for event in organizer.events("game.confirmed")] == ["ew", "ns"]
    assert organizer.events("game.corrected") == []
    assert organizer.game().put("/hands/1", hand(1, (7, 8), (6, 5), reason="Miscounted"))["confirmed"] == []


def test_a_side_cannot_confirm_a_score_that_it_has_not_seen(hall):
    organizer = hall.started(rules={"target": 60})
    seen = organizer.tablet().post("/hands", hand(1, (7, 7), (6, 6))).headers["ETag"]
    organizer.game().put("/hands/1", hand(1, (7, 8), (6, 5), reason="Miscounted")).ok()
    assert organizer.tablet().post("/confirm", {"side": "ew"}, headers={"If-Match": seen}).status == 412


def test_a_volunteer_learns_their_role(organizer):
    token = organizer.post("/staff", {"name": "Odile", "role": "monitor"})["token"]
    assert organizer.using(token).get("/me").json == {"role": "monitor", "name": "Odile"}


@pytest.mark.parametrize(
    "page", ["/", "/table", "/organizer", "/print", "/docs", "/scoreboard", "/season", "/overlay"]
)
def test_pages_load_nothing_from_elsewhere_and_only_those_with_no_token_can_be_framed(hall, page):
    policy = hall.anyone.get(page).ok().headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self' 'sha256-")
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" in policy) == (page not in ("/scoreboard", "/season", "/overlay"))


@pytest.mark.parametrize("path", ["/assets/../../files.py", "/assets/%2e%2e/table.html", "/assets/shared"])
def test_no_address_leads_outside_the_pages(hall, path):
    assert hall.anyone.get(path).refusal == (404, "not_found")
