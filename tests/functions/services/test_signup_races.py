from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from threading import Lock

import pytest

from functions.api.app import Api
from functions.services.execution.retries import RetryPolicy
from functions.storage import keys
from infra.failures import Conflict, Unavailable
from tests.support.door import Door
from tests.support.interleaving import elsewhere, mishaps, races_both_ways
from tests.support.unreliable import on_dynamodb, on_sqlite

both_stores = pytest.mark.parametrize("store", [on_sqlite, on_dynamodb])


class Watched:
    """A store that counts conflicts. Its calls take turns, since moto's transactions are not atomic."""

    def __init__(self, store, before_write=lambda: None):
        self.store, self.before_write, self.lock, self.conflicts = store, before_write, Lock(), 0

    def read(self, keys):
        with self.lock:
            return self.store.read(keys)

    def write(self, changes):
        self.before_write()
        with self.lock:
            try:
                self.store.write(changes)
            except Conflict:
                self.conflicts += 1
                raise


# A new AWS account may run ten functions at once. Each conflict costs moto a copy of the whole table.
@pytest.mark.parametrize(("store", "at_once"), [(on_sqlite, 10), (on_dynamodb, 3)])
def test_200_sign_ups_at_once_for_40_places_give_40_accepted_and_an_ordered_waiting_list(store, at_once):
    with store(Random(1)) as hall:
        door, shared = Door.opened(hall, capacity=40), Watched(hall)
        form = door.form

        def sign_up(number):
            deps = hall.another_function(shared)
            own = form.at("")
            own.api = Api(replace(deps, runner=replace(deps.runner, retries=RetryPolicy())))
            body = {"players": [f"Ann {number}", f"Bob {number}"]}
            while (reply := own.post("/signups", body, key=f"key {number}")).status == 503:
                pass
            return reply.ok().json

        with ThreadPoolExecutor(at_once) as functions:
            told = {each["id"]: each for each in functions.map(sign_up, range(200))}
        listed = door.later().get("/signups")["signups"]
        assert shared.conflicts > 0
        assert [each["status"] for each in listed] == ["accepted"] * 40 + ["waitlisted"] * 160
        assert [each["place_in_line"] for each in listed[40:]] == list(range(1, 161))
        assert [told[each["id"]]["place_in_line"] for each in listed] == [
            each["place_in_line"] for each in listed
        ]
        assert list(door.teams()) == [each["name"] for each in listed[:40]]


def checking_in(hall, teams):
    """Drawn, with two teams there and the links of the others."""
    door = Door.opened(hall, teams=teams + 2, check_in_open=True)
    for team in (1, 2):
        door.patch(f"/teams/{team}", {"absent": False}).ok()
    door.post("/draw").ok()
    return door, [door.link(each) for each in door.get("/signups")["signups"][2:]]


@both_stores
def test_128_check_ins_in_a_minute_cause_one_redraw(store):
    with store(Random(1)) as hall:
        door, links = checking_in(hall, 128)
        version, events = hall.another_function(hall).runner.open(door.id).version, len(door.events())
        for link in links:
            link.patch("", {"checked_in": True}).ok()
            hall.pass_time(60 / 128)
        hall.pass_time(5)
        assert hall.another_function(hall).runner.open(door.id).version == version + 1
        news = [(event["type"], event["data"].get("round")) for event in door.events()[events:]]
        assert ("spadeboard.teams.changed", None) in news
        assert set(Counter(news).values()) == {1}
        assert len(door.get("/rounds/1")["games"]) == 65


@both_stores
def test_a_check_in_before_each_of_the_organizers_writes_causes_no_conflict(store):
    with store(Random(1)) as hall:
        door, links = checking_in(hall, 40)
        watched = Watched(hall, lambda: links.pop().patch("", {"checked_in": True}).ok())
        organizer = elsewhere(door, watched)
        organizer.patch("", {"name": "Renamed"}).ok()
        organizer.patch("/teams/3", {"absent": False}).ok()
        organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
        organizer.delete("/teams/4").ok()
        organizer.post("/draw").ok()
        organizer.post("/rounds/1/start").ok()
        assert watched.conflicts == 0
        assert list(door.later().teams().values()).count("active") == 3 + 40 - len(links) > 10


def test_check_ins_that_never_stop_are_still_folded_in(hall):
    door, links = checking_in(hall, 40)
    for link in links[:31]:
        link.patch("", {"checked_in": True}).ok()
        door.later(3)
    assert list(door.teams().values()).count("active") >= 32


def half_a_place_left(hall):
    door = Door.opened(hall, teams=1, capacity=3)
    for players in (["Ann", "Bob"], ["Cy"], ["Di", "Ed"], ["Flo", "Gus"]):
        door.sign_up(*players)
    return door.later()


