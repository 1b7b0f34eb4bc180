"""Knockouts whose games are called to tables. Each team's seed is its id."""

from datetime import datetime, timedelta

from tests.support.calling import ONE_HAND, play
from tests.support.hall import hand
from tests.support.stages import byes, codes, games, ranks, withdraw

DOUBLE = {"draw": "double_elimination"}
BUY_BACKS = DOUBLE | {"buy_back": True}


def knockout(hall, teams, tables=2, rules=None, **stage):
    stages = [{"draw": "single_elimination", "tables": tables, **stage}]
    organizer = hall.tournament(0, stages=stages, **(rules or {}))
    organizer.post("/teams", {"teams": [{"name": f"Team {n}", "seed": n} for n in range(1, teams + 1)]}).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer


def meeting(organizer, where):
    return [(game["ns"]["team"]["id"], game["ew"]["team"]["id"]) for game in organizer.queue()[where]]


def game_of(organizer, team):
    queue = organizer.queue()
    [game] = (each for each in queue["playing"] + queue["waiting"] if team in _ids(each))
    return game


def _ids(game):
    return game["ns"]["team"]["id"], game["ew"]["team"]["id"]


def win(organizer, *teams):
    for team in teams:
        game = game_of(organizer, team)
        scores = (300, 200) if _ids(game)[0] == team else (200, 300)
        organizer.rule_result(game["round"], game["table"], *scores)


def statuses(organizer):
    return [round["status"] for round in organizer.get("/rounds").ok()["rounds"]]


def hold(organizer, round, table):
    return organizer.game(round, table).put("/place", {"at_table": None, "held": True}).ok()


def can_move(hall, organizer):
    return hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()


def test_a_slow_game_holds_up_only_the_games_that_wait_for_it(hall):
    organizer = knockout(hall, 8, tables=4)
    win(organizer, 2, 3)
    assert sorted(meeting(organizer, "playing")) == [(1, 8), (2, 3), (4, 5)]
    assert games(organizer, 2) == {2: (2, 3)}
    win(organizer, 2)
    assert organizer.post("/rounds/2/close").refusal[0] == 409
    win(organizer, 1, 4)
    assert games(organizer, 2) == {1: (1, 4), 2: (2, 3)}
    win(organizer, 1, 1)
    assert organizer.get()["status"] == "finished"
    assert ranks(organizer) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5, 8: 5}


def test_two_teams_with_byes_play_from_the_start(hall):
    organizer = knockout(hall, 5)
    assert (games(organizer, 1), sorted(byes(organizer, 1))) == ({2: (4, 5)}, [1, 2, 3])
    assert sorted(meeting(organizer, "playing")) == [(2, 3), (4, 5)]


def test_the_game_with_the_longest_run_behind_it_is_called_first(hall):
    organizer = knockout(hall, 4, tables=1, final={"best_of": 3}, third_place=True)
    win(organizer, 1, 2)
    assert (meeting(organizer, "playing"), meeting(organizer, "waiting")) == ([(1, 2)], [(4, 3)])


def test_a_winner_goes_on_only_once_its_table_is_freed(hall):
    organizer = knockout(hall, 3, rules=ONE_HAND)
    play(organizer, 1)
    assert meeting(organizer, "waiting") == []
    hall.wait(60)
    assert meeting(organizer, "playing") == [(1, 2)]


def test_a_correction_changes_a_game_that_is_still_waiting(hall):
    organizer = knockout(hall, 8, tables=1)
    win(organizer, 1, 4)
    assert (1, 4) in meeting(organizer, "waiting")
    reply = organizer.rule_result(1, 1, 200, 300)
    assert [warning["detail"] for warning in reply["warnings"]] == [
        "The game between Team 1 and Team 4 has left the queue."
    ]
    assert games(organizer, 2) == {1: (8, 4)}


def test_a_correction_after_the_call_takes_effect_when_that_game_is_sent_back(hall):
    organizer = knockout(hall, 8, tables=4)
    win(organizer, 1, 4)
    assert codes(organizer.rule_result(1, 1, 200, 300)) == ["next_round_started"]
    assert games(organizer, 2) == {1: (1, 4)}
    hold(organizer, 2, 1)
    assert games(organizer, 2) == {3: (8, 4)}
    assert (8, 4) in meeting(organizer, "playing")
    assert organizer.game(2, 1).post("/hands", hand(1, (7, 8), (6, 5))).refusal == (404, "not_found")
    can_move(hall, organizer)


