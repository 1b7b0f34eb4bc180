"""Uvicorn's event loop, which answers the tables, and the worker processes that do everything else."""

import asyncio
import socket
from contextlib import closing
from functools import partial

import uvicorn

from functions.api.routes import MODULES, router_in
from functions.local.app import LocalApp, api_in_worker
from functions.local.background import running_in_background
from functions.local.connection import Connection
from functions.local.dispatcher import Dispatcher
from functions.local.garbage import collect_less_often
from functions.local.gateway import Gateway
from functions.local.listener import BACKLOG, open_files
from functions.local.push.broadcaster import Broadcaster
from functions.local.push.streams import Streams
from functions.local.request_batcher import RequestBatcher
from functions.local.rolling_backups import RollingBackups
from functions.local.worker_pool import WorkerPool
from infra.data_folder.folder import DataFolder

GRACE_SECONDS = 1


class Server(uvicorn.Server):
    def __init__(self, app: LocalApp) -> None:
        database, now = app.database, app.setup.now
        self._setup = app.setup
        self._workers = WorkerPool(partial(api_in_worker, app.setup), now, database.trouble)
        batcher = RequestBatcher(app.api.handle, database.together, database.try_to_lock, now)
        dispatcher = Dispatcher(batcher, self._workers.answer)
        self._streams = Streams(Broadcaster(app.deps), dispatcher.answer, now, open_files())
        config = uvicorn.Config(
            Gateway(self._streams.answer, now),
            http=Connection,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,  # A URL holds a tournament's id, and by mistake may hold a token.
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            backlog=BACKLOG,
        )
        super().__init__(config)

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        backups = RollingBackups(DataFolder(self._setup.folder), self._setup.now)
        with backups.running(), closing(self._workers), running_in_background(self._setup):
            self._workers.grow()
            # Now, while the workers start, so that no hand waits for an import later.
            for module in MODULES:
                router_in(module)
            collect_less_often()
            await super().serve(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()
        # A tablet that lost its signal in mid-request would be waited for without end.
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
