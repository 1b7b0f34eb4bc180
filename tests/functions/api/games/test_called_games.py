"""One game in a stage that calls its games to tables: whose it is, and when, and its own clock."""

import gzip
import json

import pytest

from functions.storage import keys
from tests.core.notation import sheet, written
from tests.support.damage import damage_game
from tests.support.hall import Organizer
from tests.support.interleaving import Tap, elsewhere
from tests.support.stages import result

FIRST, SECOND = written(1, "7/7 6/6"), written(2, "7/7 6/6")
REASON = {"reason": "From paper"}


def started(hall, teams=6, tables=2, **stage):
    """Games to 140, which two hands reach. The first are called at 18:00, and run from 18:02 to 18:22."""
    stage = stage or {"draw": "random", "rounds": 2}
    return hall.started(teams, rules={"target": 140}, stages=[{**stage, "tables": tables}])


@pytest.fixture
def organizer(hall):
    """Games 1 and 2 of round 1 are at tables 1 and 2, and game 3 waits."""
    return started(hall)


@pytest.fixture
def two_teams(hall):
    """Their one game is at table 1, and table 2 is free."""
    return started(hall, teams=2, draw="random", rounds=2, rematches=True)


def table(organizer, number, game=1, round=1):
    """That table's token, on that game."""
    return organizer.game(round, game).using(organizer.tablet(table=number).token)


def after(hall, seconds):
    hall.settle()
    hall.wait(seconds)
    hall.settle()


def win(tablet):
    tablet.post("/hands", FIRST).ok()
    return tablet.post("/hands", SECOND).ok()


def fields(reply, *names):
    return tuple(reply[name] for name in names)


def buzzers(organizer, game=1):
    events = organizer.events("game.warning", "game.expired")
    mine = (each for each in events if (each["data"]["round"], each["data"]["table"]) == (1, game))
    return [(each["type"].rpartition(".")[2], each["time"][11:16]) for each in mine]


def test_a_game_waits_until_it_is_called_and_then_has_its_own_clock(organizer):
    shown = "status", "at_table", "starts_at", "ends_at"
    playing = "playing", 1, "2027-03-06T18:02:00Z", "2027-03-06T18:22:00Z"
    assert fields(organizer.game(1, 1).get(), *shown) == playing
    for waiting in (organizer.game(1, 3).get(), organizer.game(2, 1).get()):
        assert fields(waiting, *shown) == ("waiting", None, None, None)
        assert waiting["advice"]["now"]["action"] == "wait"
    round = organizer.public.get("/rounds/1")
    assert fields(round, "called", "ends_at") == (True, None)
    assert fields(round["games"][0], *shown) == playing
    assert [each["data"]["at_table"] for each in organizer.events("game.called")] == [1, 2]


def test_elsewhere_a_game_is_at_the_table_of_its_number(hall):
    organizer = hall.started()
    assert fields(organizer.tablet(1, 2).post("/hands", FIRST), "at_table", "starts_at") == (2, None)
    assert organizer.game(2, 3).get()["at_table"] == 3
    assert organizer.events("hand.recorded")[0]["data"]["at_table"] == 2


def test_a_token_follows_its_table_and_not_the_number_of_a_game(hall, organizer):
    assert table(organizer, 2).post("/hands", FIRST).refusal == (403, "forbidden")
    assert table(organizer, 1, game=3).post("/hands", FIRST).refusal == (403, "forbidden")
    result(organizer, 1, 1, 200, 100)
    game = table(organizer, 1, game=3)
    assert fields(game.get(), "at_table", "seated") == (1, False)
    assert fields(game.post("/hands", FIRST).ok(), "next_hand", "seated") == (2, True)
    assert table(organizer, 2, game=3).post("/call").refusal == (403, "forbidden")


