"""Rulings and settings that change what had been settled."""

from tests.support.hall import hand


def penalize(game, side):
    return game.post("/rulings", {"kind": "penalty", "side": side, "reason": "Signalling"}).ok()["game"]


def test_a_penalty_after_the_finish_does_not_wipe_out_one_from_the_hand_under_way(hall):
    game = hall.started(rules={"target": 100}).game()
    game.post("/hands", hand(1, (6, 7), (6, 6))).ok()
    game.post("/hands", hand(2, (6, 6), (6, 7))).ok()
    penalize(game, "ns")
    game.post("/finish").ok()
    after = penalize(game, "ew")
    assert (after["ns"]["score"], after["ew"]["score"], after["winner"]) == (21, 21, None)


def test_a_disqualified_team_forfeits_a_game_that_opens_again(hall):
    organizer = hall.started(rules={"target": 70})
    won = organizer.game().post("/hands", hand(1, (7, 7), (6, 6))).ok()
    organizer.post(
        f"/teams/{won['ns']['team']['id']}/rulings", {"kind": "disqualify", "reason": "Abuse"}
    ).ok()
    after = penalize(organizer.game(), "ns")
    assert (after["status"], after["ended_by"], after["winner"]) == ("final", "forfeit", "ew")


def test_a_round_dropped_and_drawn_again_has_a_higher_version(hall):
    organizer = hall.started()
    before = organizer.get("/rounds/5")["version"]
    for rounds in (3, 5):
        organizer.patch("", {"stages": [{"draw": "random", "rounds": rounds}]}).ok()
    assert organizer.get("/rounds/5")["version"] > before


def test_before_play_more_rounds_than_the_drawn_field_allows_are_refused(hall):
    organizer = hall.tournament(6)
    organizer.post("/draw").ok()
    assert organizer.patch("", {"stages": [{"draw": "random", "rounds": 9}]}).refusal == (
        422,
        "too_few_teams",
    )


def test_a_forfeit_stands_while_any_ruling_that_took_the_team_out_of_that_round_does(hall):
    organizer = hall.started()
    team = organizer.at(
        f"/teams/{organizer.game().post('/hands', hand(1, (7, 7), (6, 6)))['ns']['team']['id']}"
    )
    withdrawal = team.post("/rulings", {"kind": "withdraw", "reason": "Left"}).ok()["ruling"]["id"]
    team.post("/rulings", {"kind": "disqualify", "reason": "Abuse"}).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    team.delete(f"/rulings/{withdrawal}").ok()
    assert (organizer.game().get()["ended_by"], organizer.game().get()["winner"]) == ("forfeit", "ew")


def test_a_table_that_fills_its_log_does_not_shut_the_organizer_out(hall):
    organizer = hall.started()
    tablet = organizer.tablet()
    tablet.post("/hands", hand(1, (7, 7), (6, 6))).ok()
    answers = [tablet.put("/hands/1", hand(1, (2 + n % 2, 7), (6, 6))).status for n in range(500)]
    assert answers == [200] * 499 + [413]
    assert (
        organizer.game().put("/hands/1", hand(1, (7, 7), (6, 6), reason="By the sheet"))["ns"]["score"] == 70
    )


def test_moving_a_penalized_team_warns_that_its_penalty_is_void(hall):
    organizer = hall.started()
    penalize(organizer.game(), "ns")
    games = [
        {"table": game["table"], "ns": game["ew"]["team"]["id"], "ew": game["ns"]["team"]["id"]}
        for game in organizer.get("/rounds/1")["games"]
    ]
    assert [each["code"] for each in organizer.put("/rounds/1/games", {"games": games})["warnings"]] == [
        "ruling_void"
    ]


def test_one_wrong_held_hand_can_be_dropped_and_the_rest_accepted(hall):
    organizer = hall.started()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    for posted in (hand(1, (7, 7), (6, 6)), hand(2, (7, 6), (6, 7)), hand(2, (7, 7), (6, 6))):
        assert organizer.tablet().post("/hands", posted)["held"]
    assert "two versions" in organizer.game().post("/held")["detail"]
    organizer.game().delete("/held?place=2").ok()
    assert organizer.game().post("/held")["ns"]["score"] == 140


def test_an_extra_hand_after_a_stop_does_not_count_if_the_game_was_never_level(hall):
    game = hall.started(rules={"buzzer": "stop", "tie": "extra_hand"}).game()
    game.post("/hands", hand(1, (6, 7), (6, 6))).ok()
    game.post("/hands", hand(2, (6, 6), (6, 7))).ok()
    hall.wait(1200)
    game.post("/hands", hand(3, (8, 8), (5, 5))).ok()
    after = game.put("/hands/1", hand(1, (6, 6), (6, 7), reason="Sides swapped")).ok()
    assert (after["ns"]["score"], after["ew"]["score"], after["winner"]) == (120, 122, "ew")


def test_a_blind_bid_earned_by_a_penalty_pays_by_its_own_row_and_can_be_corrected(hall):
    rows = [
        {"bids": [6, 13], "blind": True, "behind": gap, "made": pays}
        for gap, pays in ((200, 300), (100, 120))
    ]
    game = hall.started(rules={"contracts": rows}).game()
    penalize(game, "ns")
    blind = hand(1, (6, 6), (7, 7))
    blind["ns"]["blind"] = [True]
    assert game.post("/hands", blind).ok()["ns"]["score"] == 20
    blind["ns"]["tricks"], blind["ew"]["tricks"] = [5], [8]
    assert game.put("/hands/1", blind | {"reason": "Miscounted"}).ok()["ns"]["score"] == -160


def test_a_forfeit_for_an_offence_in_a_hand_that_does_not_count_goes_with_it(hall):
    game = hall.started(rules={"target": 80, "penalties": {"cheating": [{"forfeit": True}]}}).game()
    game.post("/hands", hand(1, (7, 8), (4, 5))).ok()
    assert penalize(game, "ns")["winner"] == "ew"
    assert game.put("/hands/1", hand(1, (8, 8), (4, 5), reason="Misheard bid"))["winner"] == "ns"
