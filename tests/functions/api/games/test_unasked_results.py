"""A ruling that changes more than it names, or less, says so."""

from itertools import permutations

import pytest

from tests.support.hall import hand
from tests.support.stages import codes, games, play, result, withdraw


def rule(game, kind, **terms):
    return game.post("/rulings", {"kind": kind, "reason": "Seen from the desk", **terms}).ok()


def verdict(game):
    shown = game.get().ok()
    return shown["ns"]["score"], shown["ew"]["score"], shown["ended_by"], shown["winner"]


def warning(reply, code):
    [found] = [each for each in reply["warnings"] if each["code"] == code]
    return found


def replaced(organizer):
    """By the book of rulings, with which the game's log must agree."""
    booked = [ruling["replaced"] for ruling in organizer.get("/rulings")["rulings"]]
    logged = [
        entry["data"] for entry in organizer.game().get("/log")["entries"] if entry["action"] == "ruled"
    ]
    assert [data["replaced"] for data in logged] == booked
    return booked


@pytest.fixture
def cheated(hall):
    organizer = hall.started()
    result(organizer, 1, 1, 360, 300)
    rule(organizer.game(), "penalty", side="ns")
    return organizer


def test_a_corrected_result_can_keep_the_penalties(cheated):
    assert codes(rule(cheated.game(), "result", ns=360, ew=310, keep_penalties=True)) == []
    assert verdict(cheated.game()) == (260, 310, "organizer", "ew")
    assert replaced(cheated) == [True, False, False]


def test_a_result_that_replaces_a_penalty_says_so_and_marks_it(cheated):
    reply = result(cheated, 1, 1, 360, 310)
    told, team = warning(reply, "penalty_replaced"), games(cheated, 1)[1][0]
    assert (told["round"], told["table"], told["team"], told["ruling"]) == (1, 1, team, 2)
    assert f"Team {team}" in told["detail"]
    assert reply["warnings"] == reply["game"]["warnings"]
    assert (verdict(cheated.game()), replaced(cheated)) == (
        (360, 310, "organizer", "ns"),
        [True, True, False],
    )
    cheated.game().delete("/rulings/3").ok()
    assert (verdict(cheated.game()), replaced(cheated)) == ((260, 300, "organizer", "ew"), [False] * 3)


def test_a_result_under_a_forfeit_names_the_ruling_to_take_back(hall):
    organizer = hall.started()
    rule(organizer.game(), "forfeit", side="ns")
    assert warning(result(organizer, 1, 1, 360, 100), "forfeit_stands")["ruling"] == 1
    organizer.game().delete("/rulings/1").ok()
    assert verdict(organizer.game()) == (360, 100, "organizer", "ns")


def test_a_result_under_a_withdrawal_names_the_withdrawal(hall):
    organizer = hall.started()
    team = games(organizer, 1)[1][0]
    withdraw(organizer, team)
    told = warning(result(organizer, 1, 1, 360, 100), "forfeit_stands")
    assert (told["team"], told["ruling"]) == (team, 1)


def test_what_can_change_nothing_says_so(hall):
    organizer = hall.started(2, stages=[{"draw": "random", "rounds": 1}])
    game = organizer.game()
    game.post("/hands", hand(1, ns=(7, 8), ew=(6, 5))).ok()
    result(organizer, 1, 1, 360, 100)
    assert codes(rule(game, "penalty", side="ns", books=2)) == ["no_effect"]
    assert codes(game.put("/hands/1", hand(1, ns=(7, 7), ew=(6, 6), reason="Typo")).ok()) == ["no_effect"]
    assert [codes(rule(game, "forfeit", side="ew")) for _ in range(2)] == [[], ["no_effect"]]
    organizer.post("/rounds/1/close").ok()
    assert codes(rule(organizer.at("/teams/1"), "tiebreak")) == ["no_effect"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_when_both_teams_of_an_unplayed_game_withdraw_both_lose(hall, order):
    organizer = hall.started(8)
    teams = games(organizer, 1)[1]
    result(organizer, 1, 2, 360, 200)
    told = [warning(withdraw(organizer, teams[place]), "result_changed")["detail"] for place in order]
    assert told[0].endswith(f"goes to Team {teams[order[1]]}.")
    assert told[1].endswith("is lost by both.")
    rows = organizer.standings()
    assert [(rows[team]["wins"], rows[team]["losses"], rows[team]["points"]) for team in teams] == [
        (0, 1, 0)
    ] * 2


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("back", "winner"), [(0, "ns"), (1, "ew")])
def test_taking_back_either_withdrawal_leaves_what_the_other_gives(hall, closed, back, winner):
    organizer = hall.started(8)
    teams = games(organizer, 1)[1]
    rulings = [withdraw(organizer, team)["ruling"]["id"] for team in teams]
    if closed:
        organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.delete(f"/teams/{teams[back]}/rulings/{rulings[back]}").ok()
    assert verdict(organizer.game()) == (0, 0, "forfeit", winner)
    hall.admin.post("/v1/imports", organizer.get("/export").content).ok()


