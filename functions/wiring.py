"""Where the environment's settings, the adapters and the time are put together on AWS."""

import os
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import TYPE_CHECKING

from functions.services.auth import Tokens
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.runner import CommandRunner
from infra.aws import client
from infra.bus import EventBridgeBus
from infra.lazy import lazily
from infra.secrets import SecretsManagerSecrets
from infra.store.dynamo import DynamoStore
from infra.timers.sqs import SqsTimers
from infra.webhooks.sqs import SqsDeliveries

if TYPE_CHECKING:
    from infra.webhooks.sender import Sender

# Longer than any function's time-out in the template.
IN_FLIGHT_ON_AWS = timedelta(minutes=5)


def utc_now() -> datetime:
    now = datetime.now(UTC)
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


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
    store = DynamoStore(dynamodb, env["TABLE_NAME"])
    return Dependencies(
        CommandRunner(store, Tokens(keyring), lambda: utc_now()),
        timers=SqsTimers(sqs, env["TIMER_QUEUE_URL"]),
        bus=EventBridgeBus(events, env["EVENT_BUS_NAME"]),
        deliveries=SqsDeliveries(sqs, env["DELIVERY_QUEUE_URL"]),
        sender=lazily(_sender),
        in_flight=IN_FLIGHT_ON_AWS,
    )
