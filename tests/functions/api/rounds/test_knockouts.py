import pytest

from tests.support.hall import Organizer, hand
from tests.support.interleaving import races_both_ways
from tests.support.stages import byes, codes, games, meetings, play, ranks, result, withdraw

SINGLE, DOUBLE = [{"draw": "single_elimination"}], [{"draw": "double_elimination"}]


def bracket(organizer):
    return {game["id"]: game for game in organizer.public.get("/bracket").ok()["games"]}


def teams_in(game):
    return [entrant["team"] and entrant["team"]["id"] for entrant in game["entrants"]]


def semifinals(hall, stages=SINGLE):
    """North-south have won both, and the round is closed."""
    organizer = hall.started(4, stages=stages)
    for table in (1, 2):
        result(organizer, 1, table, 200, 100)
    organizer.post("/rounds/1/close").ok()
    return organizer, *games(organizer, 1).values()


def test_the_bracket_says_which_game_feeds_which_and_fills_in_as_games_end(hall):
    organizer = hall.started(3, stages=SINGLE)
    top, second, third = (team["id"] for team in organizer.get("/bracket")["seeds"])
    shown = bracket(organizer)
    assert [(id, game["status"], game["round"], game["table"]) for id, game in shown.items()] == [
        ("W1-1", "bye", 1, None),
        ("W1-2", "playing", 1, 1),
        ("W2-1", "undrawn", 2, None),
    ]
    assert [entrant["source"]["winner_of"] for entrant in shown["W2-1"]["entrants"]] == ["W1-1", "W1-2"]
    assert (teams_in(shown["W1-2"]), teams_in(shown["W2-1"])) == ([second, third], [top, None])
    result(organizer, 1, 1, 100, 200)
    assert teams_in(bracket(organizer)["W2-1"]) == [top, third]


def test_a_tournament_with_no_knockout_has_no_bracket(hall):
    assert hall.started().get("/bracket").refusal == (404, "not_found")


def test_a_knockout_bye_earns_nothing(hall):
    organizer = hall.started(3, stages=SINGLE, standings={"bye": 300})
    play(organizer, 1)
    row = organizer.standings()[byes(organizer, 1)[0]]
    assert (row["points"], row["wins"], row["round_points"]) == (0, 0, [None, None])


def test_a_level_game_holds_up_the_close_even_by_force(hall):
    organizer = hall.started(4, stages=SINGLE)
    result(organizer, 1, 1, 150, 150)
    refused = organizer.post("/rounds/1/close", {"force": True})
    assert (refused.refusal, refused["tables"]) == ((409, "games_unfinished"), [1, 2])
    result(organizer, 1, 1, 150, 140)
    organizer.game(1, 2).post("/hands", hand(1, ns=(7, 8), ew=(6, 5))).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert games(organizer, 2) == {1: tuple(ns for ns, _ in games(organizer, 1).values())}


def one_hand_from_the_final(hall):
    return hall.started(4, stages=SINGLE, rules={"target": 70})


def test_two_games_that_end_at_the_same_moment_both_advance_their_winners():
    def ends(table):
        return lambda organizer: organizer.game(1, table).post("/hands", hand(1, ns=(7, 8), ew=(6, 5)))

    for organizer, one, other in races_both_ways(one_hand_from_the_final, ends(1), ends(2)):
        winners = [reply.ok()["ns"]["team"]["id"] for reply in (one, other)]
        assert teams_in(bracket(organizer)["W2-1"]) == winners
        organizer.post("/rounds/2/start").ok()
        assert games(organizer, 2) == {1: tuple(winners)}


def test_a_correction_before_the_next_round_draws_it_again(hall):
    organizer, (_, b), (c, _) = semifinals(hall)
    assert codes(result(organizer, 1, 1, 100, 200)["game"]) == ["round_redrawn"]
    assert games(organizer, 2) == {1: (b, c)}


def test_a_game_corrected_to_level_holds_up_the_next_round(hall):
    organizer, (a, _), (c, _) = semifinals(hall)
    assert codes(result(organizer, 1, 1, 100, 100)["game"]) == ["level_game", "round_dropped"]
    assert organizer.post("/rounds/2/start").refusal == (409, "wrong_state")
    result(organizer, 1, 1, 110, 100)
    assert games(organizer, 2) == {1: (a, c)}


def test_a_correction_after_the_next_round_has_started_warns_and_changes_no_game(hall):
    organizer, (a, b), (c, d) = semifinals(hall, DOUBLE)
    organizer.post("/rounds/2/start").ok()
    assert codes(result(organizer, 1, 1, 100, 200)["game"]) == ["next_round_started"]
    assert games(organizer, 2) == {1: (a, c), 2: (b, d)}
    assert teams_in(bracket(organizer)["W2-1"]) == [a, c]


def test_the_organizer_can_reseat_a_started_round_to_follow_a_correction_but_not_otherwise(hall):
    organizer, (_, b), (c, d) = semifinals(hall)
    organizer.post("/rounds/2/start").ok()
    result(organizer, 1, 1, 100, 200)
    assert organizer.put("/rounds/2/games", {"games": [{"table": 1, "ns": b, "ew": d}]}).status == 422
    organizer.put("/rounds/2/games", {"games": [{"table": 5, "ns": c, "ew": b}]}).ok()
    final = bracket(organizer)["W2-1"]
    assert (teams_in(final), final["table"]) == ([b, c], 5)


