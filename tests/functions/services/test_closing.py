"""A hand that races with a close is counted or refused, never acknowledged and dropped."""

import pytest

from tests.functions.services.scenes import (
    CLOSE,
    FIRST,
    FORCE_CLOSE,
    SECOND,
    START_NEXT,
    all_final,
    ns_score,
    one_hand_to_go,
    penalizes,
    playing,
    status,
    tablet_posts,
)
from tests.support.interleaving import (
    Tap,
    calls_of,
    crash_after,
    elsewhere,
    mishaps,
    races,
    races_both_ways,
    until_crash,
)

BUSY, CLOSED, UNFINISHED = (503, "busy"), (409, "round_closed"), (409, "games_unfinished")
RECORDED = (201, None)


def one_hand_in(hall):
    organizer = playing(hall)
    tablet_posts(FIRST)(organizer).ok()
    return organizer


@pytest.mark.parametrize(("stage", "played", "before"), [(playing, FIRST, 0), (one_hand_in, SECOND, 71)])
def test_a_hand_against_a_forced_close_counts_exactly_when_it_is_acknowledged(stage, played, before):
    answers = set()
    for organizer, posted, closed in races_both_ways(stage, tablet_posts(played), FORCE_CLOSE):
        score = before + 71 * (posted.status == 201)
        assert closed["games"][0]["ns"]["score"] == ns_score(organizer) == score
        team = closed["games"][0]["ns"]["team"]["id"]
        assert organizer.standings()[team]["points"] == (score + 50 if score else 0)
        answers.add(posted.refusal)
    assert answers == {RECORDED, BUSY, CLOSED}


@pytest.mark.parametrize("close", [CLOSE, START_NEXT])
def test_an_unforced_close_either_counts_the_last_hand_or_is_refused(close):
    outcomes = set()
    for organizer, posted, closed in races_both_ways(one_hand_to_go, tablet_posts(FIRST), close):
        assert (posted.status, ns_score(organizer)) == (201, 71)
        outcomes.add((closed.refusal, status(organizer)))
    assert outcomes == {((200, None), "closed"), (UNFINISHED, "running")}


@pytest.mark.parametrize("close", [CLOSE, START_NEXT])
def test_an_unforced_close_never_ends_a_game_that_a_penalty_has_opened_again(close):
    outcomes = set()
    for organizer, penalty, closed in races_both_ways(all_final, penalizes(), close):
        assert ns_score(organizer) == (71 - 100 if penalty.status == 201 else 71)
        if closed.refusal == UNFINISHED:
            assert tablet_posts(SECOND)(organizer).status == 201
        else:
            assert status(organizer) == "closed"
            assert penalty.refusal == BUSY or penalty["game"]["status"] == "final"
        outcomes.add((penalty.status, closed.status))
    assert outcomes == {(201, 409), (503, 200), (201, 200)}


def test_a_hand_in_flight_is_not_lost_to_a_close_that_stops_halfway():
    answers = set()
    writes = [at for at, (kind, _) in enumerate(calls_of(playing, FORCE_CLOSE)) if kind == "write"]
    for last in writes:

        def dying_close(organizer, last=last):
            until_crash(FORCE_CLOSE, elsewhere(organizer, Tap(organizer.hall.store, last, crash_after)))

        for organizer, posted, _ in races(playing, tablet_posts(FIRST), dying_close):
            FORCE_CLOSE(organizer).ok()
            assert ns_score(organizer) == 71 * (posted.status == 201)
            answers.add(posted.refusal)
    assert answers == {RECORDED, BUSY, CLOSED}


def test_a_hand_that_was_counted_is_not_sent_to_the_organizer():
    def twin_then_close(organizer):
        tablet_posts(FIRST)(organizer).ok()
        FORCE_CLOSE(organizer).ok()

    for _, posted, _ in races(playing, tablet_posts(FIRST), twin_then_close):
        assert posted.ok()["ns"]["score"] == 71


@pytest.mark.parametrize(("stage", "close"), [(playing, FORCE_CLOSE), (all_final, CLOSE)])
def test_two_closes_close_once(stage, close):
    for organizer, one, other in races(stage, close, close):
        assert (one["status"], one.json) == ("closed", other.json)
        assert len(organizer.events("round.closed")) == 1
        assert len(organizer.events("game.finished")) == 3


@pytest.mark.parametrize(("stage", "close"), [(one_hand_in, FORCE_CLOSE), (all_final, START_NEXT)])
def test_a_retry_finishes_a_close_that_crashed(stage, close):
    for organizer, _ in mishaps(stage, close, crash_after):
        close(organizer).ok()
        assert (status(organizer), ns_score(organizer)) == ("closed", 71)
        assert len(organizer.events("round.closed")) == 1
        assert len(organizer.events("game.finished")) == 3


def test_a_close_that_crashed_after_it_began_finishes_with_no_further_request():
    outcomes = set()
    for organizer, _ in mishaps(one_hand_in, FORCE_CLOSE, crash_after):
        meanwhile = tablet_posts(FIRST, table=2)(organizer).refusal
        organizer.hall.wait(5)
        organizer.hall.settle()
        outcomes.add((meanwhile, status(organizer), len(organizer.events("round.closed"))))
        assert ns_score(organizer) == 71
    assert outcomes == {(RECORDED, "running", 0), (BUSY, "closed", 1), (CLOSED, "closed", 1)}


def test_a_close_of_125_games_counts_a_hand_that_lands_between_its_two_batches_of_seals(hall):
    def crowded(hall):
        return hall.started(teams=250)

    sizes = [len(changes) if kind == "write" else 0 for kind, changes in calls_of(crowded, FORCE_CLOSE)]
    organizer = crowded(hall)

    def close_most_of_the_way(write, changes):
        until_crash(FORCE_CLOSE, elsewhere(organizer, Tap(hall.store, sizes.index(100), crash_after)))
        write(changes)

    post = tablet_posts(FIRST, table=125)
    its_write = len(calls_of(crowded, post)) - 1
    assert post(elsewhere(organizer, Tap(hall.store, its_write, close_most_of_the_way))).status == 201
    assert tablet_posts(SECOND, table=125)(organizer).refusal == BUSY
    closed = FORCE_CLOSE(organizer).ok()
    assert [game["ns"]["score"] for game in closed["games"]] == [0] * 124 + [71]
    assert [game["version"] for game in closed["games"]] == [1] * 124 + [2]
    assert len(organizer.events("game.finished")) == 125
