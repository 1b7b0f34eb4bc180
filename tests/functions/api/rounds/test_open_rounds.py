"""Rounds that overlap, where games are called to tables: how they open, close and end a stage."""

import gzip
import json

import pytest

from tests.support.damage import damage_game
from tests.support.hall import Organizer, hand
from tests.support.interleaving import Tap, crash_after, elsewhere, mishaps
from tests.support.stages import byes, codes, games, meetings, result, withdraw

KNOCKOUT = {"draw": "single_elimination", "teams": 2}


def started(hall, teams, tables, *later, **stage):
    stage = {"draw": "random", "rounds": 3, "tables": tables, **stage}
    return hall.started(teams, stages=[{key: each for key, each in stage.items() if each}, *later])


def playing(organizer):
    """With no wait for the relay: an organizer's request calls games by itself."""
    return [(game["round"], game["table"]) for game in organizer.get("/queue").ok()["playing"]]


def win(organizer, round, table):
    """The lower id wins, on paper, which frees the table at once."""
    return result(organizer, round, table, *(300 - team for team in games(organizer, round)[table]))


def play_on(organizer, but=()):
    while left := [game for game in playing(organizer) if game not in but]:
        win(organizer, *left[0])


def statuses(organizer):
    return [round["status"] for round in organizer.get("/rounds").ok()["rounds"]]


def game_of(organizer, team, round):
    [table] = [table for table, teams in games(organizer, round).items() if team in teams]
    return organizer.game(round, table)


def moved(organizer):
    made = organizer.hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
    return Organizer(organizer.hall, made["id"], made["organizer_token"])


def pair(organizer, round, pairs, byes=()):
    listed = [{"table": table, "ns": ns, "ew": ew} for table, (ns, ew) in enumerate(pairs, 1)]
    return organizer.put(f"/rounds/{round}/games", {"games": listed, "byes": list(byes)})


@pytest.fixture
def slow(hall):
    """Eight teams have played all that they can without the two in round 1's first game."""
    organizer = started(hall, 8, 4)
    play_on(organizer, but=[(1, 1)])
    assert statuses(organizer) == ["running"] * 3
    return organizer


def test_rounds_close_in_order_and_the_last_game_finishes_the_tournament(slow):
    assert slow.get()["open_rounds"] == [1, 2, 3]
    play_on(slow)
    assert [event["data"]["round"] for event in slow.events("round.closed")] == [1, 2, 3]
    assert (slow.get()["status"], slow.get()["open_rounds"]) == ("finished", [])


def test_the_public_standings_count_every_open_round(slow):
    rows = slow.public.get("/standings")["standings"]
    assert rows == slow.get("/standings")["standings"]
    # Of 12 games, one is in play and four wait for its teams.
    assert sum(row["wins"] for row in rows) == 7
    assert {row["team"]["id"] for row in rows if row["live_score"] is not None} == set(games(slow, 1)[1])


def test_the_standings_after_an_open_round_leave_out_later_games(slow):
    assert sum(row["wins"] for row in slow.get("/standings?round=1").ok()["standings"]) == 3


def test_a_bye_counts_once_its_round_has_closed(hall):
    organizer = started(hall, 5, 1)
    [bye] = byes(organizer, 1)
    assert organizer.standings()[bye]["wins"] == 0
    win(organizer, 1, 1), win(organizer, 1, 2)
    assert organizer.standings()[bye]["wins"] == 1


def test_a_later_round_cannot_be_started_by_hand_and_an_open_one_needs_no_start(hall):
    organizer = started(hall, 8, 2)
    assert "starts by itself" in organizer.post("/rounds/2/start")["detail"]
    assert organizer.post("/rounds/1/start").status == 200
    assert statuses(organizer) == ["running", "drawn", "drawn"]


def test_even_force_does_not_close_a_round_with_games_not_called(hall):
    refused = started(hall, 8, 2).post("/rounds/1/close", {"force": True})
    assert (refused.refusal, refused["tables"]) == ((409, "games_unfinished"), [3, 4])


def test_force_ends_the_games_under_way_of_the_first_open_round_only(slow):
    assert "close in order" in slow.post("/rounds/2/close", {"force": True})["detail"]
    slow.post("/rounds/1/close", {"force": True}).ok()
    assert [round for round, _ in playing(slow)] == [2, 2]


