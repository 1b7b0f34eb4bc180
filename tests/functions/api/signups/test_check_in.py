import pytest

from functions.storage import keys
from tests.support.damage import damage, damage_game
from tests.support.door import Door, codes
from tests.support.hall import hand


def seated(door, round=1):
    games = door.get(f"/rounds/{round}").ok()["games"]
    return {game[side]["team"]["name"] for game in games for side in ("ns", "ew")}


def test_a_tournament_that_uses_no_sign_ups_stores_none(hall):
    door = Door.of(hall.started())
    door.patch("/teams/6", {"absent": True}).ok()
    assert list(door.signups("team").values()) == [1, 2, 3, 4, 5, 6]
    assert hall.deps.runner.open(door.id).root.signups is None
    assert not hall.store.read([keys.signup_inbox(door.id)])


def test_a_typed_team_can_pay_and_be_given_a_link(hall):
    door = Door.of(hall.tournament(2))
    paid = door.patch("/signups/2", {"paid_cents": 1500, "contact": "555 010 2233", "note": "Cash"})
    own = door.later().link(paid).get()
    assert (own["name"], own["paid_cents"], own["contact"], own["note"]) == (
        "Team 2",
        1500,
        "555 010 2233",
        None,
    )
    assert door.patch("/signups/2", {"note": None})["note"] is None


def test_an_entrant_checks_in_only_once_it_is_open_and_sets_nothing_else(hall):
    door = Door.opened(hall)
    [link] = door.couples(1)
    assert link.patch("", {"checked_in": True}).refusal == (409, "check_in_closed")
    assert codes(door.terms(check_in_open=True)) == ["not_checked_in"]
    for change in (
        {"paid_cents": 1},
        {"status": "accepted"},
        {"name": "X"},
        {"note": None},
        {"contact": "x"},
    ):
        assert link.patch("", change).refusal == (403, "forbidden")
    assert door.teams() == {"Pair 1": "absent"}
    assert link.patch("", {"checked_in": True})["checked_in"]
    assert door.later().teams() == {"Pair 1": "active"}
    link.delete().ok()
    assert link.patch("", {"checked_in": True}).refusal == (409, "wrong_state")


def test_what_was_acknowledged_before_start_is_in_the_draw_though_no_timer_rang(hall):
    door = Door.opened(hall, check_in_open=True)
    links = door.couples(6)
    for link in links[:4]:
        link.patch("", {"checked_in": True}).ok()
    door.post("/draw").ok()
    links[0].delete().ok()
    links[4].patch("", {"checked_in": True}).ok()
    assert "round_redrawn" in codes(door.post("/rounds/1/start"))
    assert seated(door) == {"Pair 2", "Pair 3", "Pair 4", "Pair 5"}


def test_opening_check_in_after_the_draw_leaves_out_all_but_those_the_door_has_seen(hall):
    door = Door.opened(hall, teams=6)
    door.post("/draw").ok()
    door.patch("/signups/1", {"checked_in": True}).ok()
    for absent in (True, False):
        door.patch("/teams/2", {"absent": absent}).ok()
    door.terms(check_in_open=True)
    door.post("/rounds/1/start").ok()
    assert seated(door) == {"Team 1", "Team 2"}


@pytest.mark.parametrize("stage", [{"draw": "random"}, {"draw": "open_play", "tables": 1, "seconds": 3000}])
def test_opening_check_in_during_play_throws_nobody_out(hall, stage):
    door = Door.of(hall.started(5, stages=[stage]))
    door.terms(check_in_open=True)
    assert set(door.teams().values()) == {"active"}
    assert all(door.signups("checked_in").values())


@pytest.mark.parametrize("closing", [{"check_in_open": False}, None])
def test_closing_check_in_or_sign_up_lets_in_neither_no_shows_nor_the_waiting_list(hall, closing):
    door = Door.opened(hall, capacity=2, check_in_open=True)
    here, late, waiting = door.couples(3)
    here.patch("", {"checked_in": True}).ok()
    assert codes(door.patch("", {"signup": closing})) == ["not_checked_in"]
    assert door.teams() == {"Pair 1": "active", "Pair 2": "absent"}
    assert waiting.get()["status"] == "waitlisted"
    door.official(late).patch("", {"checked_in": True}).ok()
    assert door.later().teams()["Pair 2"] == "active"


