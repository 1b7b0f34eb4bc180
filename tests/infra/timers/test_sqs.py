from datetime import UTC, datetime, timedelta

import pytest
from botocore.stub import ANY

from infra import aws
from infra.failures import Unavailable
from infra.timers.port import Timer
from infra.timers.sqs import SqsTimers, timer_from

NOW = datetime(2027, 3, 6, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("left", "delay"), [(-5, 0), (0, 0), (0.001, 1), (59.2, 60), (900, 900), (1200, 900)]
)
def test_the_delay_is_the_time_left_rounded_up_and_at_most_fifteen_minutes(scripted, left, delay):
    sqs = scripted("sqs")
    sqs.add_response("send_message", {}, {"QueueUrl": "timers", "MessageBody": ANY, "DelaySeconds": delay})
    SqsTimers(sqs.client, "timers").arm(Timer("spring", NOW + timedelta(seconds=left)), NOW)
    sqs.assert_no_pending_responses()


def test_timers_reach_the_clock_as_they_were_armed(stack):
    armed = [Timer("spring", NOW + timedelta(minutes=20, microseconds=1), 2, table) for table in range(1, 13)]
    armed.append(Timer("autumn", NOW))
    timers = SqsTimers(aws.client("sqs"), stack.environ["TIMER_QUEUE_URL"])
    for timer in armed:
        timers.arm(timer, NOW)
    assert [timer_from(record["body"]) for record in stack.timer_event()["Records"]] == armed
    assert stack.timer_event() is None


def test_a_throttled_queue_is_unavailable(scripted):
    sqs = scripted("sqs")
    sqs.add_client_error("send_message", "RequestThrottled")
    with pytest.raises(Unavailable):
        SqsTimers(sqs.client, "timers").arm(Timer("spring", NOW), NOW)