def test_a_close_lets_the_other_rounds_play_on(hall):
    organizer = started(hall, 8, 4)
    for table in (2, 3, 4):
        win(organizer, 1, table)
    later, replies = next(game for game in playing(organizer) if game[0] > 1), []

    def with_hands_meanwhile(call, changes):
        call(changes)
        for game in ((1, 1), later):
            replies.append(organizer.game(*game).post("/hands", hand(1, (7, 8), (5, 5))).status)

    tap = Tap(hall.store)
    write = tap.write
    tap.write = lambda changes: write(changes) if replies else with_hands_meanwhile(write, changes)
    elsewhere(organizer, tap).post("/rounds/1/close", {"force": True}).ok()
    assert replies == [503, 201]


def test_swiss_draws_and_starts_each_round_at_the_close_of_the_last(hall):
    organizer = started(hall, 6, 3, draw="swiss")
    play_on(organizer, but=[(1, 1)])
    assert statuses(organizer) == ["running"]
    win(organizer, 1, 1)
    assert (statuses(organizer), len(playing(organizer))) == (["closed", "running"], 3)
    play_on(organizer)
    assert organizer.get()["status"] == "finished"


def test_a_manual_round_starts_once_it_is_paired(hall):
    organizer = hall.tournament(4, stages=[{"draw": "manual", "rounds": 3, "tables": 2}])
    pair(organizer, 1, [(1, 2), (3, 4)]).ok()
    pair(organizer, 3, [(1, 4), (2, 3)]).ok()
    organizer.post("/rounds/1/start").ok()
    play_on(organizer)
    assert organizer.get()["open_rounds"] == []
    pair(organizer, 2, [(1, 3), (2, 4)]).ok()
    assert playing(organizer) == [(2, 1), (2, 2)]


def test_the_start_draws_the_rest_of_a_stage_begun_by_hand(hall):
    organizer = hall.tournament(4, stages=[{"draw": "random", "rounds": 3, "tables": 2}])
    pair(organizer, 1, [(1, 2), (3, 4)]).ok()
    organizer.post("/rounds/1/start").ok()
    play_on(organizer)
    assert statuses(organizer) == ["closed"] * 3


def test_pools_are_played_out_and_the_next_stage_waits_for_the_organizer(hall):
    knockout = {"draw": "single_elimination", "per_pool": 1}
    organizer = started(hall, 7, 3, knockout, draw="round_robin", rounds=None, pools=2)
    play_on(organizer)
    assert statuses(organizer) == ["closed"] * 3 + ["drawn"]
    assert organizer.post("/rounds/4/start").ok()["status"] == "running"


def test_the_next_stage_can_start_while_the_last_game_still_has_its_table(hall):
    organizer = started(hall, 4, 2, KNOCKOUT, rounds=1)
    win(organizer, 1, 1)
    assert organizer.post("/rounds/2/start").refusal == (409, "games_unfinished")
    for number in (1, 2, 3, 4):
        game = organizer.game(1, 2)
        if game.get()["status"] != "final":
            game.post("/hands", hand(number, (13, 13), (4, 0))).ok()
    assert playing(organizer) == [(1, 2)]
    organizer.post("/rounds/2/start").ok()
    assert (statuses(organizer), playing(organizer)) == (["closed", "running"], [])


def test_a_correction_to_a_round_that_closed_by_itself_moves_the_standings_and_no_game(hall):
    organizer = started(hall, 4, 2)
    win(organizer, 1, 1), win(organizer, 1, 2)
    before, teams = playing(organizer), games(organizer, 1)[1]
    result(organizer, 1, 1, *(300 + team for team in teams))
    assert [organizer.standings()[team]["wins"] for team in sorted(teams)] == [0, 1]
    assert playing(organizer) == before


def test_a_team_that_leaves_forfeits_in_every_open_round_and_can_come_back(slow):
    team, _ = games(slow, 1)[1]
    # So that its opponent is not called away before the ruling is taken back.
    slow.post("/rounds/1/pause").ok()
    ruling = withdraw(slow, team)
    assert codes(ruling).count("result_changed") == 3
    assert [game_of(slow, team, round).get()["ended_by"] for round in (1, 2, 3)] == ["forfeit"] * 3
    slow.delete(f"/teams/{team}/rulings/{ruling['ruling']['id']}").ok()
    assert [game_of(slow, team, round).get()["status"] for round in (2, 3)] == ["waiting"] * 2
    slow.post("/rounds/2/resume").ok()
    play_on(slow)
    assert slow.get()["status"] == "finished"


