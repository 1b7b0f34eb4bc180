import pytest

from tests.core.notation import sheet, written

PENALTY = {"kind": "penalty", "side": "ns", "reason": "Tapped the table twice"}
DISQUALIFY = {"kind": "disqualify", "reason": "Threw the cards"}


def teams_in(game):
    return game["ns"]["team"]["id"], game["ew"]["team"]["id"]


def test_signalling_costs_100_at_once_and_brings_a_monitor(organizer, tablet):
    tablet.post("/hands", written(1, "7/7 6/6"))
    ruled = organizer.game().post("/rulings", PENALTY)
    assert (ruled.status, ruled["ruling"]["id"], ruled["ruling"]["hand"]) == (201, 1, 2)
    game = ruled["game"]
    assert (game["ns"]["score"], game["ns"]["penalty_points"], game["ew"]["score"]) == (-30, 100, 60)
    assert [each["monitor"] for each in organizer.public.get("/rounds/1")["games"]] == [True, False, False]
    assert tablet.post("/hands", written(2, "7/7 6/6"))["ns"]["score"] == 40
    assert len(organizer.events("game.penalized")) == 1


def test_every_offence_costs_100(organizer):
    scores = [organizer.game().post("/rulings", PENALTY)["game"]["ns"]["score"] for _ in range(3)]
    assert scores == [-100, -200, -300]


def test_the_end_of_a_game_is_tested_with_the_hands_penalties_counted(organizer, tablet):
    *early, third = sheet(*["13/13 2/0"] * 3)
    for hand in early:
        tablet.post("/hands", hand).ok()
    organizer.game().post("/rulings", PENALTY).ok()
    game = tablet.post("/hands", third)
    assert (game["ns"]["score"], game["status"]) == (290, "playing")


def test_a_penalty_in_a_finished_game_belongs_to_its_last_hand_and_can_reopen_it(organizer, tablet):
    for hand in sheet(*["13/13 2/0"] * 3):
        tablet.post("/hands", hand).ok()
    ruled = organizer.game().post("/rulings", PENALTY)
    assert (ruled["ruling"]["hand"], ruled["game"]["ns"]["score"]) == (3, 290)
    assert ruled["game"]["status"] == "playing"


@pytest.mark.parametrize("path", ["/rounds/1/games/1/finish", "/rounds/1/close"])
def test_a_penalty_after_the_end_can_change_the_winner(organizer, tablet, path):
    ns, ew = teams_in(tablet.post("/hands", written(1, "7/7 6/6")))
    organizer.post(path, {"force": True} if "close" in path else None).ok()
    game = organizer.game().post("/rulings", PENALTY)["game"]
    assert (game["status"], game["winner"]) == ("final", "ew")
    rows = {row["team"]["id"]: row["points"] for row in organizer.public.get("/standings")["standings"]}
    assert (rows[ns], rows[ew]) == (-30, 110)


@pytest.mark.parametrize(
    ("field", "value"),
    [("reason", " "), ("side", "north"), ("offence", "humming"), ("hand", 5), ("kind", "fine")],
)
def test_a_faulty_penalty_is_refused_by_field(organizer, field, value):
    refused = organizer.game().post("/rulings", PENALTY | {field: value})
    assert (*refused.refusal, refused["errors"][0]["field"]) == (422, "invalid_request", field)


def test_the_public_never_sees_why_a_ruling_was_made(organizer):
    organizer.game().post("/rulings", PENALTY | {"monitor_name": "Odile"}).ok()
    organizer.post("/teams/1/rulings", DISQUALIFY).ok()
    paths = ["", "/teams", "/teams/1", "/rounds", "/rounds/1/games/1", "/tables/1", "/standings", "/events"]
    seen = b"".join(organizer.public.get(path).ok().content for path in paths).decode()
    assert [word for word in ("Tapped", "Threw", "Odile", '"offence"', "token") if word in seen] == []


def test_a_disqualified_team_forfeits_and_is_listed_last_with_no_rank(organizer, tablet):
    ns, ew = teams_in(tablet.post("/hands", written(1, "10/10 3/3")))
    ruled = organizer.post(f"/teams/{ns}/rulings", DISQUALIFY)
    assert (ruled.status, ruled["team"]["status"]) == (201, "disqualified")
    assert (tablet.get()["ended_by"], tablet.get()["winner"]) == ("forfeit", "ew")
    first, *_, last = organizer.get("/standings")["standings"]
    assert (first["team"]["id"], first["points"], first["wins"]) == (ew, 80, 1)
    assert (last["team"]["id"], last["rank"], last["points"], last["losses"]) == (ns, None, 100, 1)
    assert [event["data"]["team"]["id"] for event in organizer.events("team.disqualified")] == [ns]
    assert len(organizer.events("game.finished")) == 1


def test_a_disqualified_teams_finished_game_stands(organizer, tablet):
    ns, _ = teams_in(tablet.post("/hands", written(1, "10/10 3/3")))
    finished = organizer.game().post("/finish").json
    organizer.post(f"/teams/{ns}/rulings", DISQUALIFY).ok()
    assert tablet.get().json == finished


def test_a_disqualification_draws_later_rounds_again_without_the_team(organizer):
    ruled = organizer.post("/teams/1/rulings", DISQUALIFY)
    for round in organizer.get("/rounds")["rounds"][1:]:
        playing = [team for game in round["games"] for team in teams_in(game)]
        assert sorted([*playing, round["byes"][0]["id"]]) == [2, 3, 4, 5, 6]
    assert [warning["code"] for warning in ruled["warnings"]] == ["result_changed", *["round_redrawn"] * 4]


def test_a_field_that_shrinks_too_far_is_drawn_with_warnings_of_rematches(organizer):
    organizer.post("/teams/1/rulings", DISQUALIFY).ok()
    warnings = organizer.post("/teams/2/rulings", DISQUALIFY)["warnings"]
    games = [game for round in organizer.get("/rounds")["rounds"] for game in round["games"]]
    rematches = len(games) - len({frozenset(teams_in(game)) for game in games})
    assert rematches > 0
    assert [warning["code"] for warning in warnings].count("rematch") == rematches


def test_play_goes_on_to_the_end_even_with_one_team_left(hall):
    organizer = hall.started(2, stages=[{"draw": "random", "rounds": 2, "rematches": True}])
    organizer.post("/teams/1/rulings", DISQUALIFY).ok()
    organizer.post("/rounds/2/start").ok()
    organizer.post("/rounds/2/close").ok()
    assert organizer.get("/standings")["winners"] == [{"id": 2, "name": "Team 2"}]
