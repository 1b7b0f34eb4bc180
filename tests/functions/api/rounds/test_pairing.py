"""Redraws, and rounds paired by hand."""

import pytest

from tests.support.hall import hand

HAND = hand(1, (7, 8), (6, 5))


def pair(organizer, round, *games, byes=()):
    """Each game is (table, ns, ew)."""
    listed = [dict(zip(("table", "ns", "ew"), game, strict=True)) for game in games]
    return organizer.put(f"/rounds/{round}/games", {"games": listed, "byes": list(byes)})


def games(round):
    return [(game["table"], game["ns"]["team"]["id"], game["ew"]["team"]["id"]) for game in round["games"]]


def byes(round):
    return [team["id"] for team in round["byes"]]


def codes(reply):
    return [warning["code"] for warning in reply.ok()["warnings"]]


def enter(organizer, *names):
    return organizer.post("/teams", {"teams": [{"name": name} for name in names]}).ok()


def under_way(hall):
    organizer = hall.tournament(6)
    pair(organizer, 1, (1, 1, 2), (2, 3, 4), (3, 5, 6)).ok()
    organizer.post("/rounds/1/start").ok()
    return organizer


def test_a_round_paired_by_hand_is_announced_and_warns_of_rematches_and_teams_left_out(hall):
    organizer = under_way(hall)
    paired = pair(organizer, 2, (7, 2, 1), (2, 3, 5), byes=[4])
    assert (games(paired), byes(paired), paired["seed"]) == ([(2, 3, 5), (7, 2, 1)], [4], None)
    assert codes(paired) == ["left_out", "rematch"]
    assert [event["data"]["round"] for event in organizer.events("round.drawn")] == [1, 2]
    assert pair(organizer, 2, (7, 2, 1), (2, 3, 5), byes=[4])["version"] == paired["version"]


@pytest.mark.parametrize(
    ("listed", "resting", "field"),
    [
        ([(1, 1, 1)], [], "games[0].ew"),
        ([(1, 1, 2), (1, 3, 4)], [], "games[1].table"),
        ([(2049, 1, 2)], [], "games[0].table"),
        ([(1, 99, 2)], [], "games[0].ns"),
        ([(1, 1, 2)], [2], "byes[0]"),
        ([(1, 1, 6)], [], "games[0].ew"),
    ],
)
def test_an_impossible_pairing_is_refused_by_field(hall, listed, resting, field):
    organizer = hall.tournament(6)
    organizer.patch("/teams/6", {"absent": True}).ok()
    refused = pair(organizer, 1, *listed, byes=resting)
    assert (refused.status, refused["errors"][0]["field"]) == (422, field)


def test_starting_an_undrawn_round_draws_around_a_later_one_paired_by_hand(hall):
    organizer = hall.tournament(6)
    paired = pair(organizer, 3, (1, 1, 2), (2, 3, 4), (3, 5, 6)).ok()
    organizer.post("/rounds/1/start").ok()
    rounds = organizer.get("/rounds")["rounds"]
    assert games(rounds[2]) == games(paired)
    assert len({frozenset(game[1:]) for round in rounds for game in games(round)}) == 15


def test_every_meeting_after_the_first_is_a_rematch_on_either_side(hall):
    organizer = hall.tournament(2)
    paired = [pair(organizer, round, game) for round, game in enumerate([(1, 1, 2), (1, 2, 1), (1, 1, 2)], 1)]
    assert list(map(codes, paired)) == [[], ["rematch"], ["rematch"]]


def test_a_second_bye_given_by_hand_is_warned_of(hall):
    organizer = hall.tournament(3)
    assert codes(pair(organizer, 1, (1, 1, 2), byes=[3])) == []
    assert codes(pair(organizer, 2, (1, 1, 2), byes=[3])) == ["rematch", "early_bye"]


def test_later_rounds_make_way_for_one_paired_by_hand(hall):
    organizer = hall.tournament(12)
    drawn = organizer.post("/draw", {"seed": "spring"})["rounds"]
    assert codes(pair(organizer, 1, *games(drawn[1]))) == ["round_redrawn"]
    assert not set(games(organizer.get("/rounds/2"))) & set(games(drawn[1]))


def test_a_round_paired_by_hand_keeps_its_games_and_its_teams_left_out_until_drawn_afresh(hall):
    organizer = hall.tournament(7)
    pair(organizer, 1, (4, 1, 2), (5, 3, 4), (6, 5, 6)).ok()
    organizer.patch("/teams/4", {"absent": True}).ok()
    round = organizer.get("/rounds/1")
    assert (games(round), byes(round)) == ([(4, 1, 2), (6, 5, 6)], [3])
    enter(organizer, "Late Shift")
    round = organizer.get("/rounds/1")
    assert (set(games(round)[0][1:]), games(round)[1:], byes(round)) == ({3, 8}, [(4, 1, 2), (6, 5, 6)], [])
    assert organizer.post("/draw", {"seed": "spring"})["rounds"][0]["seed"] == "spring"
    assert len(organizer.get("/teams/7")["schedule"]) == 5


