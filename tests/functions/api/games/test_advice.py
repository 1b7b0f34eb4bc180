"""The game says what its table is to do, and explains its sums."""

import pytest

from tests.core.notation import sheet, written

LEVEL = ("6/7 6/6", "6/6 6/7")


def table(hall, *hands, **rules):
    organizer = hall.started(rules=rules)
    for hand in sheet(*hands):
        organizer.tablet().post("/hands", hand).ok()
    return organizer, organizer.tablet()


@pytest.mark.parametrize(
    ("rules", "hands", "action"),
    [
        ({}, LEVEL, "finish_hand"),
        ({"buzzer": "stop"}, LEVEL, "stop"),
        ({"buzzer": "stop", "min_hands": 3}, LEVEL, "play_to_minimum"),
        ({"min_hands": 2}, LEVEL, "finish_hand"),
        ({"buzzer": "stop", "tie": "extra_hand"}, LEVEL, "play_extra_hand"),
        ({"tie": "extra_hand"}, LEVEL[:1], "finish_hand"),
    ],
)
def test_the_buzzers_advice_is_known_beforehand_and_is_what_the_server_then_allows(
    hall, rules, hands, action
):
    _, phone = table(hall, *hands, **rules)
    before = phone.get()
    assert (before["advice"]["now"]["action"], before["advice"]["at_buzzer"]["action"]) == ("play", action)
    hall.wait(1200)
    after = phone.get(headers={"If-None-Match": before.headers["ETag"]})
    assert after["advice"]["now"] == before["advice"]["at_buzzer"]
    if action.startswith("play"):
        assert phone.post("/finish").status == 409
    assert phone.post("/hands", written(len(hands) + 1, "7/7 6/6")).status == (
        409 if action == "stop" else 201
    )


def test_the_advice_goes_from_waiting_to_done(hall):
    organizer, phone = table(hall, "13/13 2/0", target=100)
    assert organizer.game(2).get()["advice"]["now"]["action"] == "wait"
    advice = [
        phone.get()["advice"],
        *(phone.post("/confirm", {"side": side})["advice"] for side in ("ns", "ew")),
    ]
    assert [(each["now"]["action"], each["at_buzzer"]) for each in advice] == [
        ("confirm", None),
        ("confirm", None),
        ("done", None),
    ]


def test_a_table_is_offered_only_the_hand_that_it_may_change(hall):
    _, phone = table(hall, *LEVEL, "7/7 6/6")
    assert phone.get()["advice"]["may_change_hand"] == 3
    assert phone.delete("/hands/3")["advice"]["may_change_hand"] is None
    assert phone.put("/hands/2", written(2, "7/7 6/6")).status == 403


def test_reopening_can_record_the_hand_that_came_after_the_finish(hall):
    _, phone = table(hall, "6/7 6/6")
    hall.wait(1200)
    assert phone.post("/finish")["advice"]["may_reopen"]
    assert phone.post("/hands", written(2, "7/7 6/6"))["held"]
    game = phone.delete("/finish?record_held=true").ok()
    assert (game["held"], game["ns"]["score"], game["ended_by"]) == ([], 131, "time")


def test_a_held_hand_that_is_sent_again_and_recorded_is_no_longer_held(hall):
    _, phone = table(hall)
    hall.wait(1200)
    phone.post("/finish").ok()
    phone.post("/hands", written(1, "7/7 6/6"))
    assert len(phone.delete("/finish")["held"]) == 1
    assert phone.post("/hands", written(1, "7/7 6/6")).ok()["held"] == []


def test_a_game_that_a_hand_ended_is_not_offered_for_reopening_even_after_an_extension(hall):
    organizer, phone = table(hall)
    hall.wait(1200)
    phone.post("/hands", written(1, "7/7 6/6")).ok()
    organizer.post("/rounds/1/extend", {"seconds": 300}).ok()
    assert not phone.get()["advice"]["may_reopen"]
    assert [warning["code"] for warning in phone.delete("/finish")["warnings"]] == ["still_final"]
    assert not organizer.game(1, 2).post("/finish")["advice"]["may_reopen"]


def test_both_sides_can_confirm_the_version_that_they_saw_but_not_one_since_corrected(hall):
    _, phone = table(hall, "13/13 2/0", target=100)
    seen = {"If-Match": phone.get().headers["ETag"]}
    phone.post("/confirm", {"side": "ns"}, headers=seen).ok()
    assert phone.post("/confirm", {"side": "ew"}, headers=seen)["confirmed"] == ["ns", "ew"]
    phone.put("/hands/1", written(1, "12/13 2/0")).ok()
    assert phone.post("/confirm", {"side": "ew"}, headers=seen).refusal == (412, "stale")


def test_a_table_cancels_its_own_call_and_no_other(hall):
    organizer, phone = table(hall)
    phone.post("/call").ok()
    assert organizer.game().using(organizer.tablet(1, 2).token).delete("/call").status == 403
    assert phone.delete("/call")["called_at"] is None


def test_each_line_explains_its_sums(hall):
    organizer, phone = table(hall, "2/8 5/5", bag_penalty={"every": 10, "points": 100})
    for terms in ({"points": 20}, {"books": 1}):
        organizer.game().post("/rulings", {"kind": "penalty", "side": "ns", "reason": "Renege", **terms}).ok()
    line = phone.post("/hands", written(2, "2/8 5/5"))["hands"][1]["ns"]
    assert (line["bag_penalty"], line["penalty_points"], line["penalty_books"]) == (100, 20, -1)
    assert (line["points"], line["score"]) == (25 - 100, 26 + 25 - 100 - 20)


def test_the_tournament_says_which_round_is_its_last(hall):
    assert (
        hall.started(
            8, stages=[{"draw": "swiss", "rounds": 3}, {"draw": "single_elimination", "teams": 4}]
        ).get()["last_round"]
        == 5
    )


def test_reopening_leaves_two_phones_disagreeing_hands_for_the_organizer(hall):
    organizer, phone = table(hall)
    organizer.game().post("/finish").ok()
    for number, figures in ((1, "7/7 6/6"), (1, "5/5 8/8"), (2, "7/7 6/6")):
        assert phone.post("/hands", written(number, figures))["held"]
    game = organizer.game().delete("/finish?record_held=true").ok()
    assert (game["hands"], len(game["held"])) == ([], 3)
