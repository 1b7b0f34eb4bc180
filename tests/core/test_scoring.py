"""A hand, and the end of a game, as /v1/score adds them up."""

import pytest

from tests.core.notation import written


def test_bags_and_sets_are_counted_and_bags_cost_nothing(score):
    game = score("2/13 2/0", "2/13 3/0")
    assert (game["ns"]["score"], game["ns"]["bags"], game["ns"]["sets"]) == (62, 22, 0)
    assert (game["ew"]["score"], game["ew"]["bags"], game["ew"]["sets"]) == (-50, 0, 2)
    assert [(hand["ew"]["points"], hand["ew"]["score"]) for hand in game["hands"]] == [(-20, -20), (-30, -50)]


@pytest.mark.parametrize(
    ("hand", "scores"),
    [("4+3/1+6 3+3/6+0", (70, 60)), ("1+1/2 12+1/11", (20, -130)), ("13/6 13/7", (-130, -130))],
)
def test_a_side_stands_or_falls_by_its_two_bids_together(score, hand, scores):
    game = score(hand)
    assert (game["ns"]["score"], game["ew"]["score"]) == scores


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("7/8 6/6", "The tricks add up to 14; a hand has 13."),
        ("7/6 6/6", "add up to 12"),
        ("7/14 6/-1", "fewer than 0"),
        ("7/8+-1 6/6", "fewer than 0"),
        ("0+7/0+7 6/6", "at least 1"),
        ("7/7 1/6", "at least 2"),
        ("7+7/7 6/6", "13"),
        ("2+2+2/7 6/6", "each partner"),
        ("7/7 6/2+2+2", "each partner"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(score, hand, cause):
    refused = score(hand)
    assert refused.refusal == (422, "invalid_hand")
    assert cause in refused["detail"]


@pytest.mark.parametrize(
    ("target", "hands", "winner"),
    [
        (70, ["7/7 6/6"], "ns"),
        (71, ["7/7 6/6"], None),
        (60, ["6/6 7/7"], "ew"),
        (130, ["7/7 6/6", "6/6 7/7"], None),
        (130, ["7/7 6/6", "6/6 7/7", "6/6 6/7"], "ew"),
        (130, ["7/7 6/6", "6/6 7/7", "7/6 8/7"], None),
        (None, ["13/13 2/0"] * 4, None),
    ],
    ids=["at it", "one short", "both past it", "level", "level, then ahead", "level, then set", "no target"],
)
def test_a_side_wins_when_at_the_target_and_ahead(score, target, hands, winner):
    game = score(*hands, target=target)
    ending = ("final", "target") if winner else ("playing", None)
    assert (game["status"], game["ended_by"], game["winner"]) == (*ending, winner)
    assert [game[side]["bonus"] for side in ("ns", "ew")] == [50 * (winner == "ns"), 50 * (winner == "ew")]


def test_hands_after_the_end_are_not_counted(score):
    game = score("7/7 6/6", "7/0 13/13", target=70)
    assert [hand["counted"] for hand in game["hands"]] == [True, False]
    assert (game["ns"]["score"], game["winner"]) == (70, "ns")


def test_the_deal_moves_clockwise_once_it_is_known(hall):
    hands = [written(1, "7/7 6/6"), written(2, "7/7 6/6", dealer="south"), written(3, "7/7 6/6")]
    turns = [hall.anyone.post("/v1/score", {"hands": hands[:n]})["next_dealer"] for n in (0, 1, 2, 3)]
    assert turns == [None, None, "west", "north"]
