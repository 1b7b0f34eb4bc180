"""The answers to a posted hand. Each refused hand also fits the later rows, so the order is held too."""

import pytest

from tests.core.notation import sheet, written

FIRST = written(1, "4+3/8 6/5")
SKIPPING_AND_IMPOSSIBLE = written(9, "7/7 7/7")
# West deals, and each player holds one suit: north has the spades.
PLAYS = [suit + rank for rank in "AKQJT98765432" for suit in "SHDC"]
BY_CARDS = {"number": 1, "ns": {"bids": [7, 6]}, "ew": {"bids": [2]}, "dealer": "west", "plays": PLAYS}


def close(organizer):
    organizer.post("/rounds/1/close", {"force": True}).ok()


def end_game(organizer):
    organizer.game().post("/finish").ok()


at_any_time = pytest.mark.parametrize(
    "then", [lambda _: None, end_game, close], ids=["open", "over", "closed"]
)


def test_the_next_hand_is_recorded_and_gives_the_game(tablet):
    before = tablet.get()
    game = tablet.post("/hands", FIRST)
    assert game.status == 201
    assert game["version"] > before["version"]
    assert game.json.items() >= {
        "round": 1, "table": 1, "status": "playing", "ended_by": None, "winner": None, "monitor": False,
        "ends_at": "2027-03-06T18:20:00Z", "next_hand": 2, "next_dealer": None, "current_hand": None,
        "held": [],
    }.items()  # fmt: skip
    assert game["ns"].items() >= {"score": 71, "bags": 1, "sets": 0, "penalty_points": 0, "bonus": 0}.items()
    assert game["hands"][0]["ew"].items() >= {"bids": [6], "tricks": [5], "points": -60, "score": -60}.items()
    assert tablet.get().json == game.json


@at_any_time
def test_naming_a_team_that_does_not_sit_there_is_the_wrong_game(organizer, tablet, then):
    seated = tablet.get()["ns"]["team"]["id"]
    tablet.post("/hands", FIRST | {"ns": FIRST["ns"] | {"team": seated}}).ok()
    then(organizer)
    assert tablet.post("/hands", FIRST | {"ew": FIRST["ew"] | {"team": seated}}).refusal == (
        409,
        "wrong_game",
    )


@at_any_time
def test_the_same_number_and_figures_change_nothing(organizer, tablet, then):
    tablet.post("/hands", FIRST).ok()
    then(organizer)
    before = tablet.get().json
    again = tablet.post("/hands", FIRST | {"played_at": "2027-03-06T17:59:00Z", "dealer": "east"})
    assert (again.status, again.json) == (200, before)
    assert len(organizer.events("hand.recorded")) == 1


@at_any_time
def test_other_figures_under_a_recorded_number_conflict(organizer, tablet, then):
    tablet.post("/hands", FIRST).ok()
    then(organizer)
    refused = tablet.post("/hands", written(1, "7/7 7/7"))
    assert refused.refusal == (409, "hand_conflict")
    assert refused["game"]["ns"]["score"] == 71


def test_a_hand_before_the_start_is_too_early(organizer):
    early = organizer.tablet(round=2)
    assert early.get()["status"] == "waiting"
    assert early.post("/hands", SKIPPING_AND_IMPOSSIBLE).refusal == (409, "round_not_started")


@pytest.mark.parametrize(("then", "code"), [(close, "round_closed"), (end_game, "game_over")])
def test_a_hand_after_the_end_is_too_late(organizer, tablet, then, code):
    then(organizer)
    assert tablet.post("/hands", SKIPPING_AND_IMPOSSIBLE).refusal == (409, code)
    assert organizer.game().post("/hands", FIRST).refusal == (409, code)
    assert tablet.get()["hands"] == []


def test_no_hand_follows_the_one_that_reaches_the_target(tablet):
    replies = [tablet.post("/hands", hand) for hand in sheet(*["13/13 2/0"] * 4)]
    assert [reply.refusal for reply in replies] == [(201, None)] * 3 + [(409, "game_over")]


def test_a_hand_that_skips_a_number_is_out_of_order(tablet):
    assert tablet.post("/hands", SKIPPING_AND_IMPOSSIBLE).refusal == (409, "hand_out_of_order")


def test_a_hand_that_breaks_a_rule_leaves_no_trace(tablet):
    before = tablet.get().json
    refused = tablet.post("/hands", written(1, "7/7 7/7"))
    assert refused.refusal == (422, "invalid_hand")
    assert refused["detail"] == "The tricks add up to 14; a hand has 13."
    assert tablet.get().json == before


def test_cards_stand_in_for_tricks_and_may_be_sent_again(tablet):
    replies = [tablet.post("/hands", BY_CARDS) for _ in range(2)]
    assert [(reply.status, reply["ns"]["score"]) for reply in replies] == [(201, 130), (200, 130)]


@pytest.mark.parametrize(
    "change", [{"dealer": None}, {"ns": {"bids": [7], "tricks": [12]}, "ew": {"bids": [2], "tricks": [1]}}]
)
def test_cards_need_a_dealer_and_tricks_that_agree(tablet, change):
    assert tablet.post("/hands", BY_CARDS | change).refusal == (422, "invalid_hand")


def test_an_illegal_play_names_its_trick_seat_and_card(tablet):
    # North now holds a heart too, and leads a spade before any has been played.
    refused = tablet.post("/hands", BY_CARDS | {"plays": [*PLAYS[:48], "H2", "S2", "D2", "C2"]})
    assert refused.refusal == (422, "illegal_play")
    assert (refused["trick"], refused["seat"], refused["card"]) == (1, "north", "SA")


def test_a_deal_out_of_turn_is_taken_with_a_warning(tablet):
    dealers = enumerate(["west", "north", "north"], 1)
    replies = [tablet.post("/hands", written(n, "7/7 6/6", dealer=seat)).ok() for n, seat in dealers]
    assert [len(reply["warnings"]) for reply in replies] == [0, 0, 1]
    assert replies[-1]["next_dealer"] == "east"
