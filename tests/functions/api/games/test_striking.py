"""An official strikes a hand that is not the last, such as a second phone's copy."""

import pytest

from tests.core.notation import sheet, written
from tests.support.hall import Organizer

WHY = "?reason=Entered%20twice"


def played(hall, *hands, **rules):
    organizer = hall.started(rules=rules)
    for hand in sheet(*hands):
        organizer.tablet().post("/hands", hand | ({"dealer": "north"} if hand["number"] == 1 else {})).ok()
    return organizer


def scores(game):
    return game["ns"]["score"], game["ew"]["score"]


def test_a_struck_hand_keeps_its_number_is_not_counted_and_a_put_restores_it(hall):
    organizer = played(hall, "5/6 6/7", "5/6 6/7", "7/8 6/5")
    assert scores(organizer.game().get()) == (173, 62)
    struck = organizer.game().delete(f"/hands/2{WHY}").ok()
    assert scores(struck) == (122, 1)
    assert [(hand["counted"], hand["struck"]) for hand in struck["hands"]] == [
        (True, False),
        (False, True),
        (True, False),
    ]
    assert (struck["next_hand"], struck["next_dealer"]) == (4, "south")
    assert organizer.game().delete(f"/hands/2{WHY}")["version"] == struck["version"]
    assert organizer.public.get("/rounds/1")["games"][0]["hand_count"] == 2
    assert scores(organizer.game().put("/hands/2", written(2, "5/6 6/7", reason="It was real")).ok()) == (
        173,
        62,
    )


def test_only_an_official_with_a_reason_strikes_or_restores(hall):
    organizer = played(hall, "5/6 6/7", "5/6 6/7")
    assert organizer.tablet().delete("/hands/1").refusal == (403, "organizer_only")
    assert organizer.game().delete("/hands/1").status == 422
    organizer.game().delete(f"/hands/1{WHY}").ok()
    assert len(organizer.game().delete(f"/hands/2{WHY}").ok()["hands"]) == 1
    assert organizer.tablet().put("/hands/1", written(1, "5/6 6/7")).refusal == (403, "organizer_only")


def test_a_struck_hand_counts_towards_neither_the_most_hands_nor_the_fewest(hall):
    organizer = played(hall, "5/6 6/7", "5/6 6/7", "7/8 6/5", max_hands=3, min_hands=3)
    assert organizer.game().get()["ended_by"] == "max_hands"
    game = organizer.game().delete(f"/hands/1{WHY}").ok()
    assert (game["status"], game["advice"]["hands_to_minimum"]) == ("playing", 1)
    assert organizer.tablet().post("/hands", written(4, "7/7 6/6"))["ended_by"] == "max_hands"


def test_a_penalty_on_a_struck_hand_passes_to_the_next(hall):
    organizer = played(hall, "5/6 6/7", "5/6 6/7", "7/8 6/5")
    organizer.game().post("/rulings", {"kind": "penalty", "side": "ns", "hand": 2, "reason": "Signals"}).ok()
    game = organizer.game().delete(f"/hands/2{WHY}").ok()
    assert scores(game) == (22, 1)
    assert [hand["ns"]["penalty_points"] for hand in game["hands"]] == [0, 0, 100]


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_hand_struck_after_the_close_changes_the_standings(hall, is_moved):
    organizer = played(hall, "5/6 6/7", "5/6 6/7", "7/8 6/5")
    organizer.post("/rounds/1/close", {"force": True}).ok()
    team = organizer.game().delete(f"/hands/2{WHY}").ok()["ns"]["team"]["id"]
    if is_moved:
        made = hall.admin.post("/v1/imports", organizer.get("/export").content).ok()
        organizer = Organizer(hall, made["id"], made["organizer_token"])
    assert organizer.standings()[team]["points"] == 122 + 50


def test_striking_hand_1_does_not_put_hand_2_under_the_first_hands_rule(hall):
    organizer = played(hall, "5/6 6/7", "8/10 3/3", "7/8 6/5", first_hand={"min_books": 4})
    assert organizer.game().delete(f"/hands/1{WHY}")["status"] == "playing"