def test_a_walkover_stands_if_its_winner_leaves_after_the_close(hall):
    organizer = hall.started(8)
    ns, ew = games(organizer, 1)[1]
    withdraw(organizer, ns)
    organizer.post("/rounds/1/close", {"force": True}).ok()
    withdraw(organizer, ew)
    assert verdict(organizer.game()) == (0, 0, "forfeit", "ew")


def test_a_game_played_to_its_end_stands_when_both_teams_leave(hall):
    organizer = hall.started(8, rules={"target": 70})
    organizer.game().post("/hands", hand(1, ns=(7, 8), ew=(6, 5))).ok()
    for team in games(organizer, 1)[1]:
        assert "result_changed" not in codes(withdraw(organizer, team))
    assert verdict(organizer.game()) == (71, -60, "target", "ns")


def test_a_team_that_left_forfeits_once_the_result_that_spared_it_is_taken_back(hall):
    organizer = hall.started(8)
    result(organizer, 1, 1, 360, 100)
    withdraw(organizer, games(organizer, 1)[1][0])
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert "result_changed" in codes(organizer.game().delete("/rulings/1").ok())
    assert verdict(organizer.game()) == (0, 0, "forfeit", "ew")


def test_a_forfeit_is_lifted_with_the_penalty_that_left_the_game_unfinished(hall):
    organizer = hall.started(8, rules={"target": 70})
    organizer.game().post("/hands", hand(1, ns=(7, 8), ew=(6, 5))).ok()
    rule(organizer.game(), "penalty", side="ns")
    withdraw(organizer, games(organizer, 1)[1][0])
    assert codes(organizer.game().delete("/rulings/1").ok()) == ["result_changed"]
    assert verdict(organizer.game()) == (71, -60, "target", "ns")


def test_a_typed_nil_all_is_not_a_game_without_hands(hall):
    organizer = hall.started(4, stages=[{"draw": "random", "rounds": 2}])
    result(organizer, 1, 1, 0, 0)
    closed = organizer.post("/rounds/1/close", {"force": True}).ok()
    assert warning(closed, "game_without_hands")["table"] == 2


def test_a_new_bonus_rescores_closed_rounds_and_says_so(hall):
    organizer = hall.started()
    assert codes(organizer.patch("", {"standings": {"win_bonus": 60}}).ok()) == []
    for round in (1, 2):
        play(organizer, round)
    reply = organizer.patch("", {"standings": {"win_bonus": 100}}).ok()
    assert "rounds 1 to 2" in warning(reply, "rounds_rescored")["detail"]
    assert organizer.standings()[1]["points"] == 2 * (290 + 100)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_team_that_has_left_never_wins_by_its_opponents_forfeit(hall, order):
    organizer = hall.started(8)
    ns, ew = games(organizer, 1)[1]
    steps = (
        lambda: rule(organizer.game(), "forfeit", side="ns"),
        lambda: withdraw(organizer, ew),
        lambda: withdraw(organizer, ns),
    )
    for place in order:
        steps[place]()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert verdict(organizer.game()) == (0, 0, "forfeit", None)
    assert [organizer.standings()[team]["points"] for team in (ns, ew)] == [0, 0]


def test_a_retry_keeps_a_changed_result_ahead_of_many_redraws(hall):
    organizer = hall.started(24, stages=[{"draw": "random", "rounds": 22}])
    ns, ew = games(organizer, 1)[1]
    withdraw(organizer, ns)
    for _ in range(2):
        reply = organizer.post(f"/teams/{ew}/rulings", {"kind": "withdraw", "reason": "Gone"}, key="once")
        assert codes(reply)[0] == "result_changed"


def test_a_penalty_already_replaced_is_not_kept_and_the_warning_says_how_to_bring_it_back(cheated):
    result(cheated, 1, 1, 360, 310)
    told = warning(rule(cheated.game(), "result", ns=360, ew=310, keep_penalties=True), "no_effect")
    assert (told["ruling"], "take back each result" in told["detail"]) == (2, True)
    cheated.game().delete("/rulings/3").ok()
    assert verdict(cheated.game()) == (260, 310, "organizer", "ew")


def test_a_result_that_replaces_a_disqualifying_penalty_says_that_the_disqualification_stands(hall):
    organizer = hall.started(rules={"penalties": {"cheating": [{"disqualify": True}]}})
    result(organizer, 1, 1, 360, 300)
    rule(organizer.game(), "penalty", side="ns", offence="cheating")
    told = warning(result(organizer, 1, 1, 360, 310), "penalty_replaced")
    assert "The disqualification stands" in told["detail"]
    assert organizer.standings()[told["team"]]["status"] == "disqualified"
