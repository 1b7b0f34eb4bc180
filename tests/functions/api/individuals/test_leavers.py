import pytest

from tests.functions.api.individuals.night import (
    codes,
    copy_of,
    entered,
    leave,
    pair,
    play,
    seats,
    started,
    take_back,
)
from tests.support.damage import damage_game


def record(night, person):
    row = night.standings()[person]
    return row["points"], row["wins"], row["losses"], row["sit_outs"]


@pytest.mark.parametrize("kind", ["withdraw", "disqualify"])
def test_a_stand_in_finishes_the_game_for_the_other_three(hall, kind):
    night = started(hall)
    play(night, 1, 1, 1)
    left = leave(night, 2, kind, substitute="Zoe").ok()
    assert (left["ruling"]["substitute"], left["team"]["status"] != "active") == ("Zoe", True)
    assert night.game().get()["ns"]["members"][1] == {"id": 2, "name": "Bob", "substitute": "Zoe"}
    play(night, 1, 1, 2)
    assert [record(night, each) for each in (1, 2, 3)] == [(190, 1, 0, 0), (0, 0, 0, 0), (120, 0, 1, 0)]
    assert "Zoe stands in" in str(night.get("/log").json)
    take_back(night, left)
    assert record(night, 2) == (190, 1, 0, 0)


@pytest.mark.parametrize("name", ["Ann", "bob", "DI"])
def test_nobody_stands_in_at_their_own_game(hall, name):
    night = started(hall)
    refused = leave(night, 2, substitute=name)
    assert refused.status == 422
    assert f"{name.title()} is in this game already" in refused.json["detail"]
    assert night.game().get()["ns"]["members"][1] == {"id": 2, "name": "Bob"}


def test_with_no_stand_in_the_side_forfeits_and_the_partner_sits_out(hall):
    night = started(hall)
    play(night, 1, 1, 1)
    play(night, 1, 2, 1, 2)
    left = leave(night, 2).ok()
    assert left["warnings"][0]["detail"].endswith("goes to Cy & Di. For Ann it counts as a sit-out.")
    assert [record(night, each) for each in (1, 2)] == [(155, 0, 0, 1), (70, 0, 1, 0)]
    take_back(night, left)
    assert (night.game().get()["status"], record(night, 1)) == ("playing", (0, 0, 0, 0))


def test_a_forfeit_ruled_on_the_side_is_a_loss_for_both(hall):
    night = started(hall)
    leave(night, 2).ok()
    night.game().post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Ann refused to play"}).ok()
    assert record(night, 1) == (0, 0, 1, 0)


def test_when_both_partners_have_left_and_one_comes_back_that_one_is_excused(hall):
    night = started(hall)
    first = leave(night, 1).ok()
    leave(night, 2).ok()
    take_back(night, first)
    assert [record(night, each)[2:] for each in (1, 2)] == [(0, 1), (1, 0)]


def test_a_stand_in_plays_on_through_a_disqualification_but_not_without_their_own_ruling(hall):
    night = started(hall)
    left = leave(night, 2, substitute="Zoe").ok()
    leave(night, 2, "disqualify").ok()
    assert night.game().get()["status"] == "playing"
    take_back(night, left)
    assert night.game().get()["ended_by"] == "forfeit"


def test_a_stand_in_who_comes_too_late_takes_nothing_from_the_leaver(hall):
    night = started(hall)
    play(night, 1, 1, 1, 2)
    left = leave(night, 2, substitute="Zoe").ok()
    assert (codes(left), left["ruling"]["substitute"]) == (["no_effect"], None)
    assert record(night, 2) == (190, 1, 0, 0)


def test_a_team_has_no_stand_in(hall):
    assert leave(hall.started(), 1, substitute="Zoe")["errors"][0]["field"] == "substitute"


def test_someone_sitting_out_can_be_given_the_seat_of_one_who_never_came(hall):
    night = started(hall, people=9)
    leave(night, 2).ok()
    pair(night, 1, (1, 9, 3, 4), (5, 6, 7, 8)).ok()
    assert (night.game().get()["status"], record(copy_of(night), 1)) == ("playing", (0, 0, 0, 0))


