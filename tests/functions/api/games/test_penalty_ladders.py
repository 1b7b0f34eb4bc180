"""Each offence takes the next step of its ladder."""

import pytest

from tests.core.notation import written

LADDER = [{}, {"points": 20}, {"points": 50}]


def penalize(game, side="ns", offence="renege", **more):
    ruling = {"kind": "penalty", "side": side, "offence": offence, "reason": "Seen", **more}
    return game.post("/rulings", ruling)


def with_ladder(hall, *steps, **rules):
    return hall.started(rules={"penalties": {"renege": steps}, **rules})


def scores(game):
    return game["ns"]["score"], game["ew"]["score"]


@pytest.mark.parametrize(
    ("step", "hand", "after"),
    [
        ({}, "5/7 7/6", (52, -70)),
        ({"points": 30}, "5/7 7/6", (22, -70)),
        ({"books": 2}, "5/7 7/6", (50, -70)),
        ({"books": 3}, "5/7 7/6", (-50, -70)),
        ({"books": 3, "to_opponents": True}, "5/7 7/6", (-50, 72)),
        ({"set": True}, "5/7 7/6", (-50, -70)),
        ({"opponents_make": True}, "5/7 7/6", (52, 70)),
        ({"opponents_make": True}, "5/7 4/6", (52, 42)),
        ({"points": 10, "set": True, "opponents_make": True}, "5/7 7/6", (-60, 70)),
    ],
    ids=str,
)
def test_what_a_step_does_to_its_own_hand_and_no_other_until_taken_back(hall, step, hand, after):
    game = with_ladder(hall, step).game()
    ruling = penalize(game).ok()["ruling"]
    assert scores(game.post("/hands", written(1, hand)).ok()) == after
    assert scores(game.post("/hands", written(2, "6/6 7/7")).ok()) == (after[0] + 60, after[1] + 70)
    assert game.delete(f"/rulings/{ruling['id']}").ok()["ns"]["score"] == 52 + 60


@pytest.mark.parametrize("monitor", [True, False])
def test_a_monitor_comes_only_if_the_step_says_so(hall, monitor):
    assert penalize(with_ladder(hall, {"monitor": monitor}).game()).ok()["game"]["monitor"] is monitor


@pytest.mark.parametrize(("step", "status"), [("forfeit", "active"), ("disqualify", "disqualified")])
def test_a_step_can_cost_the_game_or_the_tournament_until_taken_back(hall, step, status):
    organizer = with_ladder(hall, {step: True})
    given = penalize(organizer.game()).ok()
    game = organizer.game().get()
    team = f"/teams/{game['ns']['team']['id']}"
    assert (game["ended_by"], game["winner"], organizer.get(team)["status"]) == ("forfeit", "ew", status)
    organizer.game().delete(f"/rulings/{given['ruling']['id']}").ok()
    assert (organizer.game().get()["status"], organizer.get(team)["status"]) == ("playing", "active")


def test_the_last_step_repeats_and_each_team_and_offence_is_counted_apart(hall):
    game = with_ladder(hall, *LADDER).game()
    assert [scores(penalize(game).ok()["game"])[0] for _ in range(4)] == [0, -20, -70, -120]
    assert scores(penalize(game, "ew").ok()["game"]) == (-120, 0)
    assert scores(penalize(game, "ew", "cheating").ok()["game"]) == (-120, -100)
    assert scores(penalize(game, "ew").ok()["game"]) == (-120, -120)


def test_a_ladder_is_climbed_across_rounds(hall):
    organizer = with_ladder(hall, *LADDER)
    team = penalize(organizer.game()).ok()["game"]["ns"]["team"]["id"]
    organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.post("/rounds/2/start").ok()
    seat = organizer.get(f"/teams/{team}")["schedule"][1]
    game = penalize(organizer.game(2, seat["table"]), seat["side"]).ok()["game"]
    assert game[seat["side"]]["penalty_points"] == 20


def test_taking_a_penalty_back_affects_only_those_given_afterwards(hall):
    game = with_ladder(hall, *LADDER).game()
    warning = penalize(game).ok()["ruling"]
    penalize(game).ok()
    assert scores(game.delete(f"/rulings/{warning['id']}").ok()) == (-20, 0)
    assert scores(penalize(game).ok()["game"]) == (-40, 0)


def test_an_offence_that_is_turned_off_is_refused(hall):
    game = hall.started(preset="board", rules={"penalties": {"cheating": None}}).game()
    assert penalize(game, offence="cheating").refusal == (422, "invalid_request")
    penalize(game).ok()
