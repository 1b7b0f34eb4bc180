import pytest

from core.pairing import Match
from core.result import Result
from functions.storage.codec import adapter
from tests.functions.api.individuals.night import codes, entered, leave, pair, play, seats, started
from tests.support.hall import hand

ANN, BOB, CY, DI = ({"id": id, "name": name} for id, name in enumerate(["Ann", "Bob", "Cy", "Di"], 1))


def test_people_rotate_unless_told_otherwise_and_entry_is_fixed_by_the_draw(hall):
    night = hall.tournament(8)
    changed = night.patch("", {"entry": "individual"}).ok()
    assert (changed["entry"], changed["stages"][0]["draw"]) == ("individual", "rotating")
    night.post("/draw").ok()
    assert night.patch("", {"entry": "team"}).refusal == (409, "wrong_state")


@pytest.mark.parametrize(
    ("entry", "stages", "field"),
    [
        ("individual", [{"draw": "swiss"}], "stages[0].draw"),
        ("individual", [{"draw": "rotating"}, {"draw": "single_elimination"}], "stages[1].draw"),
        ("individual", [{"draw": "rotating"}, {"draw": "rotating", "teams": 3}], "stages[1].teams"),
        ("team", [{"draw": "progressive"}], "stages[0].draw"),
    ],
)
def test_a_stage_must_suit_who_enters(hall, entry, stages, field):
    refused = hall.admin.post("/v1/tournaments", {"name": "Friday", "entry": entry, "stages": stages})
    assert (refused.status, refused["errors"][0]["field"]) == (422, field)


def test_a_draw_needs_four_people(hall):
    refused = entered(hall, 3, draw="rotating").post("/draw")
    assert refused["detail"] == "A draw needs at least 4 players, and there are 3. Register more players."


def test_a_side_has_its_members_wherever_it_is_shown(hall):
    night = started(hall)
    play(night, 1, 1, 1)
    [event] = night.events("hand.recorded")
    for game in night.game().get().json, night.public.get("/rounds/1")["games"][0], event["data"]:
        assert (game["ns"]["team"], game["ns"]["members"]) == ({"id": 1, "name": "Ann & Bob"}, [ANN, BOB])
    [fixture] = night.get("/teams/4")["schedule"]
    assert (fixture["side"], fixture["partner"], fixture["opponents"]) == ("ew", CY, [ANN, BOB])


def test_a_team_has_no_members_and_stores_no_partners(hall):
    assert hall.started().game().get()["ns"]["members"] is None
    match = Match(1, 2, 3)
    assert adapter(Match).dump_json(match) == b'{"table":1,"ns":2,"ew":3}'
    stored = adapter(Result).dump_python(Result.unplayed(match))
    assert list(stored["ns"]) == ["team", "score", "penalty_points", "confirmed"]


def test_an_offline_hand_does_not_land_in_a_game_where_only_a_partner_has_changed(hall):
    night = started(hall, people=9)
    pair(night, 1, (1, 9, 3, 4), (5, 6, 7, 8), byes=[2]).ok()
    late = hand(1, (7, 7), (6, 6))
    late["ns"] |= {"team": 1, "members": [1, 2]}
    assert night.tablet().post("/hands", late).refusal == (409, "wrong_game")
    late["ns"]["members"] = [9, 1]
    assert night.tablet().post("/hands", late).status == 201
    assert pair(night, 1, (1, 2, 3, 4), (5, 6, 7, 8), byes=[9]).refusal == (409, "game_started")


@pytest.mark.parametrize(
    ("ns", "ew", "said"),
    [
        (1, 2, "games[0].ns: In this tournament a side is the ids of two partners"),
        ([1, 2], 3, "games[0].ew: In this tournament a side is the ids of two partners"),
        ([1, 2], [3], "games[0].ew: List should have at least 2 items"),
        ([1, 1], [3, 4], "games[0].ns: Ann is in this round twice"),
        ([1, 2], [3, 2], "games[0].ew: Bob is in this round twice"),
        ([1, 2], [3, 40], "games[0].ew: There is no player 40"),
    ],
)
def test_pairing_by_hand_takes_four_different_people(hall, ns, ew, said):
    refused = entered(hall, 4).put("/rounds/1/games", {"games": [{"table": 1, "ns": ns, "ew": ew}]})
    assert refused.status == 422
    assert "{field}: {message}".format(**refused["errors"][0]).startswith(said)


def test_teams_cannot_be_paired_as_partners(hall):
    assert pair(hall.tournament(4), 1, (1, 2, 3, 4))["errors"][0]["field"] == "games[0].ns"


def test_a_partner_twice_is_warned_of_but_an_opponent_twice_is_not(hall):
    night = started(hall)
    assert codes(pair(night, 2, (1, 5, 3, 7), (2, 6, 4, 8))) == []
    [warning] = pair(night, 2, (2, 1, 3, 5), (4, 7, 6, 8))["warnings"]
    assert (warning["code"], warning["detail"]) == ("rematch", "Bob and Ann are partners again in round 2.")


def test_a_second_partner_is_warned_of_their_group_and_their_fixed_table(hall):
    night = entered(hall, 4)
    night.patch("/teams/3", {"group": "Lee"}).ok()
    night.patch("/teams/4", {"group": "Lee", "fixed_table": 2}).ok()
    assert codes(pair(night, 1, (1, 2, 3, 4))) == ["same_group", "fixed_table"]


def test_a_round_paired_by_hand_keeps_its_seats_as_people_come_and_go(hall):
    night = entered(hall, 9)
    pair(night, 1, (1, 2, 3, 4), (5, 6, 7, 8), byes=[9]).ok()
    leave(night, 2).ok()
    assert seats(night, 1) == ({1: (1, 9, 3, 4), 2: (5, 6, 7, 8)}, [])
    leave(night, 7).ok()
    assert seats(night, 1) == ({1: (1, 9, 3, 4)}, [5, 6, 8])
    night.post("/teams", {"teams": [{"name": "Jo"}]}).ok()
    games, byes = seats(night, 1)
    assert (games[1], sorted(games[2]), byes) == ((1, 9, 3, 4), [5, 6, 8, 10], [])


def test_nobody_is_called_to_two_tables(hall):
    night = entered(hall, 9, tables=3)
    pair(night, 1, (1, 2, 3, 4), (5, 6, 7, 8), byes=[9]).ok()
    pair(night, 2, (1, 3, 9, 8), (2, 5, 6, 7), byes=[4]).ok()
    night.post("/rounds/1/start").ok()
    night.rule_result(1, 1)
    assert night.playing() == {2: (1, 2)}
    refused = night.game(2, 1).put("/place", {"at_table": 3})
    assert (refused.refusal, refused["team"]) == ((409, "team_busy"), 8)
