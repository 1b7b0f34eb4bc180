import pytest

from tests.aws.cloud import Weather, cloud_under
from tests.aws.evening import drawn, feed


def times(events, type):
    return [event["time"] for event in events if event["type"] == f"spadeboard.round.{type}"]


@pytest.mark.parametrize(
    ("seconds", "warning", "buzzer", "hops"),
    [
        pytest.param(1200, "2027-03-06T18:18:00Z", "2027-03-06T18:20:00Z", 2, id="20 minutes"),
        pytest.param(86_400, "2027-03-07T17:58:00Z", "2027-03-07T18:00:00Z", 96, id="24 hours"),
    ],
)
def test_a_round_expires_once_and_on_the_second_through_a_chain_of_delays(seconds, warning, buzzer, hops):
    with cloud_under(Weather()) as cloud:
        organizer = drawn(cloud, rules={"seconds": seconds})
        organizer.post("/rounds/1/start").ok()

        cloud.wait(seconds - 0.001)
        assert times(cloud.stack.published(), "expired") == []
        cloud.wait(0.001)
        assert times(cloud.stack.published(), "expired") == [buzzer]
        cloud.wait(86_400)

        for events in (cloud.stack.published(), feed(organizer)):
            assert (times(events, "warning"), times(events, "expired")) == ([warning], [buzzer])
        delays = [call.params["DelaySeconds"] for call in cloud.calls("SendMessage")]
        # One chain for the warning and one for the buzzer, and both have ended.
        assert (len(delays), max(delays), sum(delays)) == (2 * hops, 900, seconds - 120 + seconds)
