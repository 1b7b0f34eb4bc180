"""Server-sent events from the real server."""

import signal
from contextlib import ExitStack
from itertools import islice

import pytest

from tests.end_to_end.tournament import Tournament, bearer, body_of, eventually
from tests.support.hall import hand
from tests.support.server import serving
from tests.support.streams import ACCEPT, following


def started(http):
    """Once its start is in the feed."""
    tournament = Tournament.drawn(http, teams=6)
    tournament.organize("/rounds/1/start")
    eventually(lambda: tournament.events("round.started"))
    return tournament


@pytest.fixture(scope="module")
def tournament(server):
    return started(server.http)


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_hand_comes_down_an_open_stream(server, encoding):
    tournament = started(server.http)
    path, headers = f"{tournament.path}/events?after=latest", {"Accept-Encoding": encoding}
    with following(server.http, path, headers=headers) as messages:
        assert next(messages) == (tournament.read("/events")["cursor"], None)
        for number in (1, 2):
            body_of(tournament.post_hand(1, 1, tournament.organizer_token, hand(number, (6, 6), (6, 7))))
            heard = next(messages)
            assert (heard.type, heard.event["data"]["ns"]["score"]) == ("hand.recorded", 60 * number)
            assert heard == (tournament.read("/events")["cursor"], tournament.feed()[-1])


def test_a_browser_that_connects_again_goes_on_from_its_last_id(server, tournament):
    feed, path = tournament.feed(), f"{tournament.path}/events?after="
    with following(server.http, path) as messages:
        _, first, second = islice(messages, 3)
    with following(server.http, path, headers={"Last-Event-ID": second.id}) as messages:
        opening, *rest = islice(messages, len(feed) - 1)

    assert opening.id == second.id
    assert [each.event for each in (first, second, *rest)] == feed


def test_another_site_may_read_a_stream_and_nothing_may_store_it(server, tournament):
    with server.http.stream("GET", f"{tournament.path}/events", headers=ACCEPT) as reply:
        assert reply.headers["access-control-allow-origin"] == "*"
        assert reply.headers["cache-control"] == "no-store"
    assert "Last-Event-ID" in server.http.options(tournament.path).headers["access-control-allow-headers"]


@pytest.mark.parametrize(
    ("query", "headers", "status"),
    [
        ("?after=nonsense", {}, 422),
        ("", {"Last-Event-ID": "nonsense"}, 422),
        ("?bids=perhaps", {}, 422),
        ("?table=0", {}, 422),
        ("", bearer("not-a-token"), 401),
        ("", {"Authorization": "Basic"}, 401),
    ],
)
def test_a_stream_is_refused_as_a_poll_is(server, tournament, query, headers, status):
    reply = server.http.get(f"{tournament.path}/events{query}", headers=ACCEPT | headers)
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")


def test_only_the_feed_of_a_real_tournament_is_streamed(server, tournament):
    assert server.http.get("/v1/tournaments/nowhere/events", headers=ACCEPT).status_code == 404
    assert server.http.head(f"{tournament.path}/events", headers=ACCEPT).status_code == 200
    assert "standings" in server.http.get(f"{tournament.path}/standings", headers=ACCEPT).json()


def test_ctrl_c_ends_the_streams_and_stops_the_server(tmp_path):
    with serving(tmp_path) as server:
        path = f"{started(server.http).path}/events?after=latest"
        with following(server.http, path) as messages:
            next(messages)
            assert server.stop(signal.SIGINT) == (0, "Stopped.\n")
            assert list(messages) == []


def test_streams_that_are_open_together_each_get_only_what_their_caller_may_see(server):
    tournament = started(server.http)
    official, tokens = bearer(tournament.organizer_token), tournament.table_tokens()
    body_of(server.http.patch(tournament.path, json={"hide_from_round": 1}, headers=official))
    eventually(lambda: tournament.events("tournament.changed"))
    path = f"{tournament.path}/events?after=latest"
    with ExitStack() as stack:
        callers = official, bearer(tokens[1]), bearer(tokens[2]), {}
        streams = [stack.enter_context(following(server.http, path, headers=each)) for each in callers]
        assert [next(each).event for each in streams] == [None] * 4
        body_of(tournament.post_hand(1, 1, tokens[1], hand(1, (6, 6), (6, 7))))
        assert [next(each).event["data"]["ns"]["score"] for each in streams] == [60, 60, None, None]