def test_a_round_paired_by_hand_gives_up_a_game_rather_than_give_a_second_bye_early(hall):
    organizer = hall.tournament(5)
    pair(organizer, 1, (1, 1, 2), (2, 3, 4), byes=[5]).ok()
    organizer.post("/rounds/1/start").ok()
    enter(organizer, "Late Shift")
    pair(organizer, 2, (1, 1, 3), (2, 2, 4), (3, 5, 6)).ok()
    organizer.patch("/teams/6", {"absent": True}).ok()
    assert byes(organizer.get("/rounds/2")) in ([1], [2], [3], [4])


def test_a_late_team_gets_games_and_few_others_change(hall):
    organizer = hall.started(20)
    before = organizer.get("/rounds")["rounds"]
    enter(organizer, "Late Shift")
    assert [each["bye"] for each in organizer.get("/teams/21")["schedule"]] == [False] * 4
    after = organizer.get("/rounds")["rounds"]
    assert [len(set(games(old)) - set(games(new))) for old, new in zip(before, after, strict=True)] == [
        0,
        1,
        1,
        1,
        1,
    ]


def test_an_unchanged_field_changes_nothing(hall):
    organizer = hall.started(7)
    before = [(round["version"], games(round)) for round in organizer.get("/rounds")["rounds"]]
    organizer.patch("/teams/1", {"name": "Aces", "absent": False}).ok()
    assert [(round["version"], games(round)) for round in organizer.get("/rounds")["rounds"]] == before


def test_a_round_robin_warns_that_a_family_meets_and_that_a_fixed_team_must_move(hall):
    organizer = hall.tournament(6)
    for team, change in enumerate(
        [{"group": "Lee"}, {"group": "lee"}, {"fixed_table": 1}, {"fixed_table": 2}], 1
    ):
        organizer.patch(f"/teams/{team}", change).ok()
    assert sorted(codes(organizer.post("/draw"))) == ["fixed_table", "same_group"]


def test_fixing_a_table_after_the_draw_moves_the_team_there(hall):
    organizer = hall.started(12)
    organizer.patch("/teams/5", {"fixed_table": 3}).ok()
    assert [each["table"] for each in organizer.get("/teams/5")["schedule"][1:]] == [3] * 4


def test_under_way_only_games_without_a_hand_can_change(hall):
    organizer = under_way(hall)
    organizer.game().post("/hands", HAND).ok()
    for changed in ([(1, 2, 1)], [(4, 1, 2)], [(2, 3, 4)]):
        assert pair(organizer, 1, *changed).refusal == (409, "game_started")
    pair(organizer, 1, (1, 1, 2), (2, 3, 5), (4, 4, 6)).ok()
    assert organizer.game(1, 3).get().status == 404
    assert organizer.tablet(1, 4).post("/hands", HAND).ok()["ns"]["team"]["id"] == 4
    assert games(organizer.public.get("/rounds/1")) == [(1, 1, 2), (2, 3, 5), (4, 4, 6)]
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert [organizer.standings()[team]["points"] for team in range(1, 7)] == [121, -60, 0, 121, 0, -60]
    assert pair(organizer, 1, (1, 1, 2)).refusal == (409, "wrong_state")


def test_a_table_emptied_and_filled_again_carries_no_penalty_over(hall):
    organizer = under_way(hall)
    organizer.game().post("/rulings", {"kind": "penalty", "side": "ns", "reason": "Table talk"}).ok()
    pair(organizer, 1, (2, 3, 4), (3, 5, 6)).ok()
    hall.settle()
    pair(organizer, 1, (1, 1, 2), (2, 3, 4), (3, 5, 6)).ok()
    assert organizer.game().get()["ns"]["score"] == 0
    assert organizer.public.get("/rounds/1")["games"][0]["ns"]["score"] == 0


def test_under_way_ninety_tables_can_change_at_once_and_no_more(hall):
    organizer = hall.started(182)
    drawn = games(organizer.get("/rounds/1"))
    turned = [(table, ew, ns) for table, ns, ew in drawn]
    refused = pair(organizer, 1, *turned)
    assert refused.status == 422
    assert "91 tables" in refused["detail"]
    assert games(pair(organizer, 1, *turned[:90], drawn[90]).ok()) == [*turned[:90], drawn[90]]