@pytest.mark.parametrize(
    ("draw", "code"), [("random", "result_changed"), ("single_elimination", "level_game")]
)
def test_a_team_let_back_in_after_its_round_has_closed_is_level_until_a_ruling(hall, draw, code):
    organizer = started(hall, 4, 2, draw=draw, rounds=2 if draw == "random" else None)
    team, _ = games(organizer, 1)[2]
    win(organizer, 1, 1)
    for table in (1, 2):
        organizer.patch(f"/tables/{table}", {"closed": True}).ok()
    ruling = withdraw(organizer, team)["ruling"]
    assert statuses(organizer)[0] == "closed"
    warned = codes(organizer.delete(f"/teams/{team}/rulings/{ruling['id']}").ok())
    assert {code, "game_left_unfinished"} <= set(warned)
    assert organizer.game(1, 2).get()["winner"] is None
    assert ("level_game" in codes(organizer.queue())) == (code == "level_game")
    win(organizer, 1, 2)
    organizer.patch("/tables/1", {"closed": False}).ok()
    play_on(organizer)
    assert organizer.get()["status"] == "finished"


def test_a_forfeit_taken_back_after_it_closed_its_round_warns_of_the_tie(hall):
    organizer = started(hall, 2, 1, rounds=1)
    ruling = organizer.game().post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Slip"}).ok()
    warnings = organizer.game().delete(f"/rulings/{ruling['ruling']['id']}").ok()["warnings"]
    [warning] = [each for each in warnings if each["code"] == "game_left_unfinished"]
    assert "counts as 0 to 0" in warning["detail"]
    assert "game_left_unfinished" not in codes(win(organizer, 1, 1))


def test_a_correction_that_leaves_a_closed_rounds_game_unfinished_warns_of_it(hall):
    organizer = hall.called(2, 1, {"rounds": 1, "turn_seconds": 0}, rules={"max_hands": 2})
    for number in (1, 2):
        organizer.game().post("/hands", hand(number, (7, 8), (5, 5))).ok()
    assert statuses(organizer) == ["closed"]
    assert codes(organizer.game().delete("/hands/2?reason=Doubled").ok()) == ["game_left_unfinished"]


def test_a_leavers_games_never_take_a_table(slow):
    team, _ = games(slow, 1)[1]
    withdraw(slow, team)
    play_on(slow)
    assert [game_of(slow, team, round).get()["at_table"] for round in (2, 3)] == [None, None]
    assert slow.get()["status"] == "finished"


def test_a_penalty_that_disqualifies_reaches_back_to_a_game_that_was_passed_over(hall):
    organizer = hall.called(4, 1, {"rounds": 3}, rules={"penalties": {"cheating": [{"disqualify": True}]}})
    absent, team = games(organizer, 1)[2]
    organizer.patch(f"/teams/{absent}", {"absent": True}).ok()
    win(organizer, 1, 1)
    [(round, table)] = playing(organizer)
    side = "ns" if games(organizer, round)[table][0] == team else "ew"
    penalty = {"kind": "penalty", "side": side, "reason": "Signalling"}
    ruling = organizer.game(round, table).post("/rulings", penalty).ok()["ruling"]
    assert (round, organizer.game(1, 2).get()["ended_by"]) == (2, "forfeit")
    organizer.game(round, table).delete(f"/rulings/{ruling['id']}").ok()
    assert organizer.game(1, 2).get()["ended_by"] != "forfeit"


def test_a_team_can_leave_and_come_back_with_64_rounds_open(hall):
    organizer = started(hall, 4, 2, rounds=64, rematches=True)
    organizer.post("/rounds/1/pause").ok()
    organizer.game(64, 1).post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Must go"}).ok()
    assert len(organizer.get()["open_rounds"]) == 64
    team = games(organizer, 64)[2][0]
    tap = Tap(hall.store)
    ruling = withdraw(elsewhere(organizer, tap), team)["ruling"]
    assert organizer.standings()[team]["losses"] == 64
    elsewhere(organizer, tap).delete(f"/teams/{team}/rulings/{ruling['id']}").ok()
    assert organizer.standings()[team]["losses"] == 0
    assert 64 < max(len(changes) for kind, changes in tap.calls if kind == "write") <= 100


