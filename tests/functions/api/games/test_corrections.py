import pytest

from tests.core.notation import sheet, written

SEVENTY, NINETY, SECOND = written(1, "7/7 6/6"), written(1, "9/9 4/4"), written(2, "7/7 6/6")
WHY = {"reason": "Misread"}
ORGANIZER_ONLY = (403, "organizer_only")


def test_a_table_corrects_only_the_highest_hand_ever_recorded(tablet):
    tablet.post("/hands", SEVENTY).ok()
    assert tablet.put("/hands/1", NINETY)["ns"]["score"] == 90
    tablet.post("/hands", SECOND).ok()
    assert tablet.delete("/hands/2")["ns"]["score"] == 90
    assert tablet.put("/hands/1", SEVENTY).refusal == tablet.delete("/hands/1").refusal == ORGANIZER_ONLY


def test_a_table_cannot_touch_a_hand_that_the_organizer_has(organizer, tablet):
    tablet.post("/hands", SEVENTY).ok()
    organizer.game().put("/hands/1", NINETY | WHY).ok()
    assert tablet.put("/hands/1", SEVENTY).refusal == tablet.delete("/hands/1").refusal == ORGANIZER_ONLY


def test_after_the_close_only_the_organizer_changes_a_hand_and_says_why(organizer, tablet):
    tablet.post("/hands", SEVENTY).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert tablet.put("/hands/1", NINETY).refusal == ORGANIZER_ONLY
    assert organizer.game().delete("/hands/1")["errors"][0]["field"] == "reason"
    game = organizer.game().delete("/hands/1?reason=Misdeal")
    assert (game["status"], game["hands"]) == ("final", [])
    assert organizer.game().post("/hands", NINETY).refusal == (409, "round_closed")
    assert organizer.game().post("/hands", NINETY | WHY)["ns"]["score"] == 90


def test_a_correction_can_end_a_game_sooner_and_open_it_again(organizer, tablet):
    for hand in sheet("7/7 6/6", "13/13 2/0", "13/13 2/0"):
        tablet.post("/hands", hand).ok()
    tablet.post("/hands", written(4, "2/1 12/12")).ok()
    game = organizer.game().put("/hands/1", NINETY | WHY)
    assert (game["ns"]["score"], game["ended_by"], game["hands"][3]["counted"]) == (350, "target", False)
    game = organizer.game().put("/hands/1", SEVENTY | WHY)
    assert (game["ns"]["score"], game["status"], game["hands"][3]["counted"]) == (310, "playing", True)


def test_a_removed_hand_leaves_its_penalty_and_frees_its_number_except_for_a_retry(organizer, tablet):
    organizer.game().post("/rulings", {"kind": "penalty", "side": "ns"} | WHY).ok()
    tablet.post("/hands", SEVENTY, key="first").ok()
    assert tablet.delete("/hands/1")["ns"]["score"] == -100
    assert tablet.post("/hands", SEVENTY, key="first")["hands"] == []
    assert tablet.post("/hands", SEVENTY)["ns"]["score"] == -30


@pytest.mark.parametrize("weak", ["", "W/"])
def test_only_a_later_write_makes_if_match_stale_and_a_replay_is_answered_first(hall, tablet, weak):
    seen = {"If-Match": weak + tablet.post("/hands", SEVENTY).headers["ETag"].removeprefix("W/")}
    hall.wait(1201)
    for _ in range(2):
        assert tablet.put("/hands/1", NINETY, key="fix", headers=seen).status == 200
    assert tablet.put("/hands/1", SEVENTY, headers=seen).refusal == (412, "stale")
    assert tablet.delete("/hands/1", headers=seen).refusal == (412, "stale")


def test_bids_are_checked_and_shown_until_the_hand_is_recorded(tablet):
    bids = {"number": 1, "ns": {"bids": [4, 3]}, "ew": {"bids": [6]}}
    assert tablet.put("/bids", bids | {"ew": {"bids": [0, 6]}}).refusal == (422, "invalid_hand")
    assert tablet.put("/bids", bids)["current_hand"]["ns"]["bids"] == [4, 3]
    assert tablet.post("/hands", SEVENTY)["current_hand"] is None


def test_the_log_keeps_what_was_removed_and_is_not_for_tables(organizer, tablet):
    tablet.post("/hands", SEVENTY).ok()
    organizer.game().delete("/hands/1?reason=Misdeal").ok()
    entries = organizer.game().get("/log")["entries"]
    assert [(each["by"]["role"], each["reason"]) for each in entries] == [
        ("table", None),
        ("organizer", "Misdeal"),
    ]
    assert entries[0]["data"]["ns"]["bids"] == [7]
    assert tablet.get("/log").refusal == (403, "forbidden")


@pytest.mark.parametrize(
    ("stop", "body", "code"),
    [("close", {"force": True}, "round_closed"), ("games/1/finish", None, "game_over")],
)
@pytest.mark.parametrize(("method", "points"), [("POST", 210), ("DELETE", 0)])
def test_late_hands_are_held_once_until_accepted_or_dropped(
    organizer, tablet, stop, body, code, method, points
):
    organizer.post(f"/rounds/1/{stop}", body).ok()
    for hand in (NINETY, NINETY, SECOND):
        refused = tablet.post("/hands", hand)
        assert (*refused.refusal, refused["held"]) == (409, code, True)
    assert (
        organizer.public.get("/rounds/1")["games"][0]["held_count"] == len(organizer.events("hand.held")) == 2
    )
    assert tablet.send(method, "/held").refusal == (403, "forbidden")
    game = organizer.game().send(method, "/held")
    assert (game["held"], game["status"]) == ([], "final")
    assert organizer.standings()[game["ns"]["team"]["id"]]["points"] == points


def test_a_finish_can_be_taken_back_only_while_the_round_is_open(hall, organizer, tablet):
    hall.wait(1200)
    tablet.post("/finish").ok()
    assert tablet.delete("/finish")["status"] == "time_up"
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert organizer.game().delete("/finish").refusal == (409, "round_closed")
