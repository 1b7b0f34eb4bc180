"""The rotating and progressive draws, as an organizer meets them."""

from collections import Counter
from itertools import product

from tests.support.stages import byes, codes, play, result, withdraw


def night(hall, people, *stages):
    organizer = hall.tournament(teams=people, entry="individual", stages=list(stages))
    organizer.post("/draw", {"seed": "spades"}).ok()
    return organizer


def sides(organizer, round):
    """By table: the people of north-south, and of east-west."""
    return {
        game["table"]: [frozenset(each["id"] for each in game[side]["members"]) for side in ("ns", "ew")]
        for game in organizer.get(f"/rounds/{round}").ok()["games"]
    }


def tables(organizer, round):
    return {table: ns | ew for table, (ns, ew) in sides(organizer, round).items()}


def meetings(organizer, rounds):
    """How often each two were partners, and how often opponents."""
    games = [game for round in rounds for game in sides(organizer, round).values()]
    opposed = (frozenset(two) for game in games for two in product(*game))
    return Counter(side for game in games for side in game), Counter(opposed)


def north_south_win(organizer, round):
    organizer.post(f"/rounds/{round}/start").ok()
    for table in sides(organizer, round):
        result(organizer, round, table, 300, 200)
    organizer.post(f"/rounds/{round}/close").ok()


def test_rotating_rounds_follow_a_leaver_and_a_late_arrival(hall):
    organizer = night(hall, 12, {"draw": "rotating", "rounds": 6})
    play(organizer, 1)
    assert "round_redrawn" in codes(withdraw(organizer, 5))
    assert [len(byes(organizer, round)) for round in range(2, 7)] == [3] * 5
    play(organizer, 2)
    organizer.post("/teams", {"teams": [{"name": "Late Lou"}]}).ok()
    for round in range(3, 7):
        assert set().union(*tables(organizer, round).values()) == set(range(1, 14)) - {5}
    assert set(meetings(organizer, range(1, 7))[0].values()) == {1}


def test_a_later_stage_is_a_perfect_schedule_whoever_has_met_and_sit_outs_go_on_in_turn(hall):
    organizer = night(hall, 9, {"draw": "rotating", "rounds": 2}, {"draw": "rotating", "rounds": 9})
    play(organizer, 1)
    play(organizer, 2)
    partners, opponents = meetings(organizer, range(3, 12))
    assert (list(partners.values()), list(opponents.values())) == ([1] * 36, [2] * 36)
    assert sorted(byes(organizer, round)[0] for round in range(1, 10)) == list(range(1, 10))


def test_a_correction_moves_the_true_winners_up_until_the_next_round_starts(hall):
    organizer = night(hall, 12, {"draw": "progressive", "rounds": 3})
    north_south_win(organizer, 1)
    (ns1, ew1), (ns2, ew2), (ns3, ew3) = sides(organizer, 1).values()
    assert tables(organizer, 2) == {1: ns1 | ns2, 2: ew2 | ns3, 3: ew3 | ew1}
    top = sides(organizer, 2)[1]

    assert codes(result(organizer, 1, 3, 310, 200)) == []
    assert codes(result(organizer, 1, 3, 200, 300)) == ["round_redrawn"]
    assert tables(organizer, 2) == {1: ns1 | ns2, 2: ew2 | ew3, 3: ns3 | ew1}
    assert sides(organizer, 2)[1] == top

    organizer.post("/rounds/2/start").ok()
    started = sides(organizer, 2)
    result(organizer, 1, 1, 200, 300)
    assert sides(organizer, 2) == started


def test_someone_who_sat_out_takes_the_place_of_a_winner_who_leaves(hall):
    organizer = night(hall, 9, {"draw": "progressive", "rounds": 3})
    north_south_win(organizer, 1)
    (ns1, ew1), (ns2, ew2) = sides(organizer, 1).values()
    withdraw(organizer, min(ns1))
    assert tables(organizer, 2) == {1: {max(ns1), *byes(organizer, 1), *ns2}, 2: ew2 | ew1}


def test_a_called_progressive_round_opens_when_the_last_game_before_it_ends(hall):
    organizer = night(hall, 8, {"draw": "progressive", "rounds": 2, "tables": 1})
    organizer.post("/rounds/1/start").ok()
    (ns1, ew1), (ns2, ew2) = sides(organizer, 1).values()
    for game in (1, 2):
        assert organizer.playing() == {1: (1, game)}
        organizer.rule_result(1, game)
    assert organizer.playing() == {1: (2, 1)}
    assert tables(organizer, 2) == {1: ns1 | ns2, 2: ew2 | ew1}
