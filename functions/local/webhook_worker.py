"""Stands in for the delivery queue's Lambda: starts webhooks' tries on threads, and collects them later."""

import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from functions.local.backoff import Backoff
from functions.services.execution.dependencies import Dependencies
from functions.workers.webhook_delivery import PreparedDelivery, Sent, WebhookDelivery
from infra.webhooks.background import in_background
from infra.webhooks.queue import Delivery
from infra.webhooks.sqlite import SqliteDeliveries

AT_ONCE_A_WEBHOOK = 8

Start = Callable[[Callable[[], Sent]], Future[Sent]]

log = logging.getLogger(__name__)


class WebhookWorker:
    """A delivery stays on disk until its try is recorded, so a crash only repeats it."""

    def __init__(self, deps: Dependencies, queue: SqliteDeliveries, start: Start = in_background) -> None:
        self._delivery = WebhookDelivery(deps)
        self._now = deps.runner.now
        self._queue = queue
        self._start = start
        self._under_way: dict[Delivery, Future[Sent]] = {}
        self._failing_lanes = Backoff[str]()

    def take_turn(self) -> int:
        """Never waits for a receiver. Gives how many deliveries it moved on."""
        return self._collect() + self._send_due()

    def _collect(self) -> int:
        ended = [delivery for delivery, sending in self._under_way.items() if sending.done()]
        retries = self._delivery.record([self._under_way[delivery].result() for delivery in ended])
        self._queue.replace(ended, retries)
        for delivery in ended:
            del self._under_way[delivery]
        return len(ended)

    def _send_due(self) -> int:
        now = self._now()
        busy = Counter(delivery.lane for delivery in self._under_way)
        steps: dict[Delivery, PreparedDelivery | Delivery | None] = {}
        for delivery in self._queue.due(now, AT_ONCE_A_WEBHOOK):
            lane = delivery.lane
            is_full = busy[lane] >= AT_ONCE_A_WEBHOOK
            if is_full or delivery in self._under_way or self._failing_lanes.is_waiting(lane, now):
                continue
            try:
                steps[delivery] = step = self._delivery.prepare(delivery)
            except Exception:
                log.exception("The deliveries to webhook %s are held up, and will be tried again.", lane)
                self._failing_lanes.failed(lane, now)
                continue
            self._failing_lanes.succeeded(lane)
            if isinstance(step, PreparedDelivery):
                self._under_way[delivery] = self._start(partial(self._delivery.send, step))
                busy[lane] += 1
        unsent = [delivery for delivery in steps if delivery not in self._under_way]
        self._queue.replace(unsent, [step for step in steps.values() if isinstance(step, Delivery)])
        return len(steps)