def drawn(hall):
    door = Door.opened(hall)
    first, *_ = door.couples(4)
    door.post("/draw").ok()
    door.official(first).patch("", {"note": "Private"}).ok()
    return door.later()


def link_of(organizer, name):
    """Found with no store call of the request's own."""
    listed = Door.of(organizer).using(organizer.token)
    listed.api = organizer.hall.api
    signup = next(each for each in listed.get("/signups")["signups"] if each["name"] == name)
    return Door.of(organizer).link(signup)


def signs_up(*players, **more):
    def request(organizer):
        tokens, root = organizer.hall.deps.runner.tokens, organizer.hall.deps.runner.open(organizer.id).root
        return organizer.using(tokens.token(root, "form")).post("/signups", {"players": players, **more})

    return request


def cancels(name):
    return lambda organizer: link_of(organizer, name).delete()


def sets(name, **change):
    return lambda organizer: link_of(organizer, name).using(organizer.token).patch("", change)


def halves_taken(organizer):
    listed = Door.of(organizer).later().get("/signups")["signups"]
    return sum(len(each["players"]) or 2 for each in listed if each["status"] == "accepted")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (signs_up("Hal"), signs_up("Ivy")),
        (signs_up("Hal"), sets("Cy", status="refused")),
        (signs_up("Hal"), cancels("Cy")),
        (cancels("Ann & Bob"), lambda organizer: organizer.delete("/teams/1")),
        (cancels("Cy"), lambda organizer: organizer.delete("/teams/1")),
    ],
)
def test_a_place_is_never_given_twice_or_left_empty(one, other):
    for organizer, *replies in races_both_ways(half_a_place_left, one, other):
        assert all(reply.ok() for reply in replies)
        assert halves_taken(organizer) in (5, 6)


def test_the_same_players_at_once_are_one_entry():
    for _, one, other in races_both_ways(drawn, signs_up("Hal", "Ivy"), signs_up("Ivy", "Hal")):
        assert sorted((one.status, other.status)) == [201, 409]


def test_a_name_typed_while_it_signs_up_loses_neither_team():
    def typed(organizer):
        return organizer.post("/teams", {"teams": [{"name": "Aces"}]})

    for organizer, *replies in races_both_ways(drawn, signs_up("Hal", "Ivy", name="Aces"), typed):
        made = [reply.status for reply in replies].count(201)
        assert list(Door.of(organizer).later().teams())[4:] == ["Aces", "Aces (2)"][:made]


def test_a_move_up_the_waiting_list_does_not_undo_a_refusal():
    refusal = sets("Di & Ed", status="refused")
    for organizer, *_ in races_both_ways(half_a_place_left, cancels("Ann & Bob"), refusal):
        assert list(Door.of(organizer).later().teams()) == ["Team 1", "Flo & Gus"]


def test_a_payment_that_races_with_deleting_its_team_is_kept_or_refused():
    def pays(organizer):
        return organizer.patch("/signups/1", {"paid_cents": 900})

    for organizer, paid, _ in races_both_ways(half_a_place_left, pays, lambda each: each.delete("/teams/1")):
        total = Door.of(organizer).later().get("/signups")["totals"]["paid_cents"]
        assert (paid.status, total) in ((200, 900), (404, 0))


def test_a_cancellation_that_races_with_start_leaves_the_team_out_or_withdrawn():
    for organizer, *replies in races_both_ways(
        drawn, cancels("Pair 1"), lambda it: it.post("/rounds/1/start")
    ):
        assert all(reply.ok() for reply in replies)
        assert Door.of(organizer).later().teams().get("Pair 1") in (None, "withdrawn")


def lose_the_answer(call, argument):
    call(argument)
    raise Unavailable("Timed out.")


def test_a_sign_up_whose_write_timed_out_is_one_entry():
    for organizer, reply in mishaps(drawn, signs_up("Hal", "Ivy"), lose_the_answer):
        assert reply.status == 201
        assert list(Door.of(organizer).later().teams())[4:] == ["Hal & Ivy"]


def test_an_entrant_whose_write_timed_out_is_still_not_shown_the_note():
    for _, reply in mishaps(drawn, cancels("Pair 1"), lose_the_answer):
        assert (reply["status"], reply["note"]) == ("cancelled", None)


def test_an_inbox_that_nothing_folds_stops_growing_and_recovers(hall, monkeypatch):
    door = Door.opened(hall)
    door.couples(3)
    [inbox] = hall.store.read([keys.signup_inbox(door.id)]).values()
    monkeypatch.setattr("functions.services.signups.service._MAX_INBOX_BYTES", len(inbox.body))
    assert door.form.post("/signups", {"players": ["Cy", "Di"]}).refusal == (503, "busy")
    door.later().sign_up("Cy", "Di")
