import pytest

from tests.core.notation import written

GAME, WHY = "/rounds/1/games/1", {"reason": "Asked to"}
JOBS = {
    "check in": ("PATCH", "/teams/1", {"absent": True}),
    "record": ("POST", f"{GAME}/hands", written(1, "7/7 6/6")),
    "correct": ("PUT", f"{GAME}/hands/1", written(1, "9/9 4/4") | WHY),
    "paper": ("POST", f"{GAME}/rulings", {"kind": "result", "ns": 1, "ew": 2} | WHY),
    "penalize": ("POST", f"{GAME}/rulings", {"kind": "penalty", "side": "ns"} | WHY),
    "read the log": ("GET", f"{GAME}/log"),
    "rename": ("PATCH", "/teams/1", {"name": "Aces"}),
    "forfeit": ("POST", f"{GAME}/rulings", {"kind": "forfeit", "side": "ns"} | WHY),
    "see tokens": ("GET", "/staff"),
    "delete it all": ("DELETE", ""),
}


@pytest.mark.parametrize(
    ("role", "may"),
    [
        ("scorer", {"check in", "record", "correct", "paper", "read the log"}),
        ("monitor", {"penalize", "read the log"}),
    ],
)
def test_a_volunteer_does_one_job_by_name_until_the_token_is_ended(organizer, role, may):
    made = organizer.post("/staff", {"name": "Odile", "role": role})
    volunteer = organizer.using(made["token"])
    answers = {job: volunteer.send(*request).status for job, request in JOBS.items()}
    assert {job for job, status in answers.items() if status < 300} == may
    assert {answers[job] for job in JOBS.keys() - may} == {403}
    assert organizer.game().get("/log")["entries"][0]["by"] == {"role": role, "name": "Odile"}
    organizer.delete(f"/staff/{made['id']}").ok()
    organizer.post("/staff", {"name": "Pat", "role": role}).ok()
    assert volunteer.get(f"{GAME}/log").refusal == (401, "invalid_token")


def test_an_absent_team_is_left_out_of_draws_until_it_turns_up(organizer):
    assert organizer.patch("/teams/1", {"absent": True})["status"] == "absent"
    assert len(organizer.get("/teams/1")["schedule"]) == 1
    organizer.patch("/teams/1", {"absent": False}).ok()
    assert len(organizer.get("/teams/1")["schedule"]) == 5


def test_a_new_name_shows_in_games_already_played(organizer):
    id = organizer.post("/rounds/1/close", {"force": True})["games"][0]["ns"]["team"]["id"]
    organizer.patch(f"/teams/{id}", {"name": "Aces"}).ok()
    assert organizer.public.get(GAME)["ns"]["team"]["name"] == "Aces"


def test_only_a_team_that_has_not_played_can_be_deleted(organizer):
    organizer.post("/teams", {"teams": [{"name": "Late Shift"}]}).ok()
    assert organizer.delete("/teams/1").refusal == (409, "wrong_state")
    assert {warning["code"] for warning in organizer.delete("/teams/7")["warnings"]} == {"round_redrawn"}
    assert b"Late Shift" not in organizer.public.get("/rounds").content
    assert organizer.post("/teams", {"teams": [{"name": "Late Shift"}]})["teams"][0]["id"] == 8
