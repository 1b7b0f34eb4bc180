"""However the stream's hints arrive, the feed holds each event once and the bus gets each at least once."""

from collections import Counter
from dataclasses import replace

import pytest

from functions.workers.relay import Relay
from infra.failures import Unavailable
from tests.functions.services.scenes import FIRST, FORCE_CLOSE, SECOND, penalizes, playing, tablet_posts
from tests.support.interleaving import crash_after, mishaps, races

EVENTS = {"teams.changed": 1, "round.drawn": 5, "round.started": 1, "hand.recorded": 3, "game.penalized": 1}


def under_way(hall):
    """The relay has seen none of it."""
    organizer = playing(hall)
    for request in (tablet_posts(FIRST), tablet_posts(SECOND), tablet_posts(FIRST, table=2), penalizes()):
        request(organizer).ok()
    return organizer


def hints(hall):
    return [key for _, key in hall.store.changes(1000)]


def relay(organizer):
    assert Relay(organizer.deps).follow(hints(organizer.hall)) == set()


def lose_hints(hall):
    hall.store.forget_changes(through=10**9)


def assert_relayed(organizer, expected=EVENTS):
    lose_hints(organizer.hall)
    feed = organizer.events()
    assert Counter(event["type"].removeprefix("spadeboard.") for event in feed) == expected
    by_id = {event["id"]: event for event in feed}
    assert len(by_id) == len(feed)
    assert {event["id"]: event for event in organizer.hall.bus.events} == by_id
    assert organizer.public.get("/standings").json == organizer.get("/standings").json


@pytest.mark.parametrize(
    "deliver",
    [lambda keys: keys + keys, lambda keys: keys[::-1], lambda keys: list(dict.fromkeys(keys))[1:]],
    ids=["replayed", "reordered", "only one for each game"],
)
def test_hints_may_come_in_any_way(hall, deliver):
    organizer = under_way(hall)
    for key in deliver(hints(hall)):
        assert Relay(hall.deps).follow([key]) == set()
    assert len(hall.bus.events) == 11
    assert_relayed(organizer)


def test_a_lost_hint_is_made_good_by_the_close_at_the_latest(hall):
    organizer = under_way(hall)
    lose_hints(hall)
    FORCE_CLOSE(organizer).ok()
    hall.settle()
    assert_relayed(organizer, EVENTS | {"game.finished": 3, "round.closed": 1})


def test_two_relays_at_once_feed_each_event_once():
    for organizer, _, _ in races(under_way, relay, relay):
        assert_relayed(organizer)


def test_a_relay_that_is_overtaken_takes_nothing_back():
    def play_on_and_relay(organizer):
        tablet_posts(SECOND, table=2)(organizer).ok()
        organizer.post("/rounds/1/extend", {"seconds": 60}).ok()
        relay(organizer)

    for organizer, _, _ in races(under_way, relay, play_on_and_relay):
        assert_relayed(organizer, EVENTS | {"hand.recorded": 4, "round.extended": 1})
        organizer.hall.wait(1260)
        assert len(organizer.events("round.expired")) == 1


def test_a_relay_that_crashes_loses_no_event_and_no_timer():
    for organizer, _ in mishaps(under_way, relay, crash_after):
        organizer.hall.settle()
        assert_relayed(organizer)
        organizer.hall.wait(1200)
        assert len(organizer.events("round.expired")) == 1


def test_a_failing_bus_does_not_hold_up_the_feed_and_catches_up_later(hall):
    class DeadBus:
        def publish(self, events):
            raise Unavailable("The bus is down.")

    organizer = under_way(hall)
    failed = Relay(replace(hall.deps, bus=DeadBus())).follow(hints(hall))
    assert failed == set(hints(hall))
    assert len(organizer.get("/events")["events"]) == 11
    assert Relay(hall.deps).follow(failed) == set()
    assert_relayed(organizer)


def test_a_long_backlog_is_published_from_where_the_last_try_got_to(hall):
    organizer, heard = playing(hall), []

    def fail_after(calls):
        def publish(events):
            if next(calls, None) is None:
                raise RuntimeError("Out of time.")
            heard.extend(events)

        hall.bus.publish = publish
        Relay(hall.deps).follow(hints(hall))

    for _ in range(12):
        organizer.post("/rounds/1/extend", {"seconds": 1}).ok()
        fail_after(iter([]))
    for _ in range(3):
        fail_after(iter([1]))
    assert heard == organizer.events()
