"""Deliveries as delayed SQS messages."""

import math
import time
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from infra.aws import calling_aws
from infra.backoff import Sleep, until_none_left
from infra.timers.sqs import MAX_DELAY_SECONDS
from infra.webhooks.queue import Delivery, body_of

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient
    from mypy_boto3_sqs.type_defs import SendMessageBatchRequestEntryTypeDef as Entry

MAX_CALL_ENTRIES = 10


class SqsDeliveries:
    def __init__(self, client: "SQSClient", queue_url: str, sleep: Sleep = time.sleep) -> None:
        self._client = client
        self._queue_url = queue_url
        self._sleep = sleep

    def add(self, deliveries: Sequence[Delivery], now: datetime) -> None:
        entries = [_entry(number, delivery, now) for number, delivery in enumerate(deliveries)]
        for first in range(0, len(entries), MAX_CALL_ENTRIES):
            until_none_left(self._send, entries[first : first + MAX_CALL_ENTRIES], self._sleep)

    def _send(self, entries: list["Entry"]) -> list["Entry"]:
        """Gives back those that failed: SQS answers 200 either way."""
        with calling_aws():
            reply = self._client.send_message_batch(QueueUrl=self._queue_url, Entries=entries)
        failed = {failure["Id"] for failure in reply.get("Failed", [])}
        return [entry for entry in entries if entry["Id"] in failed]


def _entry(number: int, delivery: Delivery, now: datetime) -> "Entry":
    seconds_left = math.ceil((delivery.due - now).total_seconds())
    return {
        "Id": str(number),
        "MessageBody": body_of(delivery),
        "DelaySeconds": min(max(seconds_left, 0), MAX_DELAY_SECONDS),
        # This makes a standard queue fair: one webhook's backlog waits behind the others' messages.
        "MessageGroupId": delivery.lane,
    }
