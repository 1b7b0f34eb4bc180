"""The organizer moves a game, holds one back, closes a table, or stops the calling."""

from tests.support.calling import FIRST, SECOND, paired
from tests.support.hall import hand


def place(organizer, round, number, at_table, **more):
    return organizer.game(round, number).put("/place", {"at_table": at_table, **more})


def test_a_moved_game_keeps_its_clock_and_its_old_table_is_filled(hall):
    organizer = paired(hall, FIRST, tables=3)
    place(organizer, 1, 3, None, held=True).ok()
    before = organizer.game(1, 1).get()["ends_at"]
    hall.wait(200)
    moved = place(organizer, 1, 1, 3).ok()
    assert (moved["at_table"], moved["ends_at"]) == (3, before)
    assert organizer.get("/tables/1")["game"] is None
    place(organizer, 1, 3, None).ok()
    assert organizer.playing() == {1: (1, 3), 2: (1, 2), 3: (1, 1)}


def test_a_game_sent_back_goes_behind_those_that_are_ready_and_no_further(hall):
    organizer = paired(hall, FIRST, [(1, 2), (3, 4), (5, 6)], tables=1)
    place(organizer, 2, 2, None, held=True).ok()
    place(organizer, 2, 3, None, held=True).ok()
    sent_back = place(organizer, 1, 1, None).ok()
    assert (sent_back["status"], sent_back["warnings"]) == ("waiting", [])
    assert (organizer.playing(), organizer.waiting()[:3]) == ({1: (1, 2)}, [(1, 3), (1, 1), (2, 1)])


def test_a_game_sent_back_with_none_to_take_its_table_is_called_again(hall):
    organizer = paired(hall, [(1, 2)])
    again = place(organizer, 1, 1, None).ok()
    assert (again["at_table"], [each["code"] for each in again["warnings"]]) == (1, ["called_again"])


def test_a_game_held_back_leaves_its_table_empty_until_it_is_placed(hall):
    organizer = paired(hall, [(1, 2)])
    place(organizer, 1, 1, None, held=True).ok()
    hall.wait(600)
    [game] = organizer.queue()["waiting"]
    assert (game["held"], game["expected_at"], organizer.playing()) == (True, None, {})
    assert place(organizer, 1, 1, 2).ok()["at_table"] == 2
    actions = [entry["action"] for entry in organizer.get("/log")["entries"]]
    assert [each for each in actions if each in ("game_held_back", "game_released")] == [
        "game_held_back",
        "game_released",
    ]


def test_calling_a_later_rounds_game_by_hand_opens_that_round(hall):
    organizer = paired(hall, [(1, 2)], [(3, 4)], teams=4, tables=1)
    place(organizer, 2, 1, None, held=True).ok()
    organizer.patch("", {"stages": [{"draw": "manual", "rounds": 2, "tables": 2, "rematches": True}]}).ok()
    place(organizer, 2, 1, 2).ok()
    assert (organizer.playing(), organizer.get()["open_rounds"]) == ({1: (1, 1), 2: (2, 1)}, [1, 2])


def test_a_place_that_cannot_be_had_is_refused_with_the_reason(hall):
    organizer = paired(hall, FIRST, SECOND, tables=5)
    organizer.patch("/tables/5", {"closed": True}).ok()
    organizer.game(1, 1).post("/hands", hand(1, (7, 8), (6, 5))).ok()
    assert place(organizer, 1, 1, 2).refusal == (409, "table_busy")
    assert place(organizer, 1, 1, 5).refusal == (409, "table_closed")
    assert place(organizer, 1, 1, 6).refusal == (409, "table_closed")
    assert place(organizer, 2, 1, 4)["detail"] == "Team 1 is playing at table 1."
    assert place(organizer, 1, 1, None).refusal == (409, "game_started")
    assert place(organizer, 1, 1, 4, held=True).status == 422
    organizer.rule_result(1, 1)
    assert place(organizer, 1, 1, 4).refusal == (409, "game_over")
    assert organizer.playing() == {2: (1, 2), 3: (1, 3)}


def test_a_stage_without_tables_has_no_queue(hall):
    organizer = hall.started()
    queue = organizer.queue()
    assert (queue["state"], queue["playing"], queue["waiting"]) == ("off", [], [])
    for reply in (
        place(organizer, 1, 1, 2),
        organizer.patch("/tables/1", {"closed": True}),
        organizer.post("/queue/stop"),
    ):
        assert reply.refusal == (409, "wrong_state")


def test_a_closed_tables_game_is_played_out_and_no_other_follows(hall):
    organizer = paired(hall, FIRST)
    assert organizer.patch("/tables/1", {"closed": True}).ok()["game"]["table"] == 1
    organizer.rule_result(1, 1)
    assert (organizer.playing(), organizer.queue()["closed_tables"]) == ({2: (1, 2)}, [1])
    assert organizer.patch("/tables/1", {"closed": False}).ok()["game"]["table"] == 3


def test_a_stop_can_be_taken_back_until_the_games_under_way_end(hall):
    organizer = paired(hall, FIRST, SECOND)
    assert organizer.post("/queue/stop").ok()["state"] == "stopped"
    organizer.rule_result(1, 1)
    assert organizer.playing() == {2: (1, 2)}
    assert len(organizer.post("/queue/resume").ok()["playing"]) == 2
    organizer.post("/queue/stop").ok()
    organizer.rule_result(1, 2)
    organizer.rule_result(1, 3)
    assert (organizer.get()["status"], len(organizer.get("/rounds")["rounds"])) == ("finished", 1)


def test_sending_a_game_back_succeeds_even_if_that_takes_it_out_of_the_draw(hall):
    organizer = hall.called(8, stage={"draw": "single_elimination"}, tables=4)
    ruling = organizer.rule_result(1, 1)["ruling"]["id"]
    organizer.rule_result(1, 2)
    assert (2, 1) in organizer.playing().values()
    organizer.game(1, 1).delete(f"/rulings/{ruling}").ok()
    assert organizer.game(2, 1).put("/place", {"at_table": None}).ok()["at_table"] is None
    assert sorted(organizer.playing().values()) == [(1, 1), (1, 3), (1, 4)]
    assert organizer.waiting() == []


def test_a_correction_that_makes_a_waiting_second_final_needless_ends_the_day(hall):
    organizer = hall.called(2, stage={"draw": "double_elimination"}, tables=1)
    organizer.rule_result(1, 1)
    organizer.patch("/tables/1", {"closed": True}).ok()
    organizer.rule_result(2, 1, ns=200, ew=300)
    assert organizer.waiting() == [(3, 1)]
    organizer.rule_result(2, 1, ns=300, ew=200)
    assert organizer.queue()["state"] == "ended"
    assert organizer.get("/standings")["final"]
    assert organizer.get("/bracket")["games"][-1]["status"] == "not_needed"
