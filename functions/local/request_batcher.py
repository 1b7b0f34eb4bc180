"""Answers the waiting requests in short turns, with one flush of the disk for all of a turn's writes."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime

from core.refusals import Busy
from functions.api.problems import Fault, problem_reply
from functions.local.gateway import Json
from infra.database import Together
from infra.failures import Unavailable

TURN_SECONDS = 0.1
# A request needs this many passes of the loop to get from its socket to a queue, and a worker to wake.
PASSES_A_BREAK = 3
READS = ("GET", "HEAD", "OPTIONS")

Queue = deque[tuple[Json, asyncio.Future[Json]]]

log = logging.getLogger(__name__)


class RequestBatcher:
    """Reads have a queue of their own, so that no scoreboard waits behind a thousand hands.

    They are answered between transactions, and so never show what a power cut could take back.
    """

    def __init__(
        self,
        handle: Callable[[Json], Json],
        together: Together,
        now: Callable[[], datetime],
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self._handle = handle
        self._together = together
        self._now = now
        self._seconds = seconds
        self._reads: Queue = deque()
        self._writes: Queue = deque()
        self._turns: asyncio.Task[None] | None = None

    async def answer(self, event: Json) -> Json:
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        is_read = event["requestContext"]["http"]["method"] in READS
        (self._reads if is_read else self._writes).append((event, reply))
        if self._turns is None or self._turns.done():
            self._turns = asyncio.create_task(self._take_turns())
        return await reply

    async def _take_turns(self) -> None:
        while self._reads or self._writes:
            for queue, together in ((self._writes, self._together), (self._reads, nullcontext)):
                if queue:
                    self._serve(queue, together)
                    for _ in range(PASSES_A_BREAK):
                        await asyncio.sleep(0)

    def _serve(self, queue: Queue, together: Together) -> None:
        waiting, replies = [], []
        turn_ends = self._seconds() + TURN_SECONDS
        try:
            with together():
                while queue and self._seconds() < turn_ends:
                    event, caller = queue.popleft()
                    waiting.append(caller)
                    replies.append(self._handle(event))
        except Exception as error:
            log.exception("A turn of %d requests failed.", len(waiting))
            busy = Busy("The disk is not taking writes. Send the same request again in a moment.")
            refusal = busy if isinstance(error, Unavailable) else Fault()
            replies = [problem_reply(refusal, self._now()) for _ in waiting]
        for caller, reply in zip(waiting, replies, strict=True):
            if not caller.cancelled():
                caller.set_result(reply)
