"""The organizer types or uploads a team that is already pending or on the waiting list."""

import pytest

from tests.support.door import Door, codes


@pytest.fixture
def door(hall):
    return Door.opened(hall, teams=1, capacity=1)


@pytest.mark.parametrize("typed", [{"name": "aces"}, {"name": "High Aces", "players": ["Bob", "ann"]}])
def test_the_team_is_that_sign_up_with_its_link_its_payment_and_its_check_in(door, typed):
    link = door.sign_up("Ann", "Bob", name="Aces")
    door.terms(check_in_open=True)
    door.official(link).patch("", {"paid_cents": 500, "checked_in": True}).ok()
    assert codes(door.post("/teams", {"teams": [typed]})) == ["signup_accepted"]
    door.terms(capacity=9)
    own = link.get()
    assert (own["status"], own["team"], own["paid_cents"], own["checked_in"]) == ("accepted", 2, 500, True)
    assert len(own["players"]) == 2
    assert door.later().teams() == {"Team 1": "absent", typed["name"]: "active"}
    assert len(door.signups()) == 2
    door.hall.admin.post("/v1/imports", door.get("/export").content).ok()


def test_other_players_under_the_same_name_are_another_team(door):
    link = door.sign_up("Ann", "Bob", name="Aces")
    assert codes(door.post("/teams", {"teams": [{"name": "Aces", "players": ["Cy", "Di"]}]})) == []
    assert link.get()["status"] == "waitlisted"


def test_a_person_who_is_pending_is_accepted_by_being_typed(hall):
    door = Door.opened(hall, settings={"entry": "individual"}, approve=True)
    link = door.sign_up("Ann")
    door.post("/teams", {"teams": [{"name": "Ann"}]}).ok()
    assert (link.get()["team"], door.get("/teams/1")["players"], len(door.signups())) == (1, [], 1)


def test_a_file_fills_in_only_what_the_sign_up_lacks_and_a_dry_run_changes_nothing(door):
    link = door.sign_up("Ann", "Bob")
    door.official(link).patch("", {"paid_cents": 2000}).ok()
    door.later()
    file = b"Player 1,Player 2,Email,Paid\nAnn,Bob,ann@example.org,$5\n"
    assert "signup_accepted" in codes(door.post("/teams?dry_run=true", file))
    assert link.get()["status"] == "waitlisted"
    door.post("/teams", file).ok()
    own = link.get()
    assert (own["team"], own["paid_cents"], own["contact"]) == (2, 2000, "ann@example.org")