def test_a_hand_is_one_read_and_one_write_and_sets_no_timer(hall, organizer):
    tap = Tap(hall.store)
    tablet = table(elsewhere(organizer, tap), 1)
    hall.settle()
    armed = hall.timers.due(hall.now.replace(year=2028))
    for timer in armed:
        hall.timers.done(timer)
    for hand in (FIRST, SECOND):
        tap.calls.clear()
        tablet.post("/hands", hand).ok()
        assert tap.kinds == ["read", "write"]
        assert [put.item.key for put in tap.calls[1][1]] == [keys.game(organizer.id, keys.GameId(1, 1))]
        if hand is FIRST:
            hall.settle()
            assert armed
            assert hall.timers.due(hall.now.replace(year=2028)) == []


def test_a_table_that_undoes_its_last_hand_in_time_keeps_its_game(hall, organizer, tablet):
    assert win(tablet)["advice"]["may_change_hand"] == 2
    after(hall, 59)
    assert tablet.delete("/hands/2").ok()["status"] == "playing"
    after(hall, 300)
    assert fields(tablet.get(), "at_table", "freed") == (1, False)
    assert organizer.game(1, 3).get()["status"] == "waiting"


@pytest.mark.parametrize("is_timer_late", [False, True])
def test_after_its_turn_a_table_can_undo_nothing(hall, organizer, tablet, is_timer_late):
    tablet.post("/hands", FIRST).ok()
    hall.wait(1320)
    assert tablet.post("/finish").ok()["advice"]["may_reopen"]
    hall.wait(60) if is_timer_late else after(hall, 60)
    assert fields(tablet.get()["advice"], "may_change_hand", "may_reopen") == (None, False)
    for undo in (
        tablet.delete("/finish"),
        tablet.delete("/hands/1"),
        tablet.put("/hands/1", written(1, "6/6 7/7")),
    ):
        assert undo.refusal == (403, "organizer_only")
    hall.settle()
    assert fields(tablet.get(), "status", "at_table", "freed") == ("final", 1, True)


def test_a_mended_score_keeps_the_table_for_another_turn_unless_both_sides_confirm(hall, organizer, tablet):
    win(tablet)
    after(hall, 50)
    seen = {"If-Match": tablet.put("/hands/2", written(2, "7/8 6/5")).ok().headers["ETag"]}
    after(hall, 50)
    for side in ("ns", "ew"):
        assert not tablet.get()["freed"]
        tablet.post("/confirm", {"side": side}, headers=seen).ok()
        hall.settle()
    assert tablet.get()["freed"]


def test_a_penalty_frees_the_table_at_once_only_if_it_ends_the_game(organizer):
    win(table(organizer, 1))
    # Level at 170, so the game goes on.
    for hand in sheet("4/7 4/6", "4/6 4/7", "4/7 4/6", "4/6 4/7"):
        table(organizer, 2, game=2).post("/hands", hand).ok()
    penalty = {"kind": "penalty", "side": "ew", "hand": 2, "points": 10, **REASON}
    for game, freed in ((organizer.game(1, 1), False), (organizer.game(1, 2), True)):
        game.post("/rulings", penalty).ok()
        assert fields(game.get(), "status", "freed") == ("final", freed)


def test_a_full_log_does_not_keep_a_game_at_its_table(hall, organizer, tablet, monkeypatch):
    win(tablet)
    for limit in ("MAX_LOG_ENTRIES", "OFFICIALS_ENTRIES"):
        monkeypatch.setattr(f"core.game.game.{limit}", 1)
    after(hall, 60)
    assert tablet.get()["freed"]


def test_neither_the_buzzer_nor_the_freeing_makes_what_a_table_saw_stale(hall, tablet):
    seen = {"If-Match": tablet.post("/hands", FIRST).ok().headers["ETag"]}
    after(hall, 1320)
    seen = {"If-Match": tablet.post("/finish", headers=seen).ok().headers["ETag"]}
    after(hall, 60)
    assert fields(tablet.post("/confirm", {"side": "ns"}, headers=seen), "freed", "confirmed") == (
        True,
        ["ns"],
    )


