import pytest

from core.limits import MAX_SIGNUPS_A_MINUTE
from tests.support.door import Door, codes

ANN_AND_BOB = {"players": ["Ann", "Bob"]}


def test_an_accepted_sign_up_is_a_team_within_five_seconds(hall):
    door = Door.opened(hall, fee_cents=2000)
    made = door.form.post("/signups", {**ANN_AND_BOB, "contact": "ann@example.org"})
    assert (made.status, made["status"], made["name"], made["due_cents"]) == (
        201,
        "accepted",
        "Ann & Bob",
        2000,
    )
    assert made["url"].endswith(f"/team#tournament={door.id}&signup={made['id']}&token={made['token']}")
    assert door.later().teams() == {"Ann & Bob": "active"}
    own = door.link(made).get()
    assert (own["team"], own["contact"], own["source"]) == (1, "ann@example.org", "form")
    assert len(door.events("teams.changed")) == 1


def test_those_who_do_not_fit_wait_in_order_and_move_up_when_one_cancels(hall):
    door = Door.opened(hall, teams=1, capacity=3)
    links = door.couples(4)
    assert [link.get()["place_in_line"] for link in links] == [None, None, 1, 2]
    form = door.public.get("/form").json
    assert (form["open"], form["places_left"], form["waiting"]) == (True, 0, 2)
    door.later()
    assert links[0].delete()["status"] == "cancelled"
    assert (links[2].get()["status"], links[3].get()["place_in_line"]) == ("accepted", 1)
    assert list(door.later().teams()) == ["Team 1", "Pair 2", "Pair 3"]


@pytest.mark.parametrize(
    "make_room",
    [
        lambda door: door.terms(capacity=2),
        lambda door: door.delete("/teams/1"),
        lambda door: door.delete("/signups/1"),
        lambda door: door.patch("/signups/1", {"status": "refused"}),
        lambda door: door.post("/teams/1/rulings", {"kind": "withdraw", "reason": "Ill"}),
    ],
)
def test_whatever_makes_room_moves_the_waiting_list_up(hall, make_room):
    door = Door.opened(hall, teams=1, capacity=1)
    first, second = door.couples(2)
    make_room(door).ok()
    assert (first.get()["status"], second.get()["place_in_line"]) == ("accepted", 1)
    assert door.teams()["Pair 1"] == "active"


def test_a_single_takes_half_a_place_and_pays_half_rounded_up(hall):
    door = Door.opened(hall, capacity=1, fee_cents=1001)
    assert door.sign_up("Cy").get()["due_cents"] == 501
    assert door.public.get("/form")["places_left"] == 0.5
    assert door.sign_up("Ann", "Bob").get()["status"] == "waitlisted"
    assert door.sign_up("Di").get()["status"] == "accepted"
    assert door.later().teams() == {}


def test_where_people_enter_alone_each_takes_a_place_and_pays_the_fee(hall):
    door = Door.opened(hall, settings={"entry": "individual"}, capacity=2, fee_cents=500)
    assert door.form.post("/signups", ANN_AND_BOB).refusal == (422, "invalid_request")
    links = [door.sign_up(name) for name in ("Ann", "Bob", "Cy")]
    assert list(door.later().teams()) == ["Ann", "Bob"]
    assert [(link.get()["status"], link.get()["due_cents"]) for link in links[1:]] == [
        ("accepted", 500),
        ("waitlisted", 500),
    ]
    assert door.form.post("/signups", {"players": ["ann"]}).refusal == (409, "already_signed_up")
    assert door.official(links[0]).patch("", {"name": "Ann Lee"})["players"] == ["Ann Lee"]
    assert list(door.teams()) == ["Ann Lee", "Bob"]
    assert door.post("/signups/pairs", {"by_lot": True}).refusal == (409, "wrong_state")


def test_a_form_sent_twice_is_one_entry(hall):
    door = Door.opened(hall)
    first = door.form.post("/signups", ANN_AND_BOB, key="one")
    again = door.later().form.post("/signups", ANN_AND_BOB, key="one")
    assert (again.status, again["token"]) == (200, first["token"])
    assert door.form.post("/signups", {"players": ["Eve"]}, key="one").refusal == (422, "key_reused")
    twin = door.form.post("/signups", {"players": ["BOB", " ann"], "name": "Other"}, key="two")
    assert twin.refusal == (409, "already_signed_up")
    assert first["token"].encode() not in twin.content
    assert len(door.signups()) == 1


def test_whoever_has_cancelled_may_sign_up_again(hall):
    door = Door.opened(hall)
    link = door.sign_up("Ann", "Bob")
    door.later()
    link.delete().ok()
    door.sign_up("Ann", "Bob")
    assert door.later().teams() == {"Ann & Bob": "active"}
    assert door.official(link).patch("", {"status": "accepted"}).refusal == (409, "already_signed_up")


def test_a_name_that_is_taken_is_refused(hall):
    door = Door.opened(hall, teams=1)
    assert door.form.post("/signups", {**ANN_AND_BOB, "name": "team 1"}).refusal == (409, "duplicate_team")


