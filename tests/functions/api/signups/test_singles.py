import pytest

from tests.support.door import Door
from tests.support.league import League


def pair(door, *links):
    return door.post("/signups/pairs", {"pairs": [[link.get()["id"] for link in links]]})


def test_singles_paired_by_hand_share_a_team_and_keep_their_own_fees(hall):
    door = Door.opened(hall, fee_cents=2000, capacity=1)
    ann, bob = door.sign_up("Ann"), door.sign_up("Bob")
    listed = pair(door, ann, bob).ok()
    assert [(each["name"], each["team"], each["due_cents"]) for each in listed["signups"]] == [
        ("Ann", 1, 1000),
        ("Bob", 1, 1000),
    ]
    assert (listed["places_left"], door.get("/teams/1")["players"]) == (0, ["Ann", "Bob"])
    door.official(ann).patch("", {"players": ["Anne"]}).ok()
    assert list(door.teams()) == ["Anne & Bob"]


def test_by_lot_those_who_are_here_get_each_other_and_an_odd_one_out_is_kept(hall):
    door = Door.opened(hall, check_in_open=True)
    links = [door.sign_up(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")]
    for link in links[::2]:
        link.patch("", {"checked_in": True}).ok()
    door.post("/signups/pairs", {"by_lot": True}).ok()
    assert sorted(door.teams().values()) == ["absent", "active", "active"]
    assert [link.get()["status"] for link in links if link.get()["team"] is None] == ["accepted"]


def test_a_pair_plays_once_both_have_checked_in(hall):
    door = Door.opened(hall, check_in_open=True)
    ann, bob = door.sign_up("Ann"), door.sign_up("Bob")
    pair(door, ann, bob).ok()
    for link, status in ((ann, "absent"), (bob, "active")):
        link.patch("", {"checked_in": True}).ok()
        assert door.later().teams() == {"Ann & Bob": status}
    ann.patch("", {"checked_in": False}).ok()
    assert door.later().signups("checked_in") == {"Ann": False, "Bob": True}


def test_when_one_of_a_pair_cancels_the_other_keeps_their_place(hall):
    door = Door.opened(hall)
    ann, bob = door.sign_up("Ann"), door.sign_up("Bob")
    pair(door, ann, bob).ok()
    ann.delete().ok()
    assert door.later().teams() == {}
    assert (bob.get()["status"], bob.get()["team"]) == ("accepted", None)


def test_deleting_their_team_unpairs_them(hall):
    door = Door.opened(hall)
    ann, bob, cy = door.sign_up("Ann", name="Aces"), door.sign_up("Bob"), door.sign_up("Cy")
    pair(door, ann, bob).ok()
    assert pair(door, ann, cy).refusal == (409, "wrong_state")
    door.delete("/teams/1").ok()
    pair(door, cy, ann).ok()
    assert door.signups("team") == {"Aces": 2, "Bob": None, "Cy": 2}
    assert list(door.teams()) == ["Aces"]


def test_a_single_who_finds_a_partner_becomes_a_team(hall):
    door = Door.opened(hall, fee_cents=2000)
    changed = door.official(door.sign_up("Ann")).patch("", {"players": ["Ann", "Bob"]})
    assert (changed["name"], changed["team"], changed["due_cents"]) == ("Ann & Bob", 1, 2000)


@pytest.mark.parametrize(
    "body",
    [{}, {"pairs": [[1, 1]]}, {"pairs": [[8, 9]]}, {"pairs": [[1]]}, {"pairs": [[1, 2]], "by_lot": True}],
)
def test_faulty_pairs_are_refused(hall, body):
    assert Door.opened(hall, teams=2).post("/signups/pairs", body).refusal == (422, "invalid_request")


def test_at_a_seasons_night_a_sign_up_is_the_member_of_that_name_or_becomes_one(hall):
    league = League.made(hall, 4)
    door = Door.of(league.night(members=(1, 2)))
    door.terms(capacity=4)
    third = league.get()["members"][2]["name"]
    door.sign_up("Ann", "Bob", name=third)
    door.sign_up("Cy", "Di")
    door.sign_up("Ed", "Flo")
    # It folds, enters a team and moves the waiting list up, and each of those writes the season.
    door.post("/teams", {"teams": [{"name": "Typed"}]}).ok()
    door.terms(capacity=6)
    assert [team["member"] for team in door.get("/teams")["teams"]] == [1, 2, 3, 5, 6, 7]
    assert [member["name"] for member in league.get()["members"][4:]] == ["Cy & Di", "Typed", "Ed & Flo"]


def test_a_member_who_is_in_the_night_under_another_name_is_not_entered_twice(hall):
    league = League.made(hall, 4)
    door = Door.of(league.night())
    name = door.get("/teams/1")["name"]
    door.terms()
    door.patch("/teams/1", {"name": "Tonight's name"}).ok()
    twin, other = door.sign_up("Ann", "Bob", name=name), door.sign_up("Cy", "Di")
    [warning] = door.terms(fee_cents=1)["warnings"]
    assert "is in this night already" in warning["detail"]
    assert (twin.get()["team"], other.get()["team"]) == (None, 5)


def test_a_sign_up_that_the_season_has_no_room_for_holds_up_no_other_change(hall, monkeypatch):
    door = Door.of(League.made(hall, 4).night())
    door.terms(check_in_open=True)
    monkeypatch.setattr("functions.storage.seasons.MAX_SEASON_BYTES", 1)
    late = door.sign_up("Ann", "Bob")
    for team in (1, 2):
        door.patch(f"/signups/{team}", {"checked_in": True}).ok()
    assert list(door.later().teams().values()) == ["active", "active", "absent", "absent"]
    assert door.official(late).patch("", {"status": "refused"}).ok()["team"] is None