def test_an_offline_tables_hands_are_held_for_their_own_game_once_another_is_there(organizer, tablet):
    tablet.post("/hands", FIRST).ok()
    result(organizer, 1, 1, 100, 200)
    assert organizer.game(1, 3).get()["at_table"] == 1

    assert tablet.post("/hands", FIRST).status == 200
    for _ in range(2):
        assert fields(tablet.post("/hands", SECOND), "code", "held") == ("game_over", True)
    assert organizer.game(1, 3).get()["hands"] == []

    organizer.game().delete("/rulings/1").ok()
    accepted = organizer.game().post("/held").ok()
    assert (accepted["status"], accepted["ns"]["score"], accepted["held"]) == ("final", 140, [])


def test_a_moved_game_keeps_its_clock_and_holds_what_its_old_table_sends(hall, two_teams):
    old, new = table(two_teams, 1), table(two_teams, 2)
    old.post("/hands", FIRST).ok()
    hall.wait(300)
    assert two_teams.game().put("/place", {"at_table": 2}).ok()["ends_at"] == "2027-03-06T18:22:00Z"

    for hand in (SECOND, written(1, "6/6 7/7")):
        assert fields(old.post("/hands", hand), "code", "held") == ("wrong_game", True)
    bids = {"number": 2, "ns": {"bids": [7]}, "ew": {"bids": [6]}}
    for refused in (old.put("/bids", bids), old.post("/finish"), old.post("/call")):
        assert (refused.refusal, refused["detail"]) == (
            (409, "wrong_game"),
            "This game has moved to table 2.",
        )
    assert old.delete("/hands/1").refusal == (403, "organizer_only")

    assert [hand["number"] for hand in new.post("/hands", SECOND).ok()["held"]] == [1]
    assert old.post("/confirm", {"side": "ns"}).refusal == (409, "wrong_game")
    assert old.post("/hands", SECOND).status == 200


def test_a_game_sent_back_holds_its_tables_hand_until_it_is_there_again(hall, organizer, tablet):
    organizer.game().put("/place", {"at_table": None, "held": True}).ok()
    assert fields(tablet.post("/hands", FIRST), "code", "held") == ("wrong_game", True)
    assert fields(tablet.get(), "status", "hands") == ("waiting", [])

    hall.wait(600)
    organizer.game().put("/place", {"at_table": None}).ok()
    result(organizer, 1, 3, 200, 100)
    game = tablet.post("/hands", FIRST).ok()
    assert fields(game, "next_hand", "held", "ends_at") == (2, [], "2027-03-06T18:32:00Z")


def test_a_game_never_called_takes_no_hand_finish_or_extra_time(organizer):
    game = organizer.game(1, 3)
    for refused in (
        game.post("/hands", FIRST),
        game.post("/hands", FIRST | REASON),
        game.post("/finish"),
        game.post("/rulings", {"kind": "extra_time", "seconds": 60, **REASON}),
    ):
        assert refused.refusal == (409, "round_not_started")
    assert game.get()["version"] == 0


@pytest.mark.parametrize(("round", "game"), [(1, 3), (2, 1)])
def test_a_result_ends_a_game_in_the_queue_without_a_table(organizer, round, game):
    result(organizer, round, game, 200, 100)
    assert fields(organizer.game(round, game).get(), "status", "at_table", "freed") == ("final", None, True)


def reopened(hall, organizer, seconds):
    """Game 1 is won after that long, and freed. The organizer then removes its last hand."""
    hall.wait(seconds)
    table(organizer, 1).post("/hands", FIRST | {"played_at": "2027-03-06T18:00:00Z"}).ok()
    table(organizer, 1).post("/hands", SECOND).ok()
    after(hall, 60)
    organizer.game().delete("/hands/2?reason=Misdeal").ok()
    assert fields(organizer.game().get(), "status", "at_table", "next_hand") == ("waiting", None, 2)


def test_a_game_that_comes_back_with_hands_has_the_time_that_it_had_left(hall, organizer):
    reopened(hall, organizer, 17 * 60)
    result(organizer, 1, 2, 200, 100)
    game = table(organizer, 2).get()
    assert fields(game, "at_table", "starts_at", "ends_at") == (
        2,
        "2027-03-06T18:20:00Z",
        "2027-03-06T18:25:00Z",
    )
    after(hall, 600)
    assert buzzers(organizer) == [("warning", "18:23"), ("expired", "18:25")]


