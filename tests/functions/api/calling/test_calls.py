"""Games go to tables as those come free, and the stage runs by itself."""

import pytest

from tests.support.calling import FIRST, ONE_HAND, SECOND, paired, play
from tests.support.stages import codes, games


def test_starting_the_stage_fills_the_tables_and_the_reply_shows_it(hall):
    organizer = hall.tournament(6, stages=[{"draw": "random", "tables": 2}])
    shown = organizer.post("/rounds/1/start").ok()["games"]
    assert [(game["at_table"], game["status"]) for game in shown] == [
        (1, "playing"),
        (2, "playing"),
        (None, "waiting"),
    ]


def test_a_finished_game_keeps_its_table_for_a_minute(hall):
    organizer = paired(hall, FIRST, SECOND, **ONE_HAND)
    play(organizer, 2)
    hall.wait(59)
    assert organizer.playing() == {1: (1, 1), 2: (1, 2)}
    hall.wait(1)
    assert organizer.playing() == {1: (1, 1), 2: (1, 3)}


def test_both_sides_confirming_frees_the_table_at_once(hall):
    organizer = paired(hall, FIRST, SECOND, **ONE_HAND)
    game = play(organizer, 1)
    game.post("/confirm", {"side": "ns"}).ok()
    assert organizer.playing()[1] == (1, 1)
    game.post("/confirm", {"side": "ew"}).ok()
    assert organizer.playing()[1] == (1, 3)


def test_a_ruling_calls_the_next_game_without_the_relay(hall):
    organizer = paired(hall, FIRST, SECOND)
    assert organizer.rule_result(1, 1)["game"]["freed"]
    assert organizer.game(1, 3).get()["at_table"] == 1


def test_a_later_round_opens_for_two_free_teams_and_rounds_close_in_order(hall):
    organizer = paired(hall, FIRST, [(1, 3), (2, 4), (5, 6)], tables=3)
    organizer.rule_result(1, 1)
    assert organizer.playing() == {2: (1, 2), 3: (1, 3)}
    organizer.rule_result(1, 2)
    assert organizer.playing() == {1: (2, 1), 2: (2, 2), 3: (1, 3)}
    organizer.rule_result(2, 1)
    organizer.rule_result(2, 2)
    assert organizer.get()["open_rounds"] == [1, 2]
    organizer.rule_result(1, 3)
    assert organizer.get()["open_rounds"] == [2]


@pytest.mark.parametrize(
    ("stage", "games"),
    [
        ({"draw": "random", "rounds": 3}, 9),
        ({"draw": "swiss", "rounds": 3}, 9),
        ({"draw": "round_robin"}, 21),
        ({"draw": "round_robin", "pools": 2}, 9),
    ],
)
def test_seven_teams_on_two_tables_play_to_the_end_by_themselves(hall, stage, games):
    organizer = hall.started(7, stages=[{**stage, "tables": 2}], **ONE_HAND)
    while playing := organizer.queue()["playing"]:
        teams = [game[side]["team"]["id"] for game in playing for side in ("ns", "ew")]
        assert len(teams) == len(set(teams))
        play(organizer, min(playing, key=lambda game: game["starts_at"])["at_table"])
        hall.wait(60)
    assert (organizer.get()["status"], organizer.queue()["state"]) == ("finished", "ended")
    assert len(organizer.events("game.called")) == games


def test_a_tables_page_follows_the_games_called_there(hall):
    organizer = paired(hall, FIRST)
    organizer.rule_result(1, 2)
    assert organizer.public.get("/tables/2")["game"]["table"] == 3
    organizer.rule_result(1, 3)
    table = organizer.public.get("/tables/2").json
    assert (table["game"]["table"], table["game"]["freed"], table["called"]) == (3, True, True)
    assert [card["table"] for card in organizer.get("/tables")["tables"]] == [1, 2]


def test_a_paused_hall_frees_tables_but_calls_nothing(hall):
    organizer = paired(hall, FIRST)
    organizer.post("/rounds/1/pause").ok()
    organizer.rule_result(1, 1)
    assert (organizer.queue()["state"], organizer.playing()) == ("paused", {2: (1, 2)})
    organizer.post("/rounds/1/resume").ok()
    assert organizer.playing() == {1: (1, 3), 2: (1, 2)}


def test_a_pause_can_be_resumed_after_the_rounds_last_game(hall):
    organizer = paired(hall, [(1, 2)], [(2, 1)])
    organizer.post("/rounds/1/pause").ok()
    organizer.rule_result(1, 1)
    assert organizer.playing() == {}
    organizer.post("/rounds/1/resume").ok()
    assert (organizer.playing(), organizer.get()["open_rounds"]) == ({1: (2, 1)}, [2])


