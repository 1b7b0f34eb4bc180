"""The whole product wired to one folder, in place of the services that it has on AWS."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from functions.api.app import Api
from functions.api.replies import COMPRESSED_FROM, COMPRESSED_ONCE_FROM
from functions.api.site import HallNetwork
from functions.local.failures import CannotGoOn
from functions.local.gateway import Json
from functions.local.rolling_backups import RoundCloses
from functions.local.shared_reads import WORK_SECONDS
from functions.local.start_checks import check_for_damage
from functions.local.steady_clock import SteadyClock, StepWatcher
from functions.services.auth import Tokens
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.retries import RetryPolicy
from functions.services.execution.runner import CommandRunner
from functions.services.start_up import open_buzzers
from functions.storage.read_cache import ReadCache
from functions.wiring import utc_now
from infra.data_folder.folder import DataFolder
from infra.data_folder.keys import Keys
from infra.data_folder.opened import OpenFolder, open_folder, reopen_folder
from infra.database import Database, UnusableDatabase
from infra.disk import FULL, DatabaseFile, is_disk_full
from infra.failures import Unavailable
from infra.secrets import Secrets
from infra.store.sqlite import SqliteStore
from infra.timers.sqlite import SqliteTimers
from infra.webhooks.network import Internet
from infra.webhooks.sender import Sender
from infra.webhooks.sqlite import SqliteDeliveries

# Ranking is slow, so the public's standings stay up for a second at 2,048 teams.
LINGER_A_TEAM = timedelta(seconds=1) / 2048
# Of the games that the server's own process has written, so that a hand does not add up all those before it.
LOG_ENTRIES_CACHED = 6000
# The event loop stands still while it waits to try again.
ON_THE_LOOP = RetryPolicy(seconds=0.05, outage_seconds=0)
# Time to wait twice for the write lock.
FOR_A_REQUEST = RetryPolicy(outage_seconds=1.5)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    """What all of the server's processes agree on. Each worker is sent a pickled copy."""

    folder: Path
    database_file: DatabaseFile
    secrets: Secrets
    key_files: Keys = field(repr=False)
    allow_private_webhooks: bool
    network: HallNetwork | None
    now: Callable[[], datetime]


@dataclass(frozen=True)
class LocalApp:
    setup: Setup
    database: Database
    deps: Dependencies
    api: Api

    @property
    def admin_key(self) -> str:
        return self.setup.secrets.admin_key


@contextmanager
def open_app(
    folder: Path,
    admin_key: str | None,
    allow_private_webhooks: bool = False,
    network: HallNetwork | None = None,
    backups: Path | None = None,
) -> Iterator[LocalApp]:
    """For the server's own process, which answers only the routes marked `quick`."""
    with ExitStack() as opened:
        try:
            data = opened.enter_context(open_folder(folder, admin_key))
            if backups:
                _choose_second_place(data.folder, backups.absolute())
        except OSError as error:
            if is_disk_full(error):
                raise CannotGoOn(FULL) from error
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CannotGoOn(f"Cannot keep data in {folder}: {cause}. Give another --data.") from error
        except (UnusableDatabase, Unavailable, ValueError) as error:
            raise CannotGoOn(str(error)) from error
        if notice := data.folder.key_notice():
            log.warning(notice)
        database = data.database
        check_for_damage(folder, database)
        clock = SteadyClock.set_for(folder, open_buzzers(SqliteStore(database)))
        opened.enter_context(StepWatcher(clock, folder).watching())
        file = DatabaseFile(data.folder.database)
        setup = Setup(folder, file, data.secrets, data.keys, allow_private_webhooks, network, clock)
        yield _wire(setup, data, ON_THE_LOOP, quick_only=True)


@contextmanager
def open_in_worker(setup: Setup, retries: RetryPolicy = FOR_A_REQUEST) -> Iterator[LocalApp]:
    with reopen_folder(setup.folder, setup.secrets, setup.key_files, setup.database_file) as data:
        data.database.leave_gaps()
        yield _wire(setup, data, retries, quick_only=False)


@contextmanager
def api_in_worker(setup: Setup) -> Iterator[Callable[[Json], Json]]:
    with open_in_worker(setup) as app:

        def handle(event: Json) -> Json:
            began = time.process_time()
            return app.api.handle(event) | {WORK_SECONDS: time.process_time() - began}

        yield handle


def _wire(setup: Setup, data: OpenFolder, retries: RetryPolicy, quick_only: bool) -> LocalApp:
    database = data.database
    runner = CommandRunner(
        SqliteStore(database),
        Tokens(setup.secrets),
        setup.now,
        retries,
        read_cache=ReadCache(LOG_ENTRIES_CACHED if quick_only else 0),
        quick_only=quick_only,
    )
    deps = Dependencies(
        runner,
        timers=SqliteTimers(database),
        bus=RoundCloses(data.folder),
        deliveries=SqliteDeliveries(database),
        sender=Sender(Internet(), setup.allow_private_webhooks, system_now=utc_now),
        linger=LINGER_A_TEAM,
        data_folder=data,
    )
    return LocalApp(
        setup,
        database,
        deps,
        Api(deps, setup.network, COMPRESSED_FROM if quick_only else COMPRESSED_ONCE_FROM),
    )


def _choose_second_place(folder: DataFolder, place: Path) -> None:
    """The remembered place is not checked: a stick that is out must not keep the server from restarting."""
    remembered = folder.second_place()
    if not (remembered and remembered.path == place) and (fault := folder.fault_as_second_place(place)):
        raise CannotGoOn(f"Cannot keep backups in {place}. {fault}")
    folder.set_second_place(place)