def test_a_game_that_comes_back_after_its_buzzer_has_one_hand_to_play(hall, organizer):
    reopened(hall, organizer, 23 * 60)
    result(organizer, 1, 2, 200, 100)
    assert table(organizer, 2).get()["status"] == "time_up"
    assert table(organizer, 2).post("/hands", written(2, "6/6 7/7")).ok()["ended_by"] == "time"


def test_an_official_can_give_a_game_that_came_back_its_right_hand(hall, organizer):
    reopened(hall, organizer, 600)
    assert fields(organizer.game().post("/hands", SECOND), "code", "held") == ("wrong_game", True)
    assert fields(organizer.game().post("/hands", SECOND | REASON), "status", "held") == ("final", [])
    assert organizer.game().get()["freed"]


def test_a_knockout_refuses_a_ruling_that_leaves_a_result_level(hall):
    game = started(hall, 4, draw="single_elimination").game()
    level = game.post("/rulings", {"kind": "result", "ns": 150, "ew": 150, **REASON})
    assert (level.refusal, game.get()["status"]) == ((409, "wrong_state"), "playing")
    game.post("/rulings", {"kind": "result", "ns": 160, "ew": 150, **REASON}).ok()
    penalty = game.post("/rulings", {"kind": "penalty", "side": "ns", "points": 10, **REASON})
    assert (penalty.refusal, game.get()["winner"]) == ((409, "wrong_state"), "ns")


def test_each_game_has_its_own_warning_and_buzzer_and_the_round_has_none(hall, organizer):
    hall.wait(300)
    result(organizer, 1, 2, 200, 100)
    for _ in range(30):
        after(hall, 60)
    assert buzzers(organizer, 1) == [("warning", "18:20"), ("expired", "18:22")]
    assert buzzers(organizer, 2) == []
    assert buzzers(organizer, 3) == [("warning", "18:25"), ("expired", "18:27")]
    assert organizer.events("round.warning", "round.expired") == []


def test_a_pause_stops_every_clock_and_writes_no_game(hall, organizer, tablet):
    version = tablet.get()["version"]
    after(hall, 420)
    organizer.post("/rounds/1/pause").ok()
    after(hall, 3600)
    assert fields(tablet.get(), "version", "ends_at", "paused_seconds_left") == (version, None, 900)
    assert tablet.post("/hands", FIRST).ok()["status"] == "playing"
    organizer.post("/rounds/1/resume").ok()
    after(hall, 780)
    assert buzzers(organizer, 2) == [("warning", "19:20")]
    after(hall, 120)
    assert buzzers(organizer, 2) == [("warning", "19:20"), ("expired", "19:22")]


def test_a_round_that_opens_in_a_pause_is_paused_and_any_round_resumes_them_all(organizer):
    organizer.post("/rounds/1/pause").ok()
    result(organizer, 2, 1, 200, 100)
    assert [round["status"] for round in organizer.get("/rounds")["rounds"]] == ["paused", "paused"]
    organizer.post("/rounds/2/resume").ok()
    assert [round["status"] for round in organizer.get("/rounds")["rounds"]] == ["running", "running"]


def test_an_extension_is_for_the_games_under_way_and_loses_no_buzzer_to_a_late_timer(hall, organizer, tablet):
    hall.settle()
    hall.wait(1380)
    organizer.post("/rounds/1/extend", {"seconds": 200}).ok()
    result(organizer, 1, 2, 200, 100)
    organizer.post("/rounds/1/extend", {"seconds": 100}).ok()
    deadlines = [game["ends_at"][11:19] for game in organizer.get("/rounds/1")["games"]]
    assert deadlines == ["18:28:00", "18:26:20", "18:46:40"]
    assert tablet.post("/hands", FIRST).ok()["status"] == "playing"
    after(hall, 300)
    assert [time for _, time in buzzers(organizer)] == ["18:20", "18:22", "18:26", "18:28"]
    assert tablet.post("/hands", written(2, "6/6 7/7")).ok()["ended_by"] == "time"
    texts = [entry["text"] for entry in organizer.get("/log")["entries"]]
    assert "Each game under way in round 1 is extended by 1 minute and 40 seconds." in texts


