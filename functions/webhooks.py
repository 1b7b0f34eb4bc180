"""The Lambda entry point for the queue of webhook deliveries."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.telemetry import Telemetry, observing
from functions.wiring import on_aws
from functions.workers.webhook_delivery import PreparedDelivery, Sent, WebhookDelivery
from infra.webhooks.background import in_background
from infra.webhooks.queue import Delivery, delivery_from

log = logging.getLogger(__name__)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with observing(context.aws_request_id) as telemetry:
        failed = _deliver(WebhookDelivery(on_aws()), event["Records"], telemetry)
    return {"batchItemFailures": [{"itemIdentifier": message} for message in failed]}


def _deliver(
    webhook_delivery: WebhookDelivery, records: list[dict[str, Any]], telemetry: Telemetry
) -> list[str]:
    """The tries run at once, so that a slow receiver holds up no other. Gives the messages to hand back."""
    failed: list[str] = []
    under_way: dict[str, Future[Sent]] = {}
    for record in records:
        with _noting_failure([record["messageId"]], failed):
            match webhook_delivery.prepare(delivery_from(record["body"])):
                case PreparedDelivery() as prepared:
                    under_way[record["messageId"]] = in_background(partial(webhook_delivery.send, prepared))
                case Delivery() as later:
                    webhook_delivery.requeue([later])
    sent = {message: sending.result() for message, sending in under_way.items()}
    if faults := sum(each.is_fault for each in sent.values()):
        telemetry.count("DeliveryFaults", faults)
    with _noting_failure([message for message, each in sent.items() if not each.outcome.is_final], failed):
        webhook_delivery.requeue(webhook_delivery.record(list(sent.values())))
    return failed


@contextmanager
def _noting_failure(messages: list[str], failed: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("Could not handle deliveries %s.", ", ".join(messages))
        failed.extend(messages)
