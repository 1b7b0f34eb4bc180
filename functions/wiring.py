"""The one place where settings, adapters and the time are put together."""

import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, partial

from functions.desk.access import Access
from functions.desk.clerk import Clerk
from functions.desk.clock import Timekeeper
from functions.desk.courier import Courier
from functions.desk.desk import Desk
from functions.desk.feed import Feed
from functions.desk.games import Games
from functions.desk.moving import Moving
from functions.desk.patience import Patience
from functions.desk.registration import Registration
from functions.desk.relay import Relay
from functions.desk.rounds import Rounds
from functions.desk.rulings import Rulings
from functions.desk.staff import Volunteers
from functions.desk.standings import Scoreboard
from functions.desk.tables import Tables
from functions.desk.teams import Teams
from functions.desk.tournaments import Tournaments
from functions.desk.webhooks import Webhooks
from infra.aws import client
from infra.bus import Bus, EventBridgeBus
from infra.lazy import lazily
from infra.secrets import Keyring, SecretsManagerSecrets
from infra.store.dynamo import DynamoStore
from infra.store.port import Store
from infra.timers.port import Timers
from infra.timers.sqs import SqsTimers
from infra.webhooks.network import Internet
from infra.webhooks.queue import Deliveries, NoDeliveries
from infra.webhooks.sender import Sender
from infra.webhooks.sqs import SqsDeliveries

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
    sender: Sender | None = None,
    now: Callable[[], datetime] = utc_now,
    patience: Patience | None = None,
    in_flight: timedelta = timedelta(),
) -> Desk:
    """`in_flight` is how long another process may still be writing to a tournament after it is deleted."""
    clerk = Clerk(store, Access(secrets), now, patience or Patience())
    courier = Courier(clerk, deliveries or NoDeliveries(), sender or Sender(Internet()))
    return Desk(
        clerk=clerk,
        tournaments=Tournaments(clerk),
        moving=Moving(clerk),
        teams=Teams(clerk),
        registration=Registration(clerk),
        rulings=Rulings(clerk),
        staff=Volunteers(clerk),
        rounds=Rounds(clerk),
        tables=Tables(clerk),
        games=Games(clerk),
        scoreboard=Scoreboard(clerk),
        feed=Feed(clerk),
        webhooks=Webhooks(clerk, courier.sender),
        courier=courier,
        relay=Relay(clerk, timers, bus, courier, in_flight),
        clock=Timekeeper(clerk, timers, in_flight),
    )


@cache
def on_aws() -> Desk:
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
