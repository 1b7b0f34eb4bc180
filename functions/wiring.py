"""The one place where settings, adapters and the time are put together."""

import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import TYPE_CHECKING

from functions.services.auth import Tokens
from functions.services.dependencies import Dependencies
from functions.services.retries import RetryPolicy
from functions.services.runner import CommandRunner
from infra.aws import client
from infra.bus import Bus, EventBridgeBus
from infra.lazy import lazily
from infra.secrets import Keyring, SecretsManagerSecrets
from infra.store.dynamo import DynamoStore
from infra.store.port import Store
from infra.timers.port import Timers
from infra.timers.sqs import SqsTimers
from infra.webhooks.queue import Deliveries, NoDeliveries
from infra.webhooks.sqs import SqsDeliveries

if TYPE_CHECKING:
    from infra.webhooks.sender import Sender

# Longer than any function's time-out in the template.
IN_FLIGHT_ON_AWS = timedelta(minutes=5)


def utc_now() -> datetime:
    now = datetime.now(UTC)
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


def wire(
    *,
    store: Store,
    timers: Timers,
    bus: Bus,
    secrets: Callable[[], Keyring],
    deliveries: Deliveries | None = None,
    sender: "Sender | None" = None,
    now: Callable[[], datetime] = utc_now,
    retries: RetryPolicy | None = None,
    in_flight: timedelta = timedelta(),
    linger: timedelta = timedelta(),
) -> Dependencies:
    runner = CommandRunner(store, Tokens(secrets), now, retries or RetryPolicy())
    return Dependencies(
        runner, timers, bus, deliveries or NoDeliveries(), sender or lazily(_sender), in_flight, linger
    )


def _sender() -> "Sender":
    # Imported here, so that no hand pays for it.
    from infra.webhooks.network import Internet
    from infra.webhooks.sender import Sender

    return Sender(Internet())


@cache
def on_aws() -> Dependencies:
    env = os.environ
    dynamodb, sqs = lazily(partial(client, "dynamodb")), lazily(partial(client, "sqs"))
    events, secrets_manager = lazily(partial(client, "events")), lazily(partial(client, "secretsmanager"))
    keyring = SecretsManagerSecrets(secrets_manager, env["ADMIN_KEY_ARN"], env["SIGNING_KEY_ARN"])
    return wire(
        store=DynamoStore(dynamodb, env["TABLE_NAME"]),
        timers=SqsTimers(sqs, env["TIMER_QUEUE_URL"]),
        bus=EventBridgeBus(events, env["EVENT_BUS_NAME"]),
        secrets=lambda: keyring,
        deliveries=SqsDeliveries(sqs, env["DELIVERY_QUEUE_URL"]),
        now=lambda: utc_now(),
        in_flight=IN_FLIGHT_ON_AWS,
    )
