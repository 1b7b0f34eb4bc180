"""Two requests at once, the second cutting in at every moment of the first."""

from functools import partial

import pytest

from functions.workers.timers import TimerService
from tests.functions.services.scenes import (
    FIRST,
    all_final,
    creates,
    drawn,
    ns_score,
    penalizes,
    playing,
    posts,
    tablet_posts,
)
from tests.support.hall import ADMIN_KEY, hand
from tests.support.interleaving import Tap, elsewhere, races, races_both_ways


def test_twenty_tablets_that_all_read_before_any_writes_record_a_hand_once(hall):
    organizer, statuses = playing(hall), []

    def post(tablets):
        def let_the_rest_in(write, changes):
            if tablets > 1:
                post(tablets - 1)
            write(changes)

        tap = Tap(hall.store, meddle=let_the_rest_in)
        tablet = elsewhere(organizer, tap)
        tablet.get().ok()
        tap.at = len(tap.calls) + 1
        statuses.append(tablet_posts(FIRST)(tablet).status)

    post(20)
    assert statuses == [201] + [200] * 19
    assert ns_score(organizer) == 71
    assert len(organizer.events("hand.recorded")) == 1


def test_two_tablets_record_a_hand_once_however_they_overlap():
    for organizer, one, other in races(playing, tablet_posts(FIRST), tablet_posts(FIRST)):
        assert {one.status, other.status} == {200, 201}
        assert one["ns"]["score"] == other["ns"]["score"] == ns_score(organizer) == 71


def test_of_two_hands_under_one_number_one_is_recorded_and_the_other_is_shown_it():
    rival = hand(1, ns=(4, 4), ew=(9, 9))
    scores = set()
    for organizer, *replies in races(playing, tablet_posts(FIRST), tablet_posts(rival)):
        won, lost = sorted(replies, key=lambda reply: reply.status)
        assert (won.status, lost.refusal) == (201, (409, "hand_conflict"))
        assert won["ns"]["score"] == lost["game"]["ns"]["score"] == ns_score(organizer)
        scores.add(won["ns"]["score"])
    assert scores == {71, 40}


@pytest.mark.parametrize(
    ("stage", "round"), [(lambda hall: hall.tournament(), 1), (drawn, 1), (all_final, 2)]
)
def test_two_organizers_start_one_clock(stage, round):
    def start(organizer):
        organizer.hall.wait(1)
        return organizer.post(f"/rounds/{round}/start").ok()

    for organizer, one, other in races(stage, start, start):
        assert one.json == other.json
        assert [event["data"]["round"] for event in organizer.events("round.started")].count(round) == 1
        assert len(organizer.events("round.closed")) == round - 1


@pytest.mark.parametrize(("table", "scores"), [(1, [-200, 0]), (2, [-100, -100])])
def test_two_penalties_both_count(table, scores):
    for organizer, one, other in races(playing, penalizes(), penalizes(table=table)):
        assert {one["ruling"]["id"], other["ruling"]["id"]} == {1, 2}
        assert [ns_score(organizer, 1), ns_score(organizer, 2)] == scores


def test_a_penalty_and_a_hand_both_count():
    for organizer, penalty, posted in races_both_ways(playing, penalizes(), tablet_posts(FIRST)):
        assert (penalty.status, posted.status) == (201, 201)
        assert ns_score(organizer) == 71 - 100


def test_an_extension_that_races_with_the_timer_leaves_one_expiry():
    def at_the_buzzer(hall):
        organizer = playing(hall)
        hall.settle()
        hall.wait(1200)
        return organizer

    def handle(organizer):
        for timer in organizer.hall.timers.due(organizer.hall.now):
            TimerService(organizer.deps).handle(timer)

    for organizer, extended, _ in races_both_ways(
        at_the_buzzer, posts("/rounds/1/extend", {"seconds": 60}), handle
    ):
        assert extended["ends_at"] == "2027-03-06T18:21:00Z"
        assert len(organizer.events("round.expired")) == 1


def test_a_token_that_is_replaced_meanwhile_cannot_replace_its_successor():
    def recover(organizer):
        return organizer.using(ADMIN_KEY).post("/token").ok()

    for organizer, _, recovered in races(drawn, posts("/token"), recover):
        assert organizer.using(recovered["organizer_token"]).get("/tables").status == 200


def twins(stage, request):
    return races(stage, request, request)


def test_one_key_twice_at_once_enters_a_team_once():
    for organizer, *replies in twins(drawn, posts("/teams", {"teams": [{"name": "Aces"}]}, key="k")):
        assert {reply.status for reply in replies} == {200, 201}
        assert [[team["id"] for team in reply["teams"]] for reply in replies] == [[7], [7]]
        assert len(organizer.get("/teams")["teams"]) == 7


def test_one_key_twice_at_once_extends_once():
    for organizer, *replies in twins(playing, posts("/rounds/1/extend", {"seconds": 60}, key="k")):
        assert {reply["ends_at"] for reply in (*replies, organizer.get("/rounds/1"))} == {
            "2027-03-06T18:21:00Z"
        }


@pytest.mark.parametrize(("send", "score"), [(penalizes, -100), (partial(tablet_posts, FIRST), 71)])
def test_one_key_twice_at_once_changes_a_game_once(send, score):
    for organizer, *replies in twins(playing, send(key="k")):
        assert {reply.status for reply in replies} == {200, 201}
        assert replies[0].json == replies[1].json
        assert ns_score(organizer) == score


def test_one_key_twice_at_once_gives_both_the_tables_new_token():
    for organizer, one, other in twins(playing, posts("/tables/1/token", key="k")):
        assert one["token"] == other["token"] == organizer.tablet().token


def test_one_key_twice_at_once_creates_one_tournament():
    for organizer, one, other in twins(drawn, creates(key="k")):
        assert ({one.status, other.status}, one.json) == ({200, 201}, other.json)
        assert len(organizer.hall.admin.get("/v1/tournaments")["tournaments"]) == 2


def test_one_key_with_two_bodies_at_once_does_one_of_them():
    one, other = (posts("/rounds/1/extend", {"seconds": seconds}, key="k") for seconds in (60, 120))
    for organizer, *replies in races(playing, one, other):
        done, refused = sorted(replies, key=lambda reply: reply.status)
        assert refused.refusal == (422, "key_reused")
        assert organizer.get("/rounds/1")["ends_at"] == done["ends_at"]