def test_a_team_that_withdraws_gives_a_bye_until_that_is_taken_back(hall):
    organizer, (a, _), (c, _) = semifinals(hall)
    ruling = withdraw(organizer, a)["ruling"]["id"]
    assert (games(organizer, 2), byes(organizer, 2)) == ({}, [c])
    organizer.delete(f"/teams/{a}/rulings/{ruling}").ok()
    assert games(organizer, 2) == {1: (a, c)}


@pytest.mark.parametrize(("kind", "leaver", "losers"), [("withdraw", 2, 3), ("disqualify", None, 2)])
def test_a_finalist_that_leaves_hands_over_the_title(hall, kind, leaver, losers):
    organizer, (a, b), (c, d) = semifinals(hall)
    withdraw(organizer, a, kind)
    play(organizer, 2)
    assert ranks(organizer) == {c: 1, a: leaver, b: losers, d: losers}


def test_when_both_sides_forfeit_both_are_out(hall):
    organizer = hall.started(4, stages=SINGLE)
    (a, b), (c, d) = games(organizer, 1).values()
    organizer.game(1, 1).post("/rulings", {"kind": "forfeit", "side": "both", "reason": "Not here"}).ok()
    result(organizer, 1, 2, 200, 100)
    organizer.post("/rounds/1/close").ok()
    play(organizer, 2)
    assert ranks(organizer) == {c: 1, a: 2, b: 2, d: 2}


def test_starting_a_second_final_that_is_not_needed_finishes_the_tournament(hall):
    organizer = hall.started(2, stages=DOUBLE)
    play(organizer, 1)
    organizer.post("/rounds/2/start").ok()
    result(organizer, 2, 1, 200, 100)
    assert organizer.post("/rounds/3/start").refusal == (409, "wrong_state")
    assert [team["id"] for team in organizer.get("/standings")["winners"]] == [1]
    assert bracket(organizer)["F2"]["status"] == "not_needed"


def test_a_correction_that_spares_the_second_final_drops_it(hall):
    organizer = hall.started(2, stages=DOUBLE)
    play(organizer, 1)
    play(organizer, 2, score=lambda team: 100 * team)
    assert meetings(organizer, 3) == [(1, 2)]
    assert codes(result(organizer, 2, 1, 200, 100)["game"]) == ["tournament_finished", "round_dropped"]
    assert (organizer.get()["status"], ranks(organizer)) == ("finished", {1: 1, 2: 2})


def test_a_late_team_joins_a_bracket_only_before_it_starts(hall):
    organizer = hall.tournament(4, stages=SINGLE)
    organizer.post("/draw").ok()
    organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    assert (len(games(organizer, 1)), len(byes(organizer, 1))) == (1, 3)
    play(organizer, 1)
    organizer.post("/teams", {"teams": [{"name": "Later"}]}).ok()
    play(organizer, 2)
    play(organizer, 3)
    assert (ranks(organizer)[1], ranks(organizer)[6]) == (1, 6)


@pytest.mark.parametrize("rounds", range(7))
def test_an_imported_copy_has_the_same_bracket_and_plays_on(hall, rounds):
    organizer = hall.started(6, stages=[{**DOUBLE[0], "rules": {"target": 200}}])
    for round in range(1, rounds + 1):
        play(organizer, round)
    made = hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
    copy = Organizer(hall, made["id"], made["organizer_token"])
    assert (bracket(copy), made["stages"]) == (bracket(organizer), organizer.get()["stages"])
    for round in range(rounds + 1, 7):
        play(copy, round)
    assert copy.get("/bracket")["champion"]["id"] == 1


def test_a_tiebreak_at_the_cut_does_not_part_teams_that_go_out_together(hall):
    organizer = hall.started(6, stages=[{"draw": "random", "rounds": 1}, {**SINGLE[0], "teams": 4}])
    play(organizer, 1, score=lambda team: 100)
    organizer.post("/teams/6/rulings", {"kind": "tiebreak", "reason": "High card"}).ok()
    play(organizer, 2)
    assert (ranks(organizer)[2], ranks(organizer)[6]) == (3, 3)
    hall.wait(600)
    organizer.post("/teams/2/rulings", {"kind": "tiebreak", "reason": "Play-off"}).ok()
    assert (ranks(organizer)[2], ranks(organizer)[6]) == (3, 4)


@pytest.mark.parametrize("closed", [False, True])
def test_a_winner_is_fixed_only_once_a_game_that_it_feeds_has_started(hall, closed):
    organizer = hall.started(8, stages=DOUBLE)
    for round in (1, 2, 3):
        play(organizer, round)
    table = bracket(organizer)["W3-1"]["table"]
    teams = games(organizer, 3)[table]
    play(organizer, 4) if closed else organizer.post("/rounds/4/start").ok()
    assert "next_round_started" not in codes(result(organizer, 3, table, *teams)["game"])
    if not closed:
        play(organizer, 4)
    organizer.post("/rounds/5/start").ok()
    assert min(teams) in games(organizer, 5)[1]
    assert codes(result(organizer, 3, table, *reversed(teams))["game"]) == ["next_round_started"]
    assert bracket(organizer)["W3-1"]["winner"]["id"] == max(teams)


def test_a_level_paper_result_is_to_be_entered_again_or_taken_back(hall):
    organizer = hall.started(2, stages=SINGLE)
    result(organizer, 1, 1, 150, 150)
    detail = organizer.post("/rounds/1/close")["detail"]
    assert detail.endswith("at table 1. Enter a new result for table 1, or take the paper result back.")
