from tests.support.door import Door


def test_undoing_check_in_brings_back_only_those_it_left_out_and_checks_nobody_in(hall):
    door = Door.opened(hall, teams=5)
    door.patch("/teams/5", {"absent": True}).ok()
    door.post("/draw", {"seed": "spring"}).ok()
    door.terms(check_in_open=True)
    door.patch("/signups/1", {"checked_in": True}).ok()
    door.couples(1)

    door.delete("/check-in").ok()
    door.later()
    assert not door.get().ok()["signup"]["check_in_open"]
    assert [name for name, status in door.teams().items() if status != "active"] == ["Team 5"]
    assert [name for name, is_here in door.signups("checked_in").items() if is_here] == ["Team 1"]
    assert len(door.get("/rounds/1").ok()["games"]) == 2
    assert door.delete("/check-in").refusal == (409, "check_in_closed")


def test_a_team_that_was_absent_at_an_earlier_check_in_is_brought_back_by_undoing_a_later_one(hall):
    door = Door.opened(hall, teams=2)
    door.patch("/teams/2", {"absent": True}).ok()
    door.terms(check_in_open=True)
    door.delete("/check-in").ok()
    door.patch("/teams/2", {"absent": False}).ok()
    door.patch("/signups/2", {"checked_in": False}).ok()
    door.terms(check_in_open=True)
    assert set(door.teams().values()) == {"absent"}
    door.delete("/check-in").ok()
    assert set(door.teams().values()) == {"active"}
