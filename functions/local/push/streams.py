"""Answers a request for the feed with a stream, if it asks for one and there is room."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

from core.refusals import Refusal
from functions.api.arguments import other_arguments
from functions.api.incoming import Incoming
from functions.api.replies import Reply
from functions.api.routes import find_route
from functions.api.routes.standings import get_events
from functions.local.connection import Connection
from functions.local.gateway import Json, Stream
from functions.local.push.broadcaster import Broadcaster
from functions.local.push.messages import EVENT_STREAM
from functions.local.push.screen import Audience, Screen

MOST_STREAMS = 4000
LEAST_REST_SECONDS = 0.02
# After a turn, the tables have the loop for this many times as long.
TABLES_SHARE = 2

log = logging.getLogger(__name__)


class Streams:
    def __init__(
        self,
        broadcaster: Broadcaster,
        otherwise: Callable[[Json], Awaitable[Json]],
        now: Callable[[], datetime],
        open_files: int,
    ) -> None:
        self._broadcaster = broadcaster
        self._otherwise = otherwise
        self._now = now
        # Half of the connections are kept for requests.
        self._most = min(MOST_STREAMS, open_files // 2)
        self._turns: asyncio.Task[None] | None = None

    async def answer(self, event: Json) -> Json | Stream:
        if EVENT_STREAM in event["headers"].get("accept", "").lower():
            # A browser's `EventSource` connects again at its first address, and says in this where it was.
            if resumed := event["headers"].get("last-event-id"):
                event["queryStringParameters"] = event.get("queryStringParameters", {}) | {"after": resumed}
            if stream := self._stream(Incoming.of(event), event["requestContext"]["requestId"]):
                return stream
        return await self._otherwise(event)

    def close(self) -> None:
        self._most = 0
        self._broadcaster.end(*self._broadcaster.screens)

    def _stream(self, request: Incoming, request_id: str) -> Stream | None:
        """None leaves the API to give the usual page, or to say what is wrong."""
        if request.method != "GET" or len(self._broadcaster.screens) >= self._most:
            return None
        try:
            route, in_path = find_route(request)
            if route.function is not get_events:
                return None
            asked = other_arguments(route, request)
            audience = Audience(in_path["tournament"], request.token, asked["bids"])
            cursor = self._broadcaster.feed_for(audience).cursor_at(asked["after"])
        except Refusal:
            return None
        headers = {"Content-Encoding": "gzip"} if request.takes_gzip else {}
        head = Reply(content_type=EVENT_STREAM, headers=headers).for_gateway(self._now(), request_id)
        screen_on = partial(Screen, audience, cursor, takes_gzip=request.takes_gzip, table=asked["table"])
        return Stream(head, partial(self._run, screen_on))

    async def _run(self, screen_on: Callable[[Connection], Screen], connection: Connection) -> None:
        connection.hold_little()
        screen = screen_on(connection)
        self._broadcaster.add(screen)
        if self._turns is None or self._turns.done():
            self._turns = asyncio.create_task(self._take_turns())
        await connection.ended.wait()
        self._broadcaster.screens.discard(screen)

    async def _take_turns(self) -> None:
        while self._broadcaster.screens:
            began = time.monotonic()
            try:
                self._broadcaster.take_turn()
            except Exception:
                log.exception("The feeds could not be read, so their streams were ended.")
                self._broadcaster.end(*self._broadcaster.screens)
            await asyncio.sleep(max(TABLES_SHARE * (time.monotonic() - began), LEAST_REST_SECONDS))
