"""One log of the day, in plain words."""

import json
import shutil
from contextlib import closing

from tests.core.notation import written
from tests.support.hall import Hall, Organizer
from tests.support.interleaving import Tap, elsewhere
from tests.support.server import CHECKOUT

WHY = {"reason": "Seen"}
GAMES = [{"table": 1, "ns": 1, "ew": 2}, {"table": 2, "ns": 3, "ew": 4}, {"table": 3, "ns": 5, "ew": 6}]
FIRST = "Round 1, Team 1 against Team 2 at table 1: "


def started(hall):
    organizer = hall.tournament(6, stages=[{"draw": "random", "rounds": 3}])
    organizer.put("/rounds/1/games", {"games": GAMES}).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer


def texts(organizer, since=3):
    return [entry["text"] for entry in organizer.get("/log").ok()["entries"][since:]]


def test_it_tells_of_the_teams_the_draw_and_the_clock(hall):
    organizer = started(hall)
    for action, body in (
        ("pause", None),
        ("extend", {"seconds": 90}),
        ("resume", None),
        ("extend", {"seconds": -60}),
    ):
        organizer.post(f"/rounds/1/{action}", body).ok()
    organizer.post("/draw", {"seed": "spring"}).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.post("/finish").ok()
    assert texts(organizer, 0) == [
        "Entered: Team 1, Team 2, Team 3, Team 4, Team 5 and Team 6.",
        "Round 1 is paired by hand: Team 1 against Team 2 at table 1, Team 3 against Team 4 at table 2 and "
        "Team 5 against Team 6 at table 3.",
        "Round 1 starts.",
        "Round 1 is paused.",
        "Round 1 is extended by 1 minute and 30 seconds.",
        "Round 1 resumes.",
        "Round 1 is shortened by 1 minute.",
        "Rounds 2 and 3 are drawn.",
        "Round 1 is closed, and any unfinished games end as they stand.",
        "Rounds 2 and 3 are dropped.",
        "The tournament is finished.",
    ]


def test_it_tells_of_rulings_and_corrections_but_not_of_ordinary_play(hall):
    organizer = started(hall)
    phone, game = organizer.tablet(), organizer.game()
    for number in (1, 2):
        phone.post("/hands", written(number, "7/7 6/6")).ok()
    phone.put("/hands/2", written(2, "7/8 6/5")).ok()
    game.delete("/hands/1?reason=A%20copy").ok()
    game.post("/rulings", {"kind": "penalty", "side": "ew", **WHY}).ok()
    game.delete("/rulings/1").ok()
    organizer.post("/teams/2/rulings", {"kind": "disqualify", **WHY}).ok()
    penalty = FIRST + "a penalty on Team 2 for cheating (100 points and a monitor)."
    assert texts(organizer) == [
        FIRST + "hand 2 is corrected. The score is 141 to 0.",
        FIRST + "hand 1 is struck. The score is 71 to -60.",
        penalty,
        f"Taken back: {penalty}",
        "Team 2 is disqualified.",
        FIRST + "Team 2 has left, and forfeits. The score is 71 to -60.",
    ]
    corrected, struck, ruled, *_ = organizer.get("/log")["entries"][3:]
    assert (corrected["by"]["name"], struck["reason"], ruled["ruling"]["taken_back"]) == (
        "Table 1",
        "A copy",
        True,
    )


def test_it_tells_of_absences_late_entries_redraws_and_settings_and_who_made_them(hall):
    organizer = hall.started(7)
    scorer = organizer.using(organizer.post("/staff", {"name": "Sam", "role": "scorer"})["token"])
    scorer.patch("/teams/7", {"absent": True}).ok()
    organizer.post("/teams", {"teams": [{"name": "Walk-ins"}]}).ok()
    organizer.patch("", {"standings": {"win_bonus": 100}, "rules": {"target": None}}).ok()
    entries = scorer.get("/log")["entries"][3:]
    assert [(entry["action"], entry["by"]["role"]) for entry in entries] == [
        ("team_absent", "scorer"),
        ("round_redrawn", "scorer"),
        ("late_entry", "organizer"),
        ("round_redrawn", "organizer"),
        ("settings_changed", "organizer"),
    ]
    assert entries[-1]["text"] == "Settings changed: target from 350 to none; win bonus from 50 to 100."