def test_a_result_stays_fixed_until_both_games_that_it_led_to_are_sent_back(hall):
    organizer = knockout(hall, 4, **DOUBLE)
    win(organizer, 1, 2)
    organizer.rule_result(1, 1, 200, 300)
    hold(organizer, 2, 1)
    assert games(organizer, 2) == {1: (1, 2), 2: (4, 3)}
    hold(organizer, 2, 2)
    assert games(organizer, 2) == {3: (4, 2), 4: (1, 3)}


def test_a_result_taken_back_is_played_again_before_the_next_game(hall):
    organizer = knockout(hall, 8, tables=1)
    win(organizer, 1, 4)
    organizer.game(1, 1).delete("/rulings/1").ok()
    assert sorted(meeting(organizer, "waiting")) == [(1, 8), (3, 6)]


def test_a_match_keeps_its_table_and_a_round_that_no_match_needs_passes_empty(hall):
    organizer = knockout(hall, 4, best_of=3, final={"best_of": 1, "rules": {"target": 777}})
    win(organizer, 2)
    assert (game_of(organizer, 2)["round"], game_of(organizer, 2)["at_table"]) == (2, 2)
    match = organizer.game(2, 2).get()["match"]
    assert (match["name"], match["game"], match["wins"]) == ("Semi-final", 2, {"ns": 1, "ew": 0})
    win(organizer, 2, 1, 1)
    assert statuses(organizer) == ["closed", "closed", "closed", "running"]
    assert (games(organizer, 3), games(organizer, 4)) == ({}, {1: (1, 2)})
    rounds = [organizer.get(f"/rounds/{number}") for number in (3, 4)]
    assert [each["name"] for each in rounds] == ["Semi-finals, game 3", "Final"]
    assert [each["rules"]["target"] == 777 for each in rounds] == [False, True]


def test_the_final_can_be_lengthened_until_it_starts(hall):
    organizer = knockout(hall, 4)
    win(organizer, 1)
    longer = {"draw": "single_elimination", "tables": 2, "final": {"best_of": 3}}
    organizer.patch("", {"stages": [longer]}).ok()
    win(organizer, 2, 1)
    assert meeting(organizer, "playing") == [(1, 2)]


def test_level_totals_add_a_game(hall):
    organizer = knockout(hall, 2, tables=1, best_of=3, match_by="total")
    for round, scores in enumerate([(300, 200), (300, 200), (100, 300)], 1):
        organizer.rule_result(round, 1, *scores)
    assert organizer.playing() == {1: (4, 1)}
    win(organizer, 2)
    assert ranks(organizer) == {2: 1, 1: 2}


def test_a_correction_that_leaves_the_final_undecided_calls_its_next_game(hall):
    organizer = knockout(hall, 2, tables=1, best_of=3)
    win(organizer, 1, 1)
    assert "tournament_reopened" in codes(organizer.rule_result(2, 1, 200, 300))
    assert organizer.playing() == {1: (3, 1)}


def test_a_game_that_a_correction_makes_needless_can_be_sent_back(hall):
    organizer = knockout(hall, 4, best_of=3)
    win(organizer, 1, 4)
    assert "game_not_needed" in codes(organizer.rule_result(2, 1, 300, 200))
    organizer.game(3, 1).put("/place", {"at_table": None}).ok()
    assert (meeting(organizer, "playing"), meeting(organizer, "waiting")) == ([(2, 3)], [])


def test_a_beaten_team_is_out_when_its_time_to_buy_back_ends(hall):
    organizer = knockout(hall, 4, **BUY_BACKS)
    win(organizer, 1)
    [deadline] = organizer.get("/bracket")["buy_back_deadlines"]
    assert deadline["team"]["id"] == 4
    assert datetime.fromisoformat(deadline["until"]) == hall.now + timedelta(seconds=300)
    hall.wait(200)
    win(organizer, 2)
    hall.wait(100)
    hall.settle()
    buy_back = {"kind": "buy_back", "reason": "Paid"}
    assert "its time to do so has run out" in organizer.post("/teams/4/rulings", buy_back)["detail"]
    organizer.post("/teams/3/rulings", buy_back).ok()
    assert byes(organizer, 2) == [3]


def test_the_tournament_ends_by_itself_when_the_last_buy_back_lapses(hall):
    organizer = knockout(hall, 2, tables=1, **BUY_BACKS)
    win(organizer, 1)
    assert (organizer.get()["status"], organizer.get("/bracket")["champion"]) == ("running", None)
    hall.wait(300)
    hall.settle()
    assert (organizer.get()["status"], organizer.get("/bracket")["champion"]["id"]) == ("finished", 1)