def test_a_name_can_be_refused_before_anyone_else_sees_it(hall):
    door = Door.opened(hall, approve=True, capacity=1)
    rude, fine = door.sign_up("Ann", "Bob", name="Rude"), door.sign_up("Cy", "Di", name="Fine")
    assert door.later().signups() == {"Rude": "pending", "Fine": "pending"}
    assert door.public.get("/form")["places_left"] == 1
    door.official(rude).patch("", {"status": "refused"}).ok()
    assert door.official(fine).patch("", {"status": "accepted"})["team"] == 1
    assert rude.delete()["status"] == "refused"
    assert door.later().teams() == {"Fine": "active"}
    assert "Rude" not in str(door.events()) + door.get("/log").content.decode()


def test_contacts_typed_into_names_are_taken_out(hall):
    door = Door.opened(hall)
    made = door.sign_up("Ann ann@example.org", "Bob", name="Aces 555-010-2233").get()
    assert (made["name"], made["players"]) == ("Aces", ["Ann", "Bob"])
    assert door.form.post("/signups", {"players": ["cy@example.org"]})["errors"][0]["field"] == "players[0]"


@pytest.mark.parametrize(
    "body",
    [
        {"players": []},
        {"players": ["A", "B", "C"]},
        {"players": ["Ann", "ann"]},
        {"players": ["x" * 81]},
        {"players": ["Ann"], "contact": "x" * 201},
        {"players": ["Ann"], "contact": "a\x00b"},
        {"players": ["Ann"], "seed": 1},
    ],
)
def test_a_faulty_form_is_refused(hall, body):
    assert Door.opened(hall).form.post("/signups", body).refusal == (422, "invalid_request")


@pytest.mark.parametrize(
    "more", [{"status": "accepted"}, {"checked_in": True}, {"paid_cents": 0}, {"note": "x"}]
)
def test_the_form_cannot_set_what_officials_do(hall, more):
    assert Door.opened(hall).form.post("/signups", ANN_AND_BOB | more).refusal == (403, "forbidden")


def test_a_closed_form_says_why_and_the_door_still_takes_walk_ins(hall):
    door = Door.opened(hall, closes_at="2027-03-06T18:01:00Z", approve=True)
    hall.wait(60)
    without_form = {"has_form": False, "closes_at": None}
    for terms, why in (({}, "closed"), (without_form, "not_offered"), (None, "not_offered")):
        door.patch("", {"signup": terms}).ok()
        assert door.public.get("/form")["closed_because"] == why
        assert door.form.post("/signups", ANN_AND_BOB).refusal == (409, "signup_closed")
    walk_in = door.post("/signups", {**ANN_AND_BOB, "checked_in": True, "paid_cents": 500, "note": "Cash"})
    assert [walk_in[field] for field in ("status", "source", "note")] == ["accepted", "organizer", "Cash"]
    assert door.link(walk_in).get()["note"] is None


def test_an_official_may_accept_more_than_fit_and_is_warned(hall):
    door = Door.opened(hall, teams=1, capacity=1)
    waiting = door.link(door.post("/signups", ANN_AND_BOB))
    assert waiting.get()["status"] == "waitlisted"
    assert codes(door.official(waiting).patch("", {"status": "accepted"})) == ["over_capacity"]
    assert codes(door.post("/signups", {"players": ["Cy"], "status": "accepted"})) == ["over_capacity"]
    assert door.get("/signups")["places_left"] == 0


def test_a_replaced_form_link_stops_working_and_entrants_keep_theirs(hall):
    door = Door.opened(hall)
    old, link = door.form, door.sign_up("Cy")
    new = door.post("/signups/token")["form_token"]
    assert old.post("/signups", ANN_AND_BOB).refusal == (401, "invalid_token")
    assert (door.using(new).post("/signups", ANN_AND_BOB).status, link.get().status) == (201, 200)


def test_the_form_is_limited_in_rate_and_in_how_many_wait(hall, monkeypatch):
    monkeypatch.setattr("core.signups.form.MAX_WAITING", MAX_SIGNUPS_A_MINUTE + 1)
    door = Door.opened(hall, approve=True)
    form = door.form
    for number in range(MAX_SIGNUPS_A_MINUTE):
        form.post("/signups", {"players": [f"Player {number}"]}).ok()
    refused = form.post("/signups", ANN_AND_BOB)
    assert refused.refusal == (429, "too_many_requests")
    door.post("/signups", {"players": ["Walk-in"]}).ok()
    hall.wait(int(refused.headers["Retry-After"]))
    form.post("/signups", ANN_AND_BOB).ok()
    assert form.post("/signups", {"players": ["Cy"]})["closed_because"] == "full"


def test_the_form_cannot_replay_or_use_up_an_officials_key(hall):
    door = Door.opened(hall)
    door.post("/signups", ANN_AND_BOB, key="1").ok()
    assert door.form.post("/signups", ANN_AND_BOB, key="1").refusal == (409, "already_signed_up")
    door.form.post("/signups", {"players": ["Cy"]}, key="2").ok()
    assert door.post("/signups", {"players": ["Di"]}, key="2").status == 201