def test_a_freed_game_that_is_unfinished_again_waits_for_a_table(hall):
    organizer = paired(hall, FIRST)
    ruling = organizer.rule_result(1, 1)["ruling"]["id"]
    organizer.game(1, 1).delete(f"/rulings/{ruling}").ok()
    assert (organizer.playing(), organizer.waiting()) == ({1: (1, 3), 2: (1, 2)}, [(1, 1)])
    organizer.rule_result(1, 2)
    assert organizer.playing()[2] == (1, 1)


def test_an_absent_teams_game_is_passed_over_until_a_ruling(hall):
    organizer = paired(hall, FIRST, tables=1)
    organizer.patch("/teams/3", {"absent": True}).ok()
    organizer.rule_result(1, 1)
    queue = organizer.queue()
    assert [(game["table"], game["absent"], game["expected_at"]) for game in queue["waiting"]] == [
        (2, [3], None)
    ]
    assert [(warning["code"], warning["team"]) for warning in queue["warnings"]] == [("team_absent", 3)]
    organizer.game(1, 2).post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Went home"}).ok()
    organizer.rule_result(1, 3)
    assert organizer.get()["status"] == "finished"


def test_a_team_with_a_fixed_table_waits_for_it_and_has_the_first_claim(hall):
    organizer = paired(hall, FIRST, [(1, 5), (2, 3), (4, 6)], fixed={5: 1})
    assert organizer.playing() == {1: (1, 3), 2: (1, 1)}
    organizer.rule_result(1, 1)
    organizer.rule_result(1, 3)
    assert organizer.playing() == {1: (2, 1), 2: (1, 2)}


def test_a_fixed_table_is_the_last_that_other_teams_are_given(hall):
    organizer = paired(hall, [(1, 2)], teams=3, fixed={3: 1})
    assert organizer.playing() == {2: (1, 1)}


def test_a_fixed_table_that_is_closed_is_ignored_with_a_warning(hall):
    organizer = paired(hall, FIRST, SECOND, fixed={1: 2})
    [warning] = organizer.patch("/tables/2", {"closed": True}).ok()["warnings"]
    assert (warning["code"], warning["team"]) == ("fixed_table_ignored", 1)
    for number in (1, 2, 3):
        organizer.rule_result(1, number)
    assert organizer.playing() == {1: (2, 1)}


@pytest.mark.parametrize(
    ("fixed", "why"), [({2: 3}, "only up to table 2"), ({1: 1, 2: 2}, "must move to table 1")]
)
def test_a_fixed_table_that_cannot_be_honoured_is_named(hall, fixed, why):
    organizer = paired(hall, [(1, 2)], [(1, 2)], fixed=fixed)
    [warning] = organizer.queue()["warnings"]
    assert (organizer.playing(), warning["team"]) == ({1: (1, 1)}, 2)
    assert why in warning["detail"]


def test_a_fixed_table_out_of_range_is_named_when_it_is_set_and_at_the_start(hall):
    organizer = hall.tournament(6, stages=[{"draw": "random", "rounds": 2, "tables": 2}])
    assert codes(organizer.patch("/teams/1", {"fixed_table": 5}).ok()) == ["fixed_table_ignored"]
    assert codes(organizer.patch("/teams/2", {"name": "Aces"}).ok()) == []
    assert codes(organizer.post("/rounds/1/start").ok()) == ["fixed_table_ignored"]


@pytest.mark.parametrize("stage", [{"draw": "random", "rounds": 2}, {"draw": "round_robin", "pools": 2}])
def test_a_fixed_table_does_not_change_a_games_number(hall, stage):
    organizer = hall.started(8, stages=[{**stage, "tables": 9}])
    drawn = games(organizer, 2)
    organizer.patch("/teams/1", {"fixed_table": 9}).ok()
    assert games(organizer, 2) == drawn


def test_the_number_of_tables_can_change_in_mid_play(hall):
    organizer = hall.called(8, tables=1)
    organizer.patch("", {"stages": [{"draw": "random", "tables": 3}]}).ok()
    assert list(organizer.playing()) == [1, 2, 3]
    organizer.patch("", {"stages": [{"draw": "random", "tables": 2}]}).ok()
    assert list(organizer.playing()) == [1, 2, 3]
    organizer.rule_result(*organizer.playing()[3])
    assert list(organizer.playing()) == [1, 2]


def test_a_match_keeps_its_table_though_a_lower_one_is_free(hall):
    organizer = hall.called(4, stage={"draw": "single_elimination", "best_of": 3})
    for _ in range(2):
        organizer.rule_result(*organizer.playing()[1])
    organizer.rule_result(*organizer.playing()[2])
    assert {table: round for table, (round, _) in organizer.playing().items()} == {2: 2}


def test_a_match_plays_on_ahead_of_the_games_that_are_waiting(hall):
    organizer = hall.called(4, tables=1, stage={"draw": "single_elimination", "best_of": 3})
    organizer.rule_result(1, 1)
    assert (organizer.playing()[1][0], organizer.waiting()) == (2, [(1, 2)])
