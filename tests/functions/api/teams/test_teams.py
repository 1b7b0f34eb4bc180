import pytest


def teams(*names):
    return {"teams": [{"name": name} for name in names]}


def test_teams_are_numbered_from_1_in_the_order_entered(hall):
    organizer = hall.tournament(teams=0)
    first = organizer.post("/teams", {"teams": [{"name": "Aces", "players": ["Ada", "Bo"]}]})
    organizer.post("/teams", teams("<b>Kings</b>", "黑桃")).ok()
    assert (first.status, first["warnings"], first["teams"][0]["players"]) == (201, [], ["Ada", "Bo"])
    assert [
        (team["id"], team["name"], team["status"]) for team in organizer.public.get("/teams")["teams"]
    ] == [
        (1, "Aces", "active"),
        (2, "<b>Kings</b>", "active"),
        (3, "黑桃", "active"),
    ]


@pytest.mark.parametrize("twin", ["CAFÉ ACES", " Café   Aces ", "Cafe\u0301 Aces", "Café \uff21ces"])
def test_a_name_that_differs_only_in_case_spacing_or_form_is_a_duplicate(hall, twin):
    organizer = hall.tournament(teams=0)
    assert organizer.post("/teams", teams("Café Aces", twin)).refusal == (409, "duplicate_team")
    organizer.post("/teams", teams("Café Aces")).ok()
    assert organizer.post("/teams", teams("Kings", twin)).refusal == (409, "duplicate_team")
    assert len(organizer.get("/teams")["teams"]) == 1


def test_one_faulty_team_is_named_and_none_is_entered(hall):
    organizer = hall.tournament(teams=0)
    refused = organizer.post("/teams", teams("A", "B", "C", ""))
    assert [error["field"] for error in refused["errors"]] == ["teams[3].name"]
    assert organizer.get("/teams")["teams"] == []


def test_a_teams_schedule_matches_the_rounds_and_shows_its_bye(hall):
    organizer = hall.started(5)
    schedule = organizer.public.get("/teams/3")["schedule"]
    assert [entry["round"] for entry in schedule] == [1, 2, 3, 4, 5]
    (bye,) = (entry for entry in schedule if entry["bye"])
    assert organizer.get(f"/rounds/{bye['round']}")["byes"] == [{"id": 3, "name": "Team 3"}]
    for entry in (entry for entry in schedule if not entry["bye"]):
        game = organizer.game(entry["round"], entry["table"]).get()
        other = "ew" if entry["side"] == "ns" else "ns"
        assert (game[entry["side"]]["team"]["id"], game[other]["team"]) == (3, entry["opponent"])


def test_a_team_entered_after_the_draw_is_drawn_in(hall):
    organizer = hall.tournament()
    organizer.post("/draw").ok()
    organizer.post("/teams", teams("Late Shift")).ok()
    assert len(organizer.get("/teams/7")["schedule"]) == 5