def test_an_absent_team_keeps_its_games_and_plays_them_when_it_is_back(hall):
    organizer = started(hall, 6, 1)
    drawn, (team, _) = [meetings(organizer, round) for round in (1, 2, 3)], games(organizer, 1)[3]
    assert codes(organizer.patch(f"/teams/{team}", {"absent": True}).ok()) == []
    play_on(organizer)
    assert [game_of(organizer, team, round).get()["status"] for round in (1, 2, 3)] == ["waiting"] * 3
    assert codes(organizer.patch(f"/teams/{team}", {"absent": False}).ok()) == []
    play_on(organizer)
    assert [meetings(organizer, round) for round in (1, 2, 3)] == drawn
    assert organizer.get()["status"] == "finished"


def test_a_late_team_is_drawn_into_the_rounds_to_come_and_can_take_a_byes_place(hall):
    organizer = started(hall, 7, 3)
    win(organizer, 1, 1), win(organizer, 1, 2)
    assert organizer.get()["open_rounds"] == [1, 2]
    [bye], entered = byes(organizer, 2), organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    [warning] = [each for each in entered["warnings"] if each["code"] == "can_be_seated"]
    assert "no game in rounds 1 and 2" in warning["detail"]
    assert f"Team {bye} in round 2" in warning["detail"]
    pair(organizer, 2, [*games(organizer, 2).values(), (8, bye)]).ok()
    play_on(organizer)
    assert (organizer.get()["status"], organizer.standings()[8]["losses"]) == ("finished", 2)


def test_pairing_by_hand_takes_a_game_off_its_table_and_never_seats_a_team_twice(hall):
    organizer = started(hall, 6, 2)
    (a, b), (c, d), (e, f) = games(organizer, 1).values()
    pair(organizer, 1, [(a, e), (c, d), (b, f)]).ok()
    seated = [team for round, table in playing(organizer) for team in games(organizer, round)[table]]
    assert sorted(seated) == sorted((a, e, c, d))
    play_on(organizer)
    assert organizer.get()["status"] == "finished"


def test_a_forfeited_game_given_to_other_teams_is_called(hall):
    organizer = started(hall, 5, 1, rounds=1)
    first, (leaver, left) = games(organizer, 1).values()
    withdraw(organizer, leaver)
    pair(organizer, 1, [first, (left, *byes(organizer, 1))]).ok()
    win(organizer, 1, 1)
    assert playing(organizer) == [(1, 2)]


def test_a_stop_drops_the_games_never_called_and_the_byes_of_their_rounds(hall):
    organizer = started(hall, 7, 2, KNOCKOUT)
    win(organizer, 1, 1), win(organizer, 1, 2)
    assert [round for round, _ in playing(organizer)] == [1, 2]
    organizer.post("/queue/stop").ok()
    play_on(organizer)
    assert statuses(organizer) == ["closed", "closed", "drawn"]
    assert [(len(games(organizer, n)), len(byes(organizer, n))) for n in (1, 2)] == [(3, 1), (1, 0)]
    assert sum(row["wins"] for row in organizer.standings().values()) == 4 + 1
    log = [entry["text"] for entry in organizer.get("/log")["entries"]]
    assert "The stage ends with round 2, and 5 games never called will not be played." in log
    organizer = moved(organizer)
    organizer.post("/rounds/3/start").ok()
    win(organizer, 3, 1)
    organizer.post("/rounds/3/close").ok()
    assert organizer.get()["status"] == "finished"


def test_a_game_in_the_queue_with_hands_ends_as_it_stands_at_a_stop(hall):
    organizer = started(hall, 6, 1)
    organizer.game(1, 1).post("/hands", hand(1, (7, 8), (5, 5))).ok()
    ruling = win(organizer, 1, 1)["ruling"]
    organizer.game(1, 1).delete(f"/rulings/{ruling['id']}").ok()
    organizer.post("/queue/stop").ok()
    play_on(organizer)
    assert (list(games(organizer, 1)), organizer.game(1, 1).get()["winner"]) == ([1, 2], "ns")


def test_damage_to_a_dropped_game_in_a_round_left_empty_does_not_stop_an_export(hall):
    organizer = started(hall, 2, 1, rounds=1)
    organizer.game().put("/place", {"at_table": None, "held": True}).ok()
    organizer.post("/queue/stop").ok()
    damage_game(hall.store, organizer.id)
    assert games(moved(organizer), 1) == {}