def test_with_no_time_to_buy_back_only_a_team_that_paid_ahead_plays_on(hall):
    organizer = knockout(hall, 4, **BUY_BACKS, buy_back_seconds=0)
    organizer.post("/teams/3/rulings", {"kind": "buy_back", "reason": "Paid"}).ok()
    win(organizer, 1, 2)
    assert (games(organizer, 2), byes(organizer, 2)) == ({1: (1, 2)}, [3])


def test_a_leaver_s_waiting_game_becomes_a_bye_until_the_ruling_is_taken_back(hall):
    organizer = knockout(hall, 4, tables=1)
    ruling = withdraw(organizer, 3)
    assert (games(organizer, 1), byes(organizer, 1)) == ({1: (1, 4)}, [2])
    organizer.delete(f"/teams/3/rulings/{ruling['ruling']['id']}").ok()
    assert (meeting(organizer, "waiting"), byes(organizer, 1)) == ([(2, 3)], [])


def test_a_team_that_leaves_between_games_loses_its_match(hall):
    organizer = knockout(hall, 4, best_of=3)
    win(organizer, 1)
    hold(organizer, 2, 1)
    withdraw(organizer, 1)
    win(organizer, 2, 2)
    assert meeting(organizer, "playing") == [(4, 2)]
    can_move(hall, organizer)


def test_a_penalty_that_disqualifies_forfeits_a_game_that_is_waiting(hall):
    rules = {"rules": {"penalties": {"cheating": [{"disqualify": True}]}}}
    organizer = knockout(hall, 4, tables=1, rules=rules)
    penalty = {"kind": "penalty", "side": "ns", "offence": "cheating", "reason": "Marked cards"}
    organizer.game(1, 2).post("/rulings", penalty).ok()
    win(organizer, 1)
    assert meeting(organizer, "playing") == [(1, 3)]
    can_move(hall, organizer)


def test_an_absent_team_keeps_its_place_until_it_forfeits(hall):
    organizer = knockout(hall, 6, tables=3)
    organizer.patch("/teams/1", {"absent": True}).ok()
    win(organizer, 4)
    assert game_of(organizer, 1)["absent"] == [1]
    organizer.game(2, 1).post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Not here"}).ok()
    win(organizer, 3, 2)
    assert meeting(organizer, "playing") == [(4, 2)]


def test_a_late_team_can_take_up_a_bye_that_has_not_led_to_a_game(hall):
    organizer = knockout(hall, 5)
    organizer.post("/teams", {"teams": [{"name": "Team 6"}]}).ok()

    def seated_against(team):
        listed = [{"table": 2, "ns": 4, "ew": 5}, {"table": 9, "ns": team, "ew": 6}]
        return organizer.put("/rounds/1/games", {"games": listed, "byes": sorted({1, 2, 3} - {team})})

    assert seated_against(3).refusal == (409, "wrong_state")
    hold(organizer, 2, 2)
    seated_against(3).ok()
    assert games(organizer, 1) == {2: (4, 5), 4: (3, 6)}
    assert sorted(meeting(organizer, "playing")) == [(3, 6), (4, 5)]
    can_move(hall, organizer)


def test_stopping_the_calling_puts_out_no_team_that_has_not_lost(hall):
    organizer = knockout(hall, 8, tables=1)
    win(organizer, 1)
    organizer.post("/queue/stop").ok()
    win(organizer, 4)
    assert organizer.get()["status"] == "finished"
    assert ranks(organizer) == {**dict.fromkeys((1, 2, 3, 4, 6, 7), 1), 5: 7, 8: 7}
    can_move(hall, organizer)


def test_the_rounds_kept_for_long_matches_count_towards_the_limit(hall):
    organizer = hall.tournament(17, stages=[DOUBLE | {"best_of": 7, "tables": 4}])
    assert "would need 77 rounds" in organizer.post("/rounds/1/start")["detail"]


def test_the_expected_finish_counts_the_games_that_are_not_drawn_yet(hall):
    finishes = [knockout(hall, 4, **stage).queue()["expected_finish"] for stage in ({}, DOUBLE)]
    assert finishes[0] < finishes[1]


def test_a_round_stored_in_sections_is_read_whole_by_a_function_that_did_not_write_it(hall):
    organizer = knockout(hall, 200, tables=80)
    win(organizer, 100)
    id = organizer.path.rpartition("/")[2]
    read = hall.another_function(hall.store).runner.open(id).tournament
    assert read == hall.deps.runner.open(id).tournament
    assert (len(read.round(1).pairing.matches), len(read.round(1).noted.games)) == (72, 72)
