"""Decides where each request is answered: on the event loop if it is quick, or else in a worker."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from core.refusals import NotFound
from functions.api.incoming import SMALL_BODY_BYTES, Incoming
from functions.api.routes import find_route
from functions.local.gateway import Json
from functions.local.request_batcher import RequestBatcher
from functions.local.shared_reads import SharedReads
from functions.local.worker_pool import MOST_WORKERS
from functions.services.execution.runner import NotQuick

_SMALL_IN_BASE64 = SMALL_BODY_BYTES * 4 // 3


class Dispatcher:
    def __init__(self, batcher: RequestBatcher, in_worker: Callable[[Json], Awaitable[Json]]) -> None:
        self._batcher = batcher
        self._in_worker = in_worker
        self._public_reads = SharedReads(in_worker)
        # One worker is always left for reads.
        self._writers = asyncio.Semaphore(MOST_WORKERS - 1)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def answer(self, event: Json) -> Json:
        request = Incoming(event["requestContext"]["http"]["method"], event["rawPath"], {}, {}, b"")
        try:
            route, in_path = find_route(request)
        except NotFound:
            # A page, a preflight or a wrong address.
            is_quick, owner = True, None
        else:
            is_quick, owner = route.quick, in_path.get("tournament") or in_path.get("season")
        if is_quick and len(event["body"]) <= _SMALL_IN_BASE64:
            try:
                return await self._batcher.answer(event)
            except NotQuick:
                pass
        if request.is_read:
            is_public = "authorization" not in event["headers"]
            return await (self._public_reads.answer if is_public else self._in_worker)(event)
        # So that a close never overtakes a hand that came before it.
        await self._batcher.writes_so_far()
        # A tournament's changes take turns, or each small one would make a long draw start again.
        turn = self._turns.setdefault(owner, asyncio.Lock()) if owner else asyncio.Lock()
        async with turn, self._writers:
            return await self._in_worker(event)