def test_the_teams_tab_and_the_door_agree(hall):
    door = Door.opened(hall, check_in_open=True)
    assert codes(door.post("/teams", {"teams": [{"name": "Aces"}, {"name": "Oops"}]})) == ["not_checked_in"]
    [link] = door.couples(1)
    door.official(link).patch("", {"paid_cents": 700}).ok()
    for absent in (False, True):
        door.patch("/teams/1", {"absent": absent, "name": "High Aces"}).ok()
        assert door.signups("checked_in")["High Aces"] is not absent
    for team in (2, 3):
        door.delete(f"/teams/{team}").ok()
    assert door.signups() == {"High Aces": "accepted", "Pair 1": "cancelled"}
    assert door.get("/signups")["totals"]["paid_cents"] == 700


def test_a_cancellation_that_is_undone_keeps_the_teams_fixed_table(hall):
    door = Door.opened(hall)
    door.post("/teams", {"teams": [{"name": "Aces", "fixed_table": 1, "group": "East", "seed": 2}]}).ok()
    door.delete("/signups/1").ok()
    team = door.get(f"/teams/{door.patch('/signups/1', {'status': 'accepted'})['team']}")
    assert (team["name"], team["fixed_table"], team["group"], team["seed"]) == ("Aces", 1, "East", 2)


def test_the_totals_add_up(hall):
    door = Door.opened(hall, capacity=2, fee_cents=2000)
    door.post("/signups", {"players": ["Ann", "Bob"], "checked_in": True, "paid_cents": 2000}).ok()
    door.post("/signups", {"players": ["Cy"], "paid_cents": 400}).ok()
    door.post("/signups", {"players": ["Di", "Ed"], "checked_in": True}).ok()
    door.post("/signups", {"players": ["Flo"], "status": "pending"}).ok()
    assert door.get("/signups")["totals"] == {
        "accepted": 2,
        "checked_in": 1,
        "waitlisted": 1,
        "pending": 1,
        "paid_cents": 2400,
        "due_cents": 3000,
    }


def test_one_sent_back_to_wait_stays_there_until_the_places_have_filled(hall):
    door = Door.opened(hall, capacity=2)
    first, second = door.couples(2)
    door.official(first).patch("", {"status": "waitlisted"}).ok()
    assert list(door.later().teams()) == ["Pair 2"]
    door.couples(2, first=3)
    door.later()
    second.delete().ok()
    assert list(door.later().teams()) == ["Pair 3", "Pair 1"]


def test_cancelling_after_playing_is_a_withdrawal_that_the_door_can_undo(hall):
    door = Door.opened(hall, capacity=2)
    first, _, waiting = door.couples(3)
    door.start()
    door.game().post("/hands", hand(1, (7, 7), (6, 6))).ok()
    first.delete().ok()
    assert door.later().teams() == {"Pair 1": "withdrawn", "Pair 2": "active"}
    assert (door.game().get()["ended_by"], waiting.get()["status"]) == ("forfeit", "waitlisted")
    scorer = first.using(door.post("/staff", {"name": "Sam", "role": "scorer"})["token"])
    assert scorer.patch("", {"status": "waitlisted"}).refusal == (409, "wrong_state")
    assert scorer.patch("", {"status": "accepted"})["status"] == "accepted"
    assert (door.teams()["Pair 1"], door.game().get()["ended_by"]) == ("active", None)


@pytest.mark.parametrize(("kind", "refusal"), [("withdraw", "organizer_only"), ("disqualify", "wrong_state")])
def test_the_door_does_not_undo_the_organizers_ruling(hall, kind, refusal):
    door = Door.opened(hall)
    first, _ = door.couples(2)
    door.start()
    door.post("/teams/1/rulings", {"kind": kind, "reason": "Left"}).ok()
    scorer = first.using(door.post("/staff", {"name": "Sam", "role": "scorer"})["token"])
    assert scorer.patch("", {"status": "accepted"})["code"] == refusal
    assert door.form.post("/signups", {"players": ["Ann 1", "Bob 1"]})["code"] == "already_signed_up"
    door.delete("/teams/1/rulings/1").ok()
    assert first.get()["status"] == "accepted"