def stopped_with_one_game_left(hall):
    organizer = started(hall, 6, 2)
    win(organizer, 1, 1), win(organizer, 1, 3)
    organizer.post("/queue/stop").ok()
    play_on(organizer, but=[(1, 2)])
    hall.settle()
    assert organizer.get()["open_rounds"] == [1, 2]
    return organizer


def test_a_stop_that_is_cut_short_at_any_write_still_ends_the_stage():
    for organizer, _ in mishaps(
        stopped_with_one_game_left, lambda each: win(each, 1, 2), crash_after, "write"
    ):
        moved(organizer)
        organizer.hall.wait(5)
        organizer.hall.settle()
        play_on(organizer)
        assert (organizer.get()["status"], organizer.get()["last_round"]) == ("finished", 2)


def test_a_stopped_last_stage_finishes_and_no_correction_opens_it_again(hall):
    organizer = started(hall, 6, 1)
    organizer.post("/queue/stop").ok()
    play_on(organizer)
    result(organizer, 1, 1, 0, 500)
    assert (organizer.get()["status"], organizer.get()["last_round"]) == ("finished", 1)


def test_a_stop_can_end_a_manual_stage_that_waits_for_its_next_pairing(hall):
    organizer = hall.tournament(2, stages=[{"draw": "manual", "rounds": 3, "tables": 1}])
    pair(organizer, 1, [(1, 2)]).ok()
    organizer.post("/rounds/1/start").ok()
    play_on(organizer)
    organizer.post("/queue/stop").ok()
    assert organizer.get()["status"] == "finished"


def test_a_lone_team_is_not_given_every_round_left(hall):
    organizer = started(hall, 2, 1, rematches=True)
    ruling = withdraw(organizer, 2)["ruling"]
    assert statuses(organizer) == ["closed", "drawn", "drawn"]
    assert codes(organizer.queue()) == ["too_few_teams"]
    organizer.delete(f"/teams/2/rulings/{ruling['id']}").ok()
    assert playing(organizer) == [(2, 1)]


def test_tables_can_change_in_mid_play_but_not_come_or_go(hall):
    def restaged(organizer, **keys):
        return organizer.patch("", {"stages": [{"draw": "random", "rounds": 3, **keys}]})

    called, by_rounds = started(hall, 8, 2), started(hall, 8, None)
    assert restaged(called).refusal == restaged(by_rounds, tables=2).refusal == (409, "wrong_state")
    restaged(called, tables=3, seat_seconds=0).ok()
    assert (len(playing(called)), called.game(1, 3).get()["starts_at"]) == (3, "2027-03-06T18:00:00Z")
    by_rounds.post("/rounds/1/close", {"force": True}).ok()
    restaged(by_rounds, tables=2).ok()
    assert playing(by_rounds) == []
    by_rounds.post("/rounds/2/start").ok()
    assert len(playing(by_rounds)) == 2


def test_an_export_in_mid_play_plays_on_elsewhere(slow):
    slow.game(1, 1).post("/hands", hand(1, (7, 8), (5, 5))).ok()
    copy = moved(slow)
    assert copy.public.get("/standings")["standings"] == slow.get("/standings")["standings"]
    assert playing(copy) == [(1, 1)]
    play_on(copy)
    assert moved(copy).get()["status"] == "finished"


def calls_in(file):
    actions = (entry["action"] for game in file["games"] for entry in game["log"]["entries"])
    return [action for action in actions if action["action"] == "called"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: calls_in(file)[1].update(at_table=1), "two games are at one table"),
        (lambda file: file["tournament"]["settings"]["stages"][0].update(tables=None), "as its stage is"),
        (lambda file: file["tournament"]["rounds"][2].update(ends_stage=True), "half started"),
    ],
)
def test_an_import_refuses_a_hall_that_cannot_be(hall, spoil, words):
    file = json.loads(gzip.decompress(started(hall, 4, 2).get("/export").content))
    spoil(file)
    assert words in hall.admin.post("/v1/imports", file)["detail"]


def test_a_games_number_is_not_taken_for_a_table_that_a_team_is_fixed_away_from(hall):
    organizer = hall.tournament(2, stages=[{"draw": "manual", "rounds": 1, "tables": 2}])
    organizer.patch("/teams/1", {"fixed_table": 2}).ok()
    assert codes(pair(organizer, 1, [(1, 2)]).ok()) == []
