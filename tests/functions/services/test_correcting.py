"""A correction, a held hand or a withdrawal counts once it is acknowledged, whatever it races with."""

from tests.functions.services.scenes import (
    FIRST,
    FORCE_CLOSE,
    all_final,
    ns_score,
    playing,
    posts,
    tablet_posts,
)
from tests.support.hall import hand
from tests.support.interleaving import races, races_both_ways


def corrects(table):
    ninety = hand(1, ns=(9, 9), ew=(4, 4), reason="Misread")
    return lambda organizer: organizer.game(1, table).put("/hands/1", ninety)


def points(organizer, table=1):
    team = organizer.game(1, table).get()["ns"]["team"]["id"]
    public = organizer.public.get("/standings")["standings"]
    assert public == organizer.get("/standings")["standings"]
    return next(row["points"] for row in public if row["team"]["id"] == team)


def closed(hall):
    organizer = all_final(hall)
    FORCE_CLOSE(organizer).ok()
    return organizer


def finished_early(hall):
    organizer = playing(hall)
    organizer.game().post("/finish").ok()
    return organizer


def test_a_correction_against_a_close():
    totals = set()
    for organizer, corrected, close in races_both_ways(all_final, corrects(1), FORCE_CLOSE):
        assert close["status"] == "closed"
        totals.add((corrected.status, points(organizer)))
    assert totals - {(503, 121)} == {(200, 140)}


def test_two_corrections_in_a_closed_round_both_count():
    for organizer, one, other in races(closed, corrects(1), corrects(2)):
        assert (one.status, other.status, points(organizer, 1), points(organizer, 2)) == (200, 200, 140, 140)


def test_a_hand_held_during_a_close_can_be_accepted_after_it():
    for organizer, posted, _ in races_both_ways(finished_early, tablet_posts(FIRST), FORCE_CLOSE):
        assert (tablet_posts(FIRST)(organizer) if posted.status == 503 else posted)["held"]
        assert organizer.get("/rounds/1")["games"][0]["held_count"] == 1
        organizer.game().post("/held").ok()
        assert points(organizer) == 121


def test_a_withdrawal_against_a_hand_always_forfeits():
    withdraws = posts("/teams/1/rulings", {"kind": "withdraw", "reason": "Went home"})
    outcomes = set()
    for organizer, posted, withdrawn in races_both_ways(team_1_at_table_1, tablet_posts(FIRST), withdraws):
        assert (withdrawn.status, organizer.game().get()["ended_by"]) == (201, "forfeit")
        outcomes.add((posted.refusal, ns_score(organizer)))
    assert outcomes == {((201, None), 71), ((409, "game_over"), 0)}


def team_1_at_table_1(hall):
    organizer = hall.tournament()
    organizer.put("/rounds/1/games", {"games": [{"table": 1, "ns": 1, "ew": 2}]}).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer
