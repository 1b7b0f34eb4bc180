"""A delivery's life: queued by the relay, prepared, sent, recorded, and queued again if it failed.

Only `send` waits on a receiver, and it alone touches no store, so it alone may run on another thread.
"""

import json
import logging
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial, reduce

from core.tournament.visibility import Visibility
from functions.services.execution.dependencies import Dependencies
from functions.storage import keys
from functions.storage.cloud_events import CloudEvent, as_seen, webhook_test_event
from functions.storage.delivery_log import DeliveryLog, Try, log_of, logs_of, save_log
from functions.storage.feed import pages
from functions.storage.subscriptions import CONTENT_TYPES
from functions.storage.unit_of_work import UnitOfWork
from infra.webhooks.queue import Delivery
from infra.webhooks.sender import Outcome, WebhookRequest

# The last is repeated.
WAITS = tuple(timedelta(seconds=each) for each in (5, 30, 120, 300, 900, 1800, 3600))
TRIED_FOR = timedelta(days=1)
SHORTEST_DEFERRAL, LONGEST_DEFERRAL = timedelta(seconds=1), timedelta(minutes=5)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PreparedDelivery:
    delivery: Delivery
    type: str
    request: WebhookRequest
    # Whether its receiver is known to answer promptly.
    is_prompt: bool


@dataclass(frozen=True, slots=True)
class Sent:
    prepared: PreparedDelivery
    outcome: Outcome
    took: timedelta = timedelta()
    # Whether a bug of ours, and not the receiver, made it fail.
    is_fault: bool = False


@dataclass(frozen=True)
class WebhookDelivery:
    deps: Dependencies

    def take_pages(self, uow: UnitOfWork, after: int, through: int) -> None:
        """Queue these pages of the feed for the webhooks that want them."""
        logs = logs_of(uow)
        if active := [each for each in uow.root.subscriptions.webhooks if not logs[each.id].is_disabled]:
            deliveries = [
                Delivery(uow.tournament.id, webhook.id, number, index, uow.now, uow.now)
                for number, page in pages(uow, after, through)
                for index, event in enumerate(page.events)
                for webhook in active
                if webhook.wants(event)
            ]
            self.deps.deliveries.add(deliveries, uow.now)

    def prepare(self, delivery: Delivery) -> PreparedDelivery | Delivery | None:
        """What to send now, or what to queue for later, or None if there is no more to do."""
        if self.deps.runner.now() < delivery.due:
            return delivery
        return self.deps.runner.retries.keep_trying(partial(self._prepare, delivery))

    def send(self, prepared: PreparedDelivery) -> Sent:
        began = self.deps.runner.now()
        try:
            outcome = self.deps.sender.send(prepared.request)
        except Exception as error:
            # Not its text, which may hold the URL.
            kind, frames = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
            log.error("A delivery to webhook %s raised %s.\n%s", prepared.delivery.lane, kind, frames)
            return Sent(prepared, Outcome(error="Spadeboard failed to send it."), is_fault=True)
        return Sent(prepared, outcome, took=self.deps.runner.now() - began)

    def record(self, sent: Sequence[Sent]) -> list[Delivery]:
        """Gives the deliveries to queue again."""
        now = self.deps.runner.now()
        retries: list[Delivery] = []
        tries: dict[tuple[str, int], list[Try]] = {}
        for each in sent:
            delivery, request, outcome = each.prepared.delivery, each.prepared.request, each.outcome
            retry = None if outcome.is_final or delivery.is_test else _later(delivery, now)
            retries += [retry] if retry else []
            tried = Try(
                request.id, each.prepared.type, request.at, outcome, retry.due if retry else None, each.took
            )
            tries.setdefault((delivery.tournament, delivery.webhook), []).append(tried)
        for (tournament, webhook), its_tries in tries.items():
            try:
                self.deps.runner.retries.keep_trying(partial(self._log, tournament, webhook, its_tries))
            except Exception:
                # A gap in the log is better than sending again what has arrived.
                log.exception("Could not log the deliveries to webhook %s-%s.", tournament, webhook)
        return retries

    def defer(self, delivery: Delivery) -> None:
        """Queue it again untried. An older one waits longer, so that a backlog does not spin in the queue."""
        now = self.deps.runner.now()
        if (age := now - delivery.queued_at) < TRIED_FOR:
            self.requeue(
                [replace(delivery, due=now + min(max(age / 4, SHORTEST_DEFERRAL), LONGEST_DEFERRAL))]
            )

    def requeue(self, deliveries: Sequence[Delivery]) -> None:
        self.deps.deliveries.add(deliveries, self.deps.runner.now())

    def _prepare(self, delivery: Delivery) -> PreparedDelivery | Delivery | None:
        id, number = delivery.tournament, delivery.page
        uow = self.deps.runner.open(id, [keys.deliveries(id, delivery.webhook), keys.feed_page(id, number)])
        webhook = uow.root.subscriptions.find(delivery.webhook) if uow else None
        if not (uow and webhook) or (history := log_of(uow, webhook.id)).is_disabled:
            return None
        if history.is_resting(uow.now) and not delivery.is_test:
            return _later(delivery, uow.now)
        event = _event(uow, delivery)
        secret = self.deps.runner.tokens.webhook_secret(uow.root, webhook.id)
        body = json.dumps(event, separators=(",", ":"))
        request = WebhookRequest(
            webhook.url, secret, event["id"], uow.now, body, CONTENT_TYPES[webhook.format]
        )
        return PreparedDelivery(delivery, event["type"], request, history.is_prompt)

    def _log(self, tournament: str, webhook: int, tries: Sequence[Try]) -> None:
        uow = self.deps.runner.open(tournament, [keys.deliveries(tournament, webhook)])
        if uow and uow.root.subscriptions.find(webhook):
            save_log(uow, webhook, reduce(DeliveryLog.after, tries, log_of(uow, webhook)))


def _event(uow: UnitOfWork, delivery: Delivery) -> CloudEvent:
    if delivery.is_test:
        return webhook_test_event(delivery.tournament, delivery.webhook, delivery.index, delivery.queued_at)
    [(_, page)] = pages(uow, delivery.page - 1, delivery.page)
    return as_seen(page.events[delivery.index], Visibility.of(uow.tournament))


def _later(delivery: Delivery, now: datetime) -> Delivery | None:
    last_try = delivery.queued_at + TRIED_FOR
    if now >= last_try:
        return None
    wait = WAITS[min(delivery.waits, len(WAITS) - 1)]
    return replace(delivery, due=min(now + wait, last_try), waits=delivery.waits + 1)
