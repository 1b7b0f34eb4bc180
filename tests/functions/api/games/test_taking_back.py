"""Every ruling, and taking each back."""

import pytest

from tests.core.notation import written


def rule(on, kind, **terms):
    return on.post("/rulings", {"kind": kind, "reason": "So ruled", **terms}).ok()


def take_back(on, ruled):
    return on.delete(f"/rulings/{ruled['ruling']['id']}").ok()


def points(organizer):
    """Of table 1's two teams, as the public sees them."""
    rows = {row["team"]["id"]: row["points"] for row in organizer.public.get("/standings")["standings"]}
    return tuple(rows[organizer.game().get()[side]["team"]["id"]] for side in ("ns", "ew"))


@pytest.mark.parametrize(
    ("kind", "terms", "expected"),
    [
        ("forfeit", {"side": "ns"}, (70, 110)),
        ("forfeit", {"side": "both"}, (70, 60)),
        ("result", {"ns": 355, "ew": 360}, (355, 410)),
        ("penalty", {"side": "ns"}, (-30, 110)),
        ("penalty", {"side": "ns", "points": 5}, (115, 60)),
        ("penalty", {"side": "ns", "books": 1}, (-70, 110)),
    ],
)
def test_a_ruling_on_a_closed_game_of_70_to_60(organizer, tablet, kind, terms, expected):
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    ruled = rule(organizer.game(), kind, **terms)
    assert points(organizer) == expected
    take_back(organizer.game(), ruled)
    assert points(organizer) == (120, 60)
    assert len(organizer.events("game.penalized", "game.corrected")) == 2


def test_a_forfeit_pays_the_bye_value_if_that_is_more(organizer):
    rule(organizer.game(1, 2), "result", ns=250, ew=100)
    ruled = rule(organizer.game(), "forfeit", side="ew")
    assert (ruled["game"]["ended_by"], points(organizer)) == ("forfeit", (200, 0))
    assert take_back(organizer.game(), ruled)["status"] == "playing"


def test_a_paper_result_replaces_earlier_penalties_but_not_later_ones(organizer):
    rule(organizer.game(), "penalty", side="ns")
    rule(organizer.game(), "result", ns=300, ew=100)
    rule(organizer.game(), "penalty", side="ew")
    assert points(organizer) == (350, 0)


def test_extra_time_gives_one_table_its_own_buzzer(hall, organizer, tablet):
    rule(organizer.game(), "extra_time", seconds=300)
    hall.wait(1499)
    assert [game["status"] for game in organizer.public.get("/rounds/1")["games"]] == [
        "playing",
        "time_up",
        "time_up",
    ]
    assert organizer.events("game.expired") == []
    hall.wait(1)
    [event] = organizer.events("game.expired")
    assert (event["data"]["table"], tablet.get()["status"]) == (1, "time_up")


def test_a_pause_moves_a_tables_own_buzzer(hall, organizer):
    rule(organizer.game(), "extra_time", seconds=300)
    organizer.post("/rounds/1/pause").ok()
    hall.wait(1500)
    organizer.post("/rounds/1/resume").ok()
    assert organizer.events("game.expired") == []
    hall.wait(1500)
    assert len(organizer.events("game.expired")) == 1


def test_extra_time_taken_back_never_rings(hall, organizer):
    take_back(organizer.game(), rule(organizer.game(), "extra_time", seconds=300))
    hall.wait(1500)
    assert organizer.events("game.expired") == []


@pytest.mark.parametrize(
    ("kind", "status", "rank"), [("withdraw", "withdrawn", 2), ("disqualify", "disqualified", None)]
)
def test_a_team_that_leaves_forfeits_until_that_is_taken_back(organizer, tablet, kind, status, rank):
    id = tablet.post("/hands", written(1, "7/7 6/6"))["ns"]["team"]["id"]
    team = organizer.at(f"/teams/{id}")
    ruled = rule(team, kind)
    assert (ruled["team"]["status"], organizer.standings()[id]["rank"], points(organizer)) == (
        status,
        rank,
        (70, 110),
    )
    assert len(organizer.events(f"team.{status}")) == 1
    assert take_back(team, ruled)["status"] == "active"
    assert (tablet.get()["status"], len(team.get()["schedule"])) == ("playing", 5)


def test_with_a_substitute_the_team_plays_on(organizer):
    team = organizer.at("/teams/1")
    team.patch("", {"players": ["Ann", "Bob"]}).ok()
    ruled = rule(team, "disqualify", player="Bob", substitute="Cy")
    assert (ruled["team"]["status"], ruled["team"]["players"]) == ("active", ["Ann", "Cy"])
    assert take_back(team, ruled)["players"] == ["Ann", "Bob"]


@pytest.mark.parametrize(("kind", "terms"), [("adjust", {"points": 25}), ("tiebreak", {})])
def test_a_ruling_after_an_early_finish_changes_the_winners(organizer, kind, terms):
    assert organizer.post("/finish").refusal == (409, "wrong_state")
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert organizer.post("/finish")["status"] == "finished"
    assert len(organizer.get("/rounds")["rounds"]) == len(organizer.events("tournament.finished")) == 1
    ruled = rule(organizer.at("/teams/4"), kind, **terms)
    assert organizer.public.get("/standings")["winners"] == [{"id": 4, "name": "Team 4"}]
    take_back(organizer.at("/teams/4"), ruled)
    assert len(organizer.public.get("/standings")["winners"]) == 6


def test_the_list_has_rulings_on_teams_and_games_taken_back_or_not(organizer):
    take_back(organizer.game(), rule(organizer.game(), "forfeit", side="ns"))
    rule(organizer.at("/teams/1"), "adjust", points=-10)
    listed = organizer.get("/rulings")["rulings"]
    assert [(each["kind"], each["taken_back"]) for each in listed] == [("forfeit", True), ("adjust", False)]
    assert organizer.public.get("/rulings").status == 401
    assert (
        organizer.game().delete("/rulings/2").status == organizer.delete("/teams/2/rulings/2").status == 404
    )
