"""The Lambda entry point for the queue of webhook deliveries."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, as_completed
from contextlib import contextmanager
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.desk.courier import Courier, Errand, Sent
from functions.telemetry import observing
from functions.wiring import on_aws
from infra.webhooks.background import in_background
from infra.webhooks.queue import Delivery, delivery_from

log = logging.getLogger(__name__)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with observing(context.aws_request_id):
        failed = _deliver(on_aws().courier, event["Records"])
    return {"batchItemFailures": [{"itemIdentifier": message} for message in failed]}


def _deliver(courier: Courier, records: list[dict[str, Any]]) -> list[str]:
    """The tries run at once, so that a slow receiver holds up no other. Gives the messages to hand back."""
    failed: list[str] = []
    under_way: dict[Future[Sent], str] = {}
    for record in records:
        with _noting_failure(record["messageId"], failed):
            match courier.prepare(delivery_from(record["body"])):
                case Errand() as errand:
                    under_way[in_background(partial(courier.send, errand))] = record["messageId"]
                case Delivery() as later:
                    courier.requeue([later])
    for sending in as_completed(under_way):
        with _noting_failure(under_way[sending], failed):
            courier.requeue(courier.record([sending.result()]))
    return failed


@contextmanager
def _noting_failure(message: str, failed: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("Could not handle delivery %s.", message)
        failed.append(message)
