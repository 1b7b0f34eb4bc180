"""Sign-ups in a spreadsheet, in an export, and when the tournament is deleted."""

import csv
import gzip
import json
import zlib
from io import StringIO
from random import Random

import pytest

from functions.api.app import Api
from tests.formats.mid_play import play_signed_up
from tests.support.damage import damage
from tests.support.door import Door
from tests.support.league import League


@pytest.fixture
def door(hall):
    return play_signed_up(hall)


def listed(organizer):
    """Without the links, which a move changes."""
    signups = organizer.get("/signups").ok()["signups"]
    return [{key: each[key] for key in each if key not in ("token", "url")} for each in signups]


def copy_of(organizer):
    made = organizer.hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
    return Door(organizer.hall, made["id"], made["organizer_token"])


def unzipped(organizer):
    return json.loads(gzip.decompress(organizer.get("/export").ok().content))


def test_the_spreadsheet_has_a_row_for_each_sign_up_and_no_link(door):
    door.post("/signups", {"players": ["=Zoë", "Al"], "contact": "+44 7700 900123", "paid_cents": 5}).ok()
    reply = door.get("/signups?format=csv").ok()
    rows = list(csv.DictReader(StringIO(reply.content.decode("utf-8-sig"))))
    assert [int(row["id"]) for row in rows] == [each["id"] for each in listed(door)]
    assert rows[1] == {
        **dict.fromkeys(("player_1", "player_2", "contact", "note", "place_in_line", "signed_up_at"), ""),
        "id": "2",
        "status": "accepted",
        "name": "Kings",
        "checked_in": "no",
        "team_id": "2",
        "paid": "15.50",
        "fee": "40.00",
        "source": "organizer",
    }
    assert [rows[-1][key] for key in ("player_1", "contact", "paid")] == ["'=Zoë", "'+44 7700 900123", "0.05"]
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert b"entrant" not in reply.content


def test_a_copy_has_every_sign_up_and_links_of_its_own(door):
    copy = copy_of(door)
    assert listed(copy) == listed(door)
    assert {each["status"] for each in listed(copy)} == {"accepted", "cancelled", "waitlisted", "pending"}
    old = door.get("/signups")["signups"][2]
    assert copy.link(old).get().status == copy.using(door.form.token).post("/signups").status == 401
    copy.link(copy.get("/signups")["signups"][2]).delete().ok()
    assert (copy.signups()["Pair 1"], door.signups()["Pair 1"]) == ("cancelled", "accepted")


def test_a_sign_up_of_a_moment_ago_reaches_the_copys_roster_unasked(hall):
    door = Door.opened(hall)
    door.couples(1)
    assert list(copy_of(door).later().teams()) == ["Pair 1"]


def test_a_seasons_export_has_its_nights_sign_ups(hall):
    league = League.made(hall)
    night = Door.of(league.night())
    night.terms(fee_cents=1000)
    night.post("/teams", b"Team,Phone,Paid\nAces,202-555-0101,yes").ok()
    night.sign_up("Cy", "Di", contact="cy@example.com")
    copy = League(hall, hall.admin.post("/v1/seasons/import", league.get("/export").ok().content).ok())
    copied = Door(hall, copy.get()["nights"][0]["id"], copy.token).later()
    assert listed(copied) == listed(night)
    assert copied.signups("paid_cents")["Aces"] == 1000
    assert "Cy & Di" in [member["name"] for member in copy.get()["members"]]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_at_the_door_can_be_moved(hall, seed):
    random, door = Random(seed), Door.opened(hall, 4, capacity=7, fee_cents=1001)

    def anyone():
        return random.choice(door.get("/signups")["signups"])

    def amend(**change):
        return door.patch(f"/signups/{anyone()['id']}", change)

    steps = (
        lambda n: door.form.post("/signups", {"players": [f"Ann {n}", f"Bob {n}"][: random.randint(1, 2)]}),
        lambda n: door.post("/teams", f"Player 1,Player 2,Paid\nCy {n},Di {n},x\nEd {n},,5".encode()),
        lambda n: amend(status=random.choice(["accepted", "waitlisted", "refused", "pending"])),
        lambda n: amend(players=[f"Flo {n}", f"Gus {n}"][: random.randint(1, 2)]),
        lambda n: amend(paid_cents=n, checked_in=True),
        lambda n: door.link(anyone()).delete(),
        lambda n: door.delete(f"/teams/{anyone()['team']}"),
        lambda n: door.post("/signups/pairs", {"by_lot": True}),
        lambda n: door.patch("", {"signup": {"check_in_open": random.random() < 0.3}}),
        lambda n: n > 20 and (door.post("/draw"), door.post("/rounds/1/start")),
    )
    for n in range(40):
        random.choice(steps)(n)
        if n % 4 == 3:
            assert listed(copy_of(door)) == listed(door)


@pytest.mark.parametrize(
    ("place", "change", "said"),
    [
        (("registrations", 1), {"id": 1}, "two sign-ups have the same id"),
        (("registrations", 1), {"team": 77}, "not in the roster"),
        (("registrations", 1), {"team": 1}, "team 1 is neither one sign-up nor two singles"),
        (("registrations", 1), {"team": None}, "team 2 has lost its sign-up"),
        (("registrations", 1), {"id": 77}, "is not of a team that was typed"),
        (("registrations", 2), {"id": 77}, "has the id of a team"),
        (("registrations", 5), {"players": []}, "is a single, and not one player"),
        (("registrations", 1), {"paid_cents": -1}, "paid_cents"),
        (("registrations", 1), {"contact": "x" * 201}, "contact"),
        (("registrations", 1), {"note": "two\nlines"}, "control characters"),
        (("registrations", 1), {"status": "vip"}, "status"),
        (("changes", 0), {"amendment": None}, "is not one change"),
        (("changes", 0), {"amendment": {"id": 77}}, "sign-up 77, which it lacks"),
        (("changes", 0), {"amendment": {"id": 1, "name": "Kings"}}, "it renames sign-up 1"),
    ],
)
def test_an_import_refuses_sign_ups_that_do_not_fit(hall, door, place, change, said):
    file, (part, index) = unzipped(door), place
    file["signups"][part][index] |= change
    reply = hall.admin.post("/v1/imports", file)
    assert reply.refusal == (422, "invalid_request")
    assert said in reply["detail"]


def test_damaged_sign_ups_do_not_keep_the_rest_from_being_saved(hall, door):
    root = hall.deps.runner.open(door.id).root
    damage(hall.store, root.signups.chunk.keys(door.id)[0])
    door.api = hall.api = Api(hall.another_function(hall.store))
    assert door.get("/export").ok().headers["Damaged-Signups"] == "true"
    assert list(copy_of(door).signups()) == list(door.teams())


def test_a_tournament_with_no_sign_ups_exports_none(organizer):
    assert unzipped(organizer)["signups"] is None


def test_deleting_a_tournament_erases_its_contacts_and_payments(hall, door):
    door.sign_up("Gus", "Hal", contact="gus@example.com")
    link = door.link(door.get("/signups")["signups"][0])
    assert "ann@example.com" in all_that_is_stored(hall)
    assert "gus@example.com" in all_that_is_stored(hall)
    door.delete().ok()
    assert link.get().status == 404
    door.later(3600)
    assert "example.com" not in all_that_is_stored(hall)


def all_that_is_stored(hall):
    with hall.store._database.reading() as connection:
        bodies = [body for (body,) in connection.execute("SELECT body FROM items")]
    return b"".join(zlib.decompress(body) if body.startswith(b"x") else body for body in bodies).decode()
