import json
from datetime import UTC, datetime

import pytest
from botocore.stub import ANY

from infra import aws
from infra.backoff import BATCH_TRIES
from infra.bus import EventBridgeBus
from infra.failures import Unavailable

SENT, FAILED = {"EventId": "1"}, {"ErrorCode": "InternalFailure"}


@pytest.fixture
def eventbridge(scripted):
    return scripted("events")


@pytest.fixture
def bus(eventbridge):
    return EventBridgeBus(eventbridge.client, "spadeboard", sleep=lambda seconds: None)


def event(number, **data):
    return {
        "specversion": "1.0",
        "id": str(number),
        "source": "/v1/tournaments/spring",
        "type": "spadeboard.round.expired",
        "time": "2027-03-06T18:20:00Z",
        "data": data,
    }


def entry(number):
    return {
        "EventBusName": "spadeboard",
        "Source": "spadeboard",
        "DetailType": "spadeboard.round.expired",
        "Time": datetime(2027, 3, 6, 18, 20, tzinfo=UTC),
        "Detail": json.dumps(event(number), separators=(",", ":")),
    }


def test_listeners_get_whole_cloud_events(stack):
    events = [event(number, team="Ace ♠") for number in range(23)]
    EventBridgeBus(aws.client("events"), stack.environ["EVENT_BUS_NAME"]).publish(events)
    assert stack.published() == events


@pytest.mark.parametrize(
    ("count", "size", "calls"), [(0, 1, []), (21, 1, [10, 10, 1]), (5, 100_000, [2, 2, 1])]
)
def test_a_call_takes_ten_events_or_as_many_as_fit(bus, eventbridge, count, size, calls):
    for entries in calls:
        eventbridge.add_response("put_events", {"Entries": [SENT] * entries}, {"Entries": [ANY] * entries})
    bus.publish([event(number, note="x" * size) for number in range(count)])
    eventbridge.assert_no_pending_responses()


def test_only_the_entries_that_failed_are_sent_again(bus, eventbridge):
    eventbridge.add_response("put_events", {"Entries": [SENT, FAILED]}, {"Entries": [entry(1), entry(2)]})
    eventbridge.add_response("put_events", {"Entries": [SENT]}, {"Entries": [entry(2)]})
    bus.publish([event(1), event(2)])
    eventbridge.assert_no_pending_responses()


def test_an_entry_that_keeps_failing_makes_the_bus_unavailable(bus, eventbridge):
    for _ in range(BATCH_TRIES):
        eventbridge.add_response("put_events", {"Entries": [FAILED]})
    with pytest.raises(Unavailable):
        bus.publish([event(1)])


def test_a_failing_bus_is_unavailable(bus, eventbridge):
    eventbridge.add_client_error("put_events", "InternalException", http_status_code=500)
    with pytest.raises(Unavailable):
        bus.publish([event(1)])


def test_an_event_too_big_for_any_call_is_refused(bus):
    with pytest.raises(ValueError, match="at most"):
        bus.publish([event(1, note="x" * 256_000)])
