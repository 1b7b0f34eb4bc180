import tomllib
from pathlib import Path

import pytest

from tests.core.notation import forfeit, game, places, sheet

ANSWERS = tomllib.loads(Path(__file__).with_name("known_answers.toml").read_text())
SIDES = ("ns", "ew")


def each(kind):
    return pytest.mark.parametrize("known", ANSWERS[kind], ids=lambda known: known["name"])


def earlier_rounds(known):
    """Team 1 earns each of its totals against team 2, whose own keep the field's mean where it is wanted."""
    pairs = [(total, 2 * known["field_mean"] - total) for total in known["own"]]
    return [[game(1, 2, own - 50 * (own > other), other - 50 * (other > own))] for own, other in pairs]


@each("hand")
def test_a_hand(score, known):
    side = score(*known["hands"], **known.get("rules", {})).ok()["ns"]
    assert (side["score"], side["bags"]) == (known["score"], known["bags"])


@each("house_rule")
def test_a_hand_under_a_house_rule(score, known):
    for hands, wanted in (known["hands"][:-1], known.get("before", [0, 0])), (known["hands"], known["after"]):
        side = score(*hands, **known["rules"]).ok()["ns"]
        assert [side["score"], side["bags"]] == wanted


@each("game")
def test_a_games_scores(score, known):
    scored = score(*known["hands"], **known.get("rules", {})).ok()
    assert [scored[side]["score"] for side in SIDES] == known["scores"]
    assert scored["status"] == ("playing" if "then" in known else "final")


@each("game")
def test_what_a_game_carries_into_the_standings(hall, known):
    organizer = hall.started(rules=known.get("rules", {}))
    tablet = organizer.tablet()
    for hand in sheet(*known["hands"]):
        tablet.post("/hands", hand).ok()
    for step in known.get("then", []):
        match step.split():
            case ["close"]:
                organizer.post("/rounds/1/close", {"force": True}).ok()
            case ["buzzer"]:
                hall.wait(1200)
                tablet.post("/finish").ok()
            case [side, "signals"]:
                organizer.game().post("/rulings", {"kind": "penalty", "side": side, "reason": "A wink"}).ok()
            case _:
                pytest.fail(f"There is no such step as {step!r}.")
    played, rows = tablet.get(), organizer.standings()
    assert [rows[played[side]["team"]["id"]]["points"] for side in SIDES] == known["standings"]


@each("forfeit")
def test_a_forfeit(known):
    table = places(*earlier_rounds(known), [forfeit(1, 2, *known["scores"])])
    assert [table[team].team.by_round[len(known["own"]) + 1] for team in (1, 2)] == known["standings"]


@each("bye")
def test_a_bye(known):
    team = places(*earlier_rounds(known), [1])[1].team
    assert (team.by_round[len(known["own"]) + 1], team.points) == (known["worth"], known["in_all"])
