"""A write that lands, though the store says otherwise, is done once and answered as if all had gone well."""

from contextlib import suppress

import pytest

from infra.failures import Conflict, Unavailable
from tests.functions.services.scenes import (
    FIRST,
    FORCE_CLOSE,
    creates,
    drawn,
    ns_score,
    penalizes,
    playing,
    posts,
    tablet_posts,
)
from tests.support.interleaving import Tap, elsewhere, mishaps, races

with_and_without_a_key = pytest.mark.parametrize("key", [None, "k"])


@pytest.fixture(params=[Unavailable, Conflict])
def lost_answers(request):
    def land_and_fail(write, changes):
        write(changes)
        raise request.param("The answer was lost.")

    return lambda stage, send: mishaps(stage, send, land_and_fail, only="write")


@with_and_without_a_key
@pytest.mark.parametrize(
    ("send", "score"),
    [(lambda key: tablet_posts(FIRST, key), 71), (penalizes, -100)],
    ids=["hand", "penalty"],
)
def test_a_game_changes_once(lost_answers, key, send, score):
    for organizer, reply in lost_answers(playing, send(key)):
        assert (reply.status, ns_score(organizer)) == (201, score)


@with_and_without_a_key
def test_a_round_is_extended_once_and_shown_as_it_stands(lost_answers, key):
    def ahead_of_the_relay(hall):
        organizer = playing(hall)
        tablet_posts(FIRST)(organizer).ok()
        return organizer

    for _, reply in lost_answers(ahead_of_the_relay, posts("/rounds/1/extend", {"seconds": 60}, key)):
        assert (reply["ends_at"], reply["games"][0]["ns"]["score"]) == ("2027-03-06T18:21:00Z", 71)


@with_and_without_a_key
def test_a_team_is_entered_once(lost_answers, key):
    for organizer, reply in lost_answers(drawn, posts("/teams", {"teams": [{"name": "Aces"}]}, key)):
        assert (reply.status, [team["id"] for team in reply["teams"]]) == (201, [7])
        assert len(organizer.get("/teams")["teams"]) == 7


@with_and_without_a_key
def test_a_tournament_is_created_once(lost_answers, key):
    for organizer, reply in lost_answers(drawn, creates(key)):
        assert reply.status == 201
        assert len(organizer.hall.admin.get("/v1/tournaments")["tournaments"]) == 2


@with_and_without_a_key
def test_an_organizer_gets_the_token_that_replaces_their_own(lost_answers, key):
    for organizer, reply in lost_answers(drawn, posts("/token", key=key)):
        assert organizer.using(reply["organizer_token"]).get("/tables").status == 200
        assert organizer.get("/tables").status == 401


def test_a_round_is_closed_once(lost_answers):
    for organizer, reply in lost_answers(playing, FORCE_CLOSE):
        assert [game["version"] for game in reply["games"]] == [1, 1, 1]
        assert len(organizer.events("round.closed")) == 1


def test_a_tournament_is_deleted_without_a_404(lost_answers):
    for organizer, reply in lost_answers(playing, lambda organizer: organizer.delete()):
        assert (reply.status, organizer.get().status) == (200, 404)


def test_an_organizer_is_not_locked_out_by_a_replacement_that_lands_during_the_next_attempt():
    in_the_post = []

    def time_out(write, changes):
        in_the_post.append(changes)
        raise Unavailable("No answer yet.")

    def replace_token(organizer):
        in_the_post.clear()
        tap = Tap(organizer.deps.runner.store, meddle=time_out)
        caller = elsewhere(organizer, tap)
        caller.get().ok()
        tap.at = len(tap.calls) + 1
        return caller.post("/token")

    def land(organizer):
        with suppress(Conflict):
            for changes in in_the_post:
                organizer.hall.store.write(changes)

    for organizer, reply, _ in races(drawn, replace_token, land):
        assert organizer.using(reply.ok()["organizer_token"]).get("/tables").status == 200
