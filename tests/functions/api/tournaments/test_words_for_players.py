import re

import pytest

from core.phrases import PLAYER_WORDS, TEAM_WORDS

ABOUT_TEAMS = re.compile(r"\b(teams?|byes?)\b", re.IGNORECASE)
AWKWARD = "Team {its} bye"


@pytest.fixture
def night(hall):
    night = hall.tournament(0, entry="individual")
    night.post("/teams", {"teams": [{"name": name} for name in (AWKWARD, "Bob", "Cy", "Di", "Ed")]}).ok()
    return night


def test_one_sentence_serves_both_and_leaves_names_and_fields_alone():
    sentence = "Teams in `teams`: {team} has {its} bye."
    assert TEAM_WORDS(sentence, team=AWKWARD) == f"Teams in `teams`: {AWKWARD} has its bye."
    assert PLAYER_WORDS(sentence, team=AWKWARD) == f"Players in `teams`: {AWKWARD} has their sit-out."


def test_refusals_say_player_and_keep_their_codes(night):
    unknown = [
        night.get("/teams/9"),
        night.patch("/teams/9", {"absent": True}),
        night.delete("/teams/9"),
        night.post("/teams/9/rulings", {"kind": "withdraw", "reason": "Gone"}),
    ]
    assert {reply["detail"] for reply in unknown} == {"There is no player 9."}
    for twice in (
        night.post("/teams", {"teams": [{"name": AWKWARD}]}),
        night.patch("/teams/2", {"name": AWKWARD}),
    ):
        assert twice["code"] == "duplicate_team"
        assert twice["detail"] == f'"{AWKWARD}" is the same name as "{AWKWARD}". Each player needs their own.'


def test_settings_and_a_draw_are_refused_in_the_same_words(hall):
    night = hall.tournament(3, entry="individual")
    assert night.post("/draw")["detail"].endswith("Register more players.")
    [error] = night.patch("", {"stages": [{"draw": "rotating", "teams": 4}]})["errors"]
    assert error["field"] == "stages[0].teams"
    assert error["message"].startswith("The first stage takes every player.")


def test_warnings_and_the_day_log_say_player_around_a_name_as_it_was_typed(night):
    ruled = night.post("/teams/1/rulings", {"kind": "tiebreak", "reason": "High card"}).ok()
    assert night.get("/log")["entries"][-1]["text"] == (
        f"{AWKWARD} is put above the players that they are level with."
    )
    assert ruled["ruling"]["team"]["name"] == AWKWARD
    warned = night.post("/teams", {"teams": [{"name": "flo@example.org"}]})["warnings"]
    assert warned[0]["detail"].startswith("Anyone can read the list of players")


@pytest.mark.parametrize("draw", ["rotating", "progressive", "manual"])
def test_the_rule_sheet_speaks_of_no_team_but_in_the_organizers_own_words(draw, hall):
    ladder = [{"points": 20}, {"disqualify": True}]
    night = hall.tournament(
        0,
        entry="individual",
        rules={"penalties": {AWKWARD: ladder}, "notes": [AWKWARD]},
        standings={"ranking": ["points", "head_to_head", "opponent_wins", "win_rate"]},
        stages=[{"draw": draw, "tables": 2}, {"draw": draw, "teams": 4, "rounds": 3, "carry": False}],
    )
    text = night.get("/rules")["text"]
    assert text.count(AWKWARD) == 2
    assert not ABOUT_TEAMS.search(text.replace(AWKWARD, ""))
    assert "after that, you are disqualified." in text
    assert "A sit-out is neither a win nor a loss, and is worth your own average game" in text


def test_the_preview_seats_four_players_at_a_table(hall):
    stage = {"draw": "progressive", "rounds": 6, "tables": 5, "seat_seconds": 0, "turn_seconds": 0}
    preview = hall.admin.post("/v1/preview", {"entry": "individual", "teams": 22, "stages": [stage]}).ok()
    assert preview["summary"] == "22 players: 6 rounds in which winners move up on 5 tables; about 2 hours"
    assert preview["minutes"] == 6 * 20
