"""The API, the stream worker and the webhook worker taking turns on uvicorn's event loop."""

import asyncio
import gc
import socket

import uvicorn

from functions.local.app import LocalApp
from functions.local.gateway import Gateway
from functions.local.listener import BACKLOG
from functions.local.periodic_task import PeriodicTask
from functions.local.request_batcher import RequestBatcher

GRACE_SECONDS = 1
# At Python's own threshold, a seventh of a rush goes on collecting requests that are only waiting their turn.
OBJECTS_A_COLLECTION = 10_000


class Server(uvicorn.Server):
    def __init__(self, app: LocalApp) -> None:
        batcher = RequestBatcher(app.api.handle, app.database.together, app.deps.runner.now)
        self._pacer = PeriodicTask(app.stream_worker.run_until_idle)
        self._webhooks = PeriodicTask(app.webhook_worker.take_turn)
        config = uvicorn.Config(
            Gateway(batcher.answer, app.deps.runner.now),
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
        gc.set_threshold(OBJECTS_A_COLLECTION)
        pumping = asyncio.create_task(self._pacer.run_forever())
        dispatching = asyncio.create_task(self._webhooks.run_forever())
        try:
            await super().serve(sockets)
        finally:
            pumping.cancel()
            dispatching.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A tablet that lost its signal in mid-request would be waited for without end.
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