def test_a_retry_is_logged_once_and_a_hand_is_still_one_item_written(hall):
    organizer = started(hall)
    for _ in range(2):
        organizer.post("/rounds/1/extend", {"seconds": 60}, key="once").ok()
    token, tap = organizer.tablet().token, Tap(hall.store)
    elsewhere(organizer, tap).game().using(token).post("/hands", written(1, "7/7 6/6")).ok()
    assert (tap.kinds.count("write"), texts(organizer)) == (1, ["Round 1 is extended by 1 minute."])


def test_it_comes_in_pages_and_moves_with_an_export(hall):
    organizer = started(hall)
    for seconds in range(1, 211):
        organizer.post("/rounds/1/extend", {"seconds": seconds}).ok()
    made = hall.admin.post("/v1/imports", organizer.get("/export").content).ok()
    moved = Organizer(hall, made["id"], made["organizer_token"])
    moved.post("/rounds/1/pause").ok()
    first = moved.get("/log").json
    assert first == organizer.get("/log").json
    rest = [entry["text"] for entry in moved.get(f"/log?after={first['next']}")["entries"]]
    assert (len(rest), rest[-2:]) == (
        14,
        ["Round 1 is extended by 3 minutes and 30 seconds.", "Round 1 is paused."],
    )


def test_a_tournament_from_before_there_was_a_log_still_has_its_rulings_in_it(tmp_path):
    folder = CHECKOUT / "tests/formats/1"
    saved = json.loads((folder / "answers.json").read_text())
    with closing(Hall(shutil.copy(folder / "spadeboard.db", tmp_path))) as hall:
        entries = Organizer(hall, saved["id"], saved["organizer_token"]).get("/log")["entries"]
    given = [entry["ruling"]["id"] for entry in entries if entry["action"] == "ruled"]
    assert given == [ruling["id"] for ruling in saved["answers"]["/rulings"]["rulings"]]
    assert "Bob 2 of Équipe 2 is disqualified, and Cy plays instead." in [entry["text"] for entry in entries]


def test_it_tells_a_pairing_by_hand_from_the_repair_of_one(hall):
    organizer = started(hall)
    organizer.put("/rounds/2/games", {"games": GAMES}).ok()
    organizer.patch("/teams/6", {"absent": True}).ok()
    actions = [entry["action"] for entry in organizer.get("/log")["entries"][3:]]
    assert actions == ["round_paired", "team_absent", "round_redrawn"]


def test_it_names_a_late_team_seated_in_a_knockout(hall):
    organizer = hall.started(3, stages=[{"draw": "single_elimination"}])
    organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    [game], [bye] = (organizer.get("/rounds/1")[key] for key in ("games", "byes"))
    kept = {"table": 1, "ns": game["ns"]["team"]["id"], "ew": game["ew"]["team"]["id"]}
    organizer.put("/rounds/1/games", {"games": [kept, {"table": 2, "ns": bye["id"], "ew": 4}]}).ok()
    assert texts(organizer)[-1] == f"Round 1 is paired by hand: {bye['name']} against Late at table 2."


def test_it_spells_out_new_stages_and_a_forfeit_that_is_lifted(hall):
    organizer = started(hall)
    organizer.patch(
        "", {"stages": [{"draw": "random", "rounds": 2}, {"draw": "single_elimination", "teams": 4}]}
    ).ok()
    organizer.post("/teams/1/rulings", {"kind": "withdraw", **WHY}).ok()
    organizer.delete("/teams/1/rulings/1").ok()
    said = texts(organizer)
    assert said[0].endswith("now 2 rounds of random, then single elimination for the best 4.")
    assert said[-1] == FIRST + "the forfeit for leaving is lifted. The score is 0 to 0."


def test_it_tells_of_the_number_of_tables_and_gives_no_score_for_a_move(hall):
    stage = {"draw": "random", "rounds": 3}
    organizer = hall.tournament(6, stages=[stage | {"tables": 2}])
    organizer.put("/rounds/1/games", {"games": GAMES}).ok()
    organizer.post("/rounds/1/start").ok()
    organizer.patch("", {"stages": [stage | {"tables": 1}]}).ok()
    assert texts(organizer)[-1] == "Settings changed: rounds and stages, now 3 rounds of random on 1 table."
    organizer.put("/rounds/1/games/2/place", {"at_table": None}).ok()
    assert "Round 1, Team 3 against Team 4: the game goes back to the queue." in texts(organizer)
