"""Each of these has gone wrong in public, in other tournament software."""

import csv

from tests.support.hall import hand

SEVENTY, NINETY = hand(1, ns=(7, 7), ew=(6, 6)), hand(1, ns=(9, 9), ew=(4, 4), reason="Misread")


def exported(organizer):
    return list(
        csv.DictReader(organizer.public.get("/standings?format=csv").content.decode("utf-8-sig").splitlines())
    )


def play_out(organizer, *rounds):
    for round in rounds:
        organizer.post(f"/rounds/{round}/start").ok()
        organizer.post(f"/rounds/{round}/close", {"force": True}).ok()


def test_a_correction_to_round_1_made_in_round_4_reaches_the_totals_the_csv_and_the_feed(organizer, tablet):
    team = tablet.post("/hands", SEVENTY)["ns"]["team"]["id"]
    play_out(organizer, 1, 2, 3)
    organizer.post("/rounds/4/start").ok()
    assert exported(organizer)[0]["points"] == "120"
    organizer.game().put("/hands/1", NINETY).ok()
    leader = organizer.public.get("/standings")["standings"][0]
    assert (leader["team"]["id"], leader["points"], leader["round_points"][0]) == (team, 140, 140)
    assert exported(organizer)[0]["points"] == "140"
    [event] = organizer.events("game.corrected")
    assert (event["data"]["round"], event["data"]["ns"]["score"]) == (1, 90)


def test_a_withdrawn_team_is_never_paired_again(organizer):
    organizer.post("/teams/1/rulings", {"kind": "withdraw", "reason": "Went home"}).ok()
    organizer.post("/draw", {"seed": "again"}).ok()
    organizer.patch("/teams/1", {"absent": False}).ok()
    organizer.post("/teams", {"teams": [{"name": "Late Shift"}]}).ok()
    play_out(organizer, 1, 2, 3, 4, 5)
    assert [each["round"] for each in organizer.get("/teams/1")["schedule"]] == [1]


def test_a_late_team_gets_games_and_nobody_a_second_bye_early(organizer):
    organizer.post("/teams", {"teams": [{"name": "Late Shift"}]}).ok()
    schedule = organizer.get("/teams/7")["schedule"]
    assert [each["round"] for each in schedule if not each["bye"]] == [2, 3, 4, 5]
    byes = [team["id"] for round in organizer.get("/rounds")["rounds"] for team in round["byes"]]
    assert len(byes) == len(set(byes)) == 4


def test_a_team_entered_twice_in_another_case_is_refused(organizer):
    assert organizer.post("/teams", {"teams": [{"name": "TEAM 1"}]}).refusal == (409, "duplicate_team")
    assert organizer.patch("/teams/2", {"name": "team 1"}).refusal == (409, "duplicate_team")


def test_a_score_of_0_is_a_score(organizer):
    game = organizer.game().post("/rulings", {"kind": "result", "ns": 0, "ew": -40, "reason": "Paper"})[
        "game"
    ]
    assert (game["status"], game["winner"], organizer.standings()[game["ns"]["team"]["id"]]["points"]) == (
        "final",
        "ns",
        50,
    )
    organizer.game(1, 2).post("/rulings", {"kind": "result", "ns": 0, "ew": 10, "reason": "Paper"}).ok()
    assert sorted(row["round_1"] for row in exported(organizer)) == ["", "", "-40", "0", "50", "60"]


def test_screen_and_export_break_a_tie_the_same_way(organizer):
    for team in (5, 3):
        organizer.post(f"/teams/{team}/rulings", {"kind": "tiebreak", "reason": "Cut"}).ok()
    screen = [(row["rank"], row["team"]["id"]) for row in organizer.public.get("/standings")["standings"]]
    assert screen == [(1, 5), (2, 3), (3, 1), (3, 2), (3, 4), (3, 6)]
    assert [(int(row["rank"]), int(row["team_id"])) for row in exported(organizer)] == screen


def test_a_tablet_retrying_an_old_hand_does_not_undo_the_organizers_correction(organizer, tablet):
    tablet.post("/hands", SEVENTY, key="first").ok()
    organizer.game().put("/hands/1", NINETY).ok()
    for key in ("first", None):
        retried = tablet.post("/hands", SEVENTY, key=key)
        assert (retried.status, retried["ns"]["score"]) == (200, 90)