def test_a_room_that_cancels_at_once_is_withdrawn_whole(hall):
    door = Door.opened(hall, teams=120)
    door.start()
    for signup in door.get("/signups")["signups"][:110]:
        door.link(signup).delete().ok()
    assert list(door.later().teams().values()).count("withdrawn") == 110


def test_a_check_in_is_called_to_a_free_table(hall):
    stages = [{"draw": "open_play", "tables": 2, "seconds": 3000}]
    door = Door.opened(hall, settings={"stages": stages}, check_in_open=True)
    links = door.couples(4)
    for place, link in enumerate(links):
        if place == 2:
            door.start()
            assert len(door.playing()) == 1
        link.patch("", {"checked_in": True}).ok()
    assert len(door.later().playing()) == 2


def test_after_the_finish_only_money_and_notes_change(hall):
    door = Door.opened(hall)
    first, _ = door.couples(2)
    door.start()
    door.rule_result(1, 1)
    door.post("/rounds/1/close").ok()
    door.post("/finish").ok()
    assert door.public.get("/form")["closed_because"] == "finished"
    assert (
        first.delete().refusal == door.post("/signups", {"players": ["Cy"]}).refusal == (409, "wrong_state")
    )
    door.official(first).patch("", {"paid_cents": 100}).ok()
    assert door.later().signups("paid_cents") == {"Pair 1": 100, "Pair 2": 0}


def test_a_sign_up_that_the_format_has_no_room_for_is_kept_and_holds_nothing_up(hall):
    door = Door.opened(hall, teams=62, settings={"stages": [{"draw": "round_robin"}]})
    door.post("/draw").ok()
    links = door.couples(3)
    assert "not_entered" in codes(door.post("/rounds/1/start"))
    assert [link.get()["team"] for link in links] == [63, 64, None]


def test_a_lost_timer_is_set_again_when_someone_looks(hall, monkeypatch):
    door = Door.opened(hall)
    [link] = door.couples(1)
    with monkeypatch.context() as lost:
        lost.setattr(hall.timers, "arm", lambda timer, now: None)
        assert door.later(60).teams() == {}
    link.get().ok()
    assert door.later(0).teams() == {"Pair 1": "active"}


def test_damaged_sign_ups_do_not_stop_the_tournament(hall):
    door = Door.opened(hall, teams=4)
    door.couples(1)
    damage(hall.store, keys.signup_inbox(door.id))
    [key] = hall.deps.runner.open(door.id).root.signups.chunk.keys(door.id)
    damage(hall.store, key)
    hall.deps.runner.read_cache.stored_books.clear()
    assert "signups_damaged" in codes(door.patch("/teams/1", {"absent": True}))
    door.start()
    assert door.get("/signups")["code"] == "data_damaged"


@pytest.mark.parametrize("entry", ["team", "individual"])
def test_a_team_whose_game_is_damaged_can_still_cancel_and_the_game_waits_for_the_organizer(hall, entry):
    door = Door.opened(hall, teams=8, settings={"entry": entry})
    door.start()
    team = door.game().post("/hands", hand(1, (7, 7), (6, 6)))["ns"]["team"]["id"]
    hall.settle()
    damage_game(hall.store, door.id)
    link = door.link(door.get(f"/signups/{team}"))
    link.delete().ok()
    assert (door.later().get(f"/teams/{team}")["status"], link.get()["status"]) == ("withdrawn", "cancelled")
    assert door.rule_result(1, 1, 300, 200)["game"]["winner"] == "ns"
    hall.admin.post("/v1/imports", door.get("/export").content).ok()


def test_checking_in_and_out_without_end_is_held_to_the_forms_rate(hall, monkeypatch):
    door = Door.opened(hall, teams=2, check_in_open=True)
    restless, other = map(door.link, door.get("/signups")["signups"])
    monkeypatch.setattr("functions.storage.signup_inbox.MAX_SIGNUPS_A_MINUTE", 2)
    statuses = [restless.patch("", {"checked_in": here}).status for here in (True, False) * 3]
    assert statuses == [200] * 5 + [429]
    other.patch("", {"checked_in": True}).ok()
    door.official(restless).patch("", {"checked_in": False}).ok()
