"""Timers as delayed SQS messages: good to the second, where EventBridge Scheduler is good to the minute."""

import math
from datetime import datetime
from typing import TYPE_CHECKING

from infra.aws import calling_aws
from infra.timers.message import body_of, timer_from
from infra.timers.port import Timer

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

__all__ = ["SqsTimers", "timer_from"]

MAX_DELAY_SECONDS = 900


class SqsTimers:
    def __init__(self, client: "SQSClient", queue_url: str) -> None:
        self._client = client
        self._queue_url = queue_url

    def arm(self, timer: Timer, now: datetime) -> None:
        seconds_left = math.ceil((timer.due - now).total_seconds())
        with calling_aws():
            self._client.send_message(
                QueueUrl=self._queue_url,
                MessageBody=body_of(timer),
                DelaySeconds=min(max(seconds_left, 0), MAX_DELAY_SECONDS),
            )
