"""Pairing a round under way again, while its tables play on."""

import pytest

from tests.functions.services.scenes import FIRST, FORCE_CLOSE, tablet_posts
from tests.support.interleaving import races_both_ways

BEFORE = [{"table": 1, "ns": 1, "ew": 2}, {"table": 2, "ns": 3, "ew": 4}]
SWAPPED = [{"table": 1, "ns": 3, "ew": 2}, {"table": 2, "ns": 1, "ew": 4}]
MOVED = [{"table": 3, "ns": 1, "ew": 2}, {"table": 2, "ns": 3, "ew": 4}]
TEAM_1S_HAND = FIRST | {"ns": FIRST["ns"] | {"team": 1}}


def paired(hall):
    organizer = hall.tournament(4)
    pairs(BEFORE)(organizer).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer


def pairs(games):
    return lambda organizer: organizer.put("/rounds/1/games", {"games": games})


@pytest.mark.parametrize(("games", "refusal"), [(SWAPPED, (409, "wrong_game")), (MOVED, (404, "not_found"))])
def test_a_hand_in_flight_counts_for_its_own_team_or_is_refused(games, refusal):
    outcomes = set()
    for organizer, pairing, hand in races_both_ways(paired, pairs(games), tablet_posts(TEAM_1S_HAND)):
        outcomes.add((pairing.refusal, hand.refusal))
        for reader in (organizer, organizer.public):
            scores = {row["team"]["id"]: row["live_score"] for row in reader.get("/standings")["standings"]}
            assert (scores[1], scores[3]) == (71 if hand.status == 201 else 0, 0)
    assert outcomes == {((200, None), refusal), ((409, "game_started"), (201, None))}


def test_a_round_closes_with_the_pairing_that_was_last_acknowledged():
    outcomes = set()
    for organizer, pairing, close in races_both_ways(paired, pairs(SWAPPED), FORCE_CLOSE):
        outcomes.add(pairing.status)
        team = 3 if pairing.status == 200 else 1
        assert close.ok()["games"][0]["ns"]["team"]["id"] == team
        assert organizer.game().get()["ns"]["team"]["id"] == team
    assert outcomes == {200, 409}
