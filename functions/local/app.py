"""The whole product wired to one folder, in place of the services that it has on AWS."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from functions.api.app import Api
from functions.local.failures import CannotGoOn
from functions.local.stream_worker import StreamWorker
from functions.local.webhook_worker import WebhookWorker
from functions.services.auth import Tokens
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.runner import CommandRunner
from functions.wiring import utc_now
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra.bus import NoBus
from infra.database import Database, UnusableDatabase
from infra.failures import Unavailable
from infra.secrets import secrets_in
from infra.store.sqlite import SqliteStore
from infra.timers.sqlite import SqliteTimers
from infra.webhooks.network import Internet
from infra.webhooks.sender import Sender
from infra.webhooks.sqlite import SqliteDeliveries

DATABASE = "spadeboard.db"
# Ranking takes time from the tables, so the public's standings stay up for a second at 2,048 teams.
LINGER_A_TEAM = timedelta(seconds=1) / 2048


@dataclass(frozen=True)
class LocalApp:
    database: Database
    deps: Dependencies
    api: Api
    stream_worker: StreamWorker
    webhook_worker: WebhookWorker
    admin_key: str = field(repr=False)


@contextmanager
def open_app(
    folder: Path, admin_key: str | None, allow_private_webhooks: bool = False, url: str | None = None
) -> Iterator[LocalApp]:
    with ExitStack() as opened:
        try:
            secrets = secrets_in(folder, admin_key)
            database = opened.enter_context(closing(Database(folder / DATABASE)))
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CannotGoOn(f"Cannot keep data in {folder}: {cause}. Give another --data.") from error
        except (UnusableDatabase, Unavailable, ValueError) as error:
            raise CannotGoOn(str(error)) from error
        store, timers, deliveries = SqliteStore(database), SqliteTimers(database), SqliteDeliveries(database)
        deps = Dependencies(
            CommandRunner(store, Tokens(secrets), utc_now),
            timers=timers,
            bus=NoBus(),
            deliveries=deliveries,
            sender=Sender(Internet(), allow_private_webhooks),
            linger=LINGER_A_TEAM,
        )
        stream_worker = StreamWorker(
            Relay(deps), TimerService(deps), deps.runner.now, store, timers, database.together
        )
        yield LocalApp(
            database, deps, Api(deps, url), stream_worker, WebhookWorker(deps, deliveries), secrets.admin_key
        )