def test_a_disqualifying_penalty_survives_an_export_once_its_seat_is_given_away(hall):
    night = started(hall, people=9)
    penalty = {"kind": "penalty", "side": "ns", "member": 2, "offence": "marking", "reason": "Seen"}
    night.game().post("/rulings", penalty).ok()
    pair(night, 1, (1, 9, 3, 4), (5, 6, 7, 8)).ok()
    assert copy_of(night).get("/teams/2")["status"] == "disqualified"


def overlapping(hall, people):
    """Round 1 is at table 1, round 2 at table 2, and 1, 3, 5 and 7 wait for their game of round 2."""
    night = entered(hall, people, tables=2)
    spare = list(range(9, people + 1))
    pair(night, 1, (1, 2, 3, 4), byes=[5, 6, 7, 8, *spare]).ok()
    pair(night, 2, (1, 3, 5, 7), (6, 8, 9, 10), byes=[2, 4, *spare[2:]]).ok()
    night.post("/rounds/1/start").ok()
    assert night.playing() == {1: (1, 1), 2: (2, 2)}
    return night


def test_a_leavers_waiting_game_goes_to_someone_who_was_to_sit_out(hall):
    night = overlapping(hall, 10)
    left = leave(night, 3, substitute="Zoe").ok()
    # Not Bob, who has been Ann's partner.
    assert seats(night, 2) == ({1: (1, 4, 5, 7), 2: (6, 8, 9, 10)}, [2])
    assert "round_redrawn" in codes(left)
    assert "Round 2 is drawn again." in str(night.get("/log").json)
    night.rule_result(1, 1)
    assert copy_of(night).playing() == night.playing() == {1: (2, 1), 2: (2, 2)}
    take_back(night, left)
    assert seats(night, 2)[1] == [2, 3]


def test_with_nobody_to_take_the_seat_the_others_sit_out_until_the_ruling_is_taken_back(hall):
    night = overlapping(hall, 10)
    for person in 2, 4:
        leave(night, person, substitute=f"For {person}").ok()
    left = leave(night, 5).ok()
    assert (seats(night, 2), night.waiting()) == (({2: (6, 8, 9, 10)}, [1, 2, 3, 4, 7]), [])
    take_back(night, left)
    games, byes = seats(night, 2)
    assert (sorted(games[3]), byes, copy_of(night).waiting()) == ([1, 3, 5, 7], [2, 4], [(2, 3)])


def test_a_penalty_that_disqualifies_also_gives_up_the_waiting_seat(hall):
    night = overlapping(hall, 10)
    penalty = {"kind": "penalty", "side": "ew", "member": 3, "offence": "marking", "reason": "Seen"}
    night.game().post("/rulings", penalty).ok()
    assert 3 not in seats(night, 2)[0][1]
    assert record(copy_of(night), 4)[2:] == (0, 1)


def test_a_game_with_a_stand_in_can_go_back_to_the_queue_and_be_called_again(hall):
    night = overlapping(hall, 10)
    leave(night, 2, substitute="Zoe").ok()
    assert codes(night.game().put("/place", {"at_table": None})) == ["called_again"]


def test_a_late_arrival_is_told_where_a_four_can_be_made_up(hall):
    night = overlapping(hall, 10)
    *_, warning = night.post("/teams", {"teams": [{"name": "Kit"}]}).ok()["warnings"]
    assert warning["code"] == "can_be_seated"
    assert warning["detail"].endswith("make up a four with those who sit out round 1.")


def test_one_who_has_a_stand_in_is_promised_no_sit_out_when_the_partner_leaves_too(hall):
    night = started(hall)
    leave(night, 1, substitute="Zoe").ok()
    assert leave(night, 2).ok()["warnings"][0]["detail"].endswith("goes to Cy & Di.")
    assert record(night, 1) == (0, 0, 0, 0)


def test_a_lost_game_does_not_inherit_the_penalty_of_one_whose_seat_was_given_away(hall):
    night = started(hall, people=9)
    penalty = {"kind": "penalty", "side": "ns", "member": 2, "offence": "marking", "reason": "Seen"}
    night.game().post("/rulings", penalty).ok()
    pair(night, 1, (1, 9, 3, 4), (5, 6, 7, 8)).ok()
    damage_game(hall.store, night.id)
    night.rule_result(1, 1, 300, 200)
    copy = copy_of(night)
    assert (copy.get("/teams/2")["status"], record(copy, 9)) == ("disqualified", (350, 1, 0, 0))