def test_shortening_brings_the_buzzer_forward_and_extra_time_puts_it_back(hall, organizer):
    hall.settle()
    organizer.post("/rounds/1/extend", {"seconds": -1110}).ok()
    organizer.game(1, 2).post("/rulings", {"kind": "extra_time", "seconds": 90, **REASON}).ok()
    after(hall, 210)
    assert (buzzers(organizer, 1), buzzers(organizer, 2)) == ([("expired", "18:03")], [("warning", "18:03")])


def test_a_rounds_clocks_take_a_limited_number_of_changes_but_can_always_resume(organizer, monkeypatch):
    monkeypatch.setattr("core.tournament.timing.MAX_CLOCK_CHANGES", 1)
    organizer.post("/rounds/1/pause").ok()
    assert organizer.post("/rounds/1/extend", {"seconds": 60}).refusal == (413, "too_large")
    organizer.post("/rounds/1/resume").ok()


def test_the_logs_tell_where_a_game_has_been(hall, two_teams):
    two_teams.game().put("/place", {"at_table": 2}).ok()
    result(two_teams, 1, 1, 200, 100)
    entries = two_teams.game().get("/log")["entries"]
    assert [(each["action"], each["data"].get("at_table")) for each in entries] == [
        ("called", 1),
        ("called", 2),
        ("ruled", None),
        ("table_freed", None),
    ]
    [moved] = (each["text"] for each in two_teams.get("/log")["entries"] if each["action"] == "called")
    assert moved.endswith("the game is called to table 2.")


def test_a_damaged_game_gives_up_its_table_once_it_has_a_result(hall, organizer, tablet):
    tablet.post("/hands", FIRST).ok()
    hall.settle()
    damage_game(hall.store, organizer.id)
    refused = tablet.post("/hands", SECOND)
    assert refused.refusal == (409, "game_damaged")
    assert "round 1, game 1 is damaged" in refused["detail"]
    result(organizer, 1, 1, 200, 100)
    assert organizer.game(1, 3).get()["at_table"] == 1


def imported(hall, file):
    made = hall.admin.post("/v1/imports", file).ok()
    return Organizer(hall, made["id"], made["organizer_token"])


def test_a_copy_has_the_same_clocks_and_announces_only_what_is_owed(hall, organizer):
    organizer.post("/rounds/1/pause").ok()
    hall.wait(60)
    organizer.post("/rounds/1/resume").ok()
    result(organizer, 1, 2, 200, 100)
    after(hall, 1200)
    copy = imported(hall, organizer.get("/export").content)
    for game in (1, 2, 3):
        assert copy.game(1, game).get().json == organizer.game(1, game).get().json
    after(hall, 120)
    assert buzzers(copy) == [("expired", "18:23")]


@pytest.mark.parametrize(
    "change",
    [{"first_change": 1}, {"end_of_changes": 0}, {"starts_at": "2027-03-06T17:00:00Z"}, {"seconds_left": -1}],
)
def test_a_file_whose_call_makes_no_sense_is_refused(hall, organizer, change):
    file = json.loads(gzip.decompress(organizer.get("/export").content))
    file["games"][0]["log"]["entries"][0]["action"]["sitting"] |= change
    assert hall.admin.post("/v1/imports", file).status == 422


def test_an_export_that_a_call_cuts_across_can_still_be_imported(hall, organizer, tablet):
    """Game 1 is read at its table, and game 3 once it has been called there."""
    win(tablet)
    hall.settle()
    hall.wait(60)
    first = keys.game(organizer.id, keys.GameId(1, 1))

    class Torn(Tap):
        def read(self, wanted):
            wanted = list(wanted)
            if first not in wanted:
                return super().read(wanted)
            early = super().read([first])
            hall.settle()
            return super().read(wanted) | early

    copy = imported(hall, elsewhere(organizer, Torn(hall.store)).get("/export").ok().content)
    assert (copy.game(1, 1).get()["freed"], copy.game(1, 3).get()["at_table"]) == (True, 1)
