"""Scoreboards that poll the standings, and how far behind the tables they are."""

import asyncio
import gzip
import json
import math
import time
from collections.abc import Iterable

from benchmarks.load.connection import Connection, Response, request
from benchmarks.load.tables import Answered

POLL_SECONDS = 2


class Scoreboards:
    def __init__(self, port: int, tournament: str, round: int, count: int) -> None:
        self.reads = self.errors = 0
        self._port = port
        self._count = count
        self._path = f"{tournament}/standings"
        # The first sight of each version, read only afterwards so as to take no time from the rush.
        self._seen: dict[str, Response] = {}
        self._until = math.inf

    async def start(self) -> None:
        self._lines = await Connection.many_to(self._port, self._count)
        delays = (POLL_SECONDS * index / self._count for index in range(self._count))
        self._polling = asyncio.gather(*map(self._poll, self._lines, delays))

    async def stop(self, hands: int) -> None:
        self._until = time.time() + POLL_SECONDS
        await self._polling
        for line in self._lines:
            line.close()

    def lags(self, answered: Iterable[Answered]) -> list[float]:
        """From each hand's answer until a scoreboard has it; without end if none ever does."""
        sights = [(heard.at, _live_scores(heard)) for heard in self._seen.values()]
        return [
            next((at for at, scores in sights if scores[each.hand.team] >= each.hand.score), math.inf)
            - each.at
            for each in answered
        ]

    async def _poll(self, line: Connection, delay: float) -> None:
        headers = {"Accept-Encoding": "gzip, deflate"}
        due = time.time() + delay
        while due < self._until:
            await asyncio.sleep(due - time.time())
            if due >= self._until:
                return
            heard = await line.send(request("GET", self._path, "", None, headers))
            self.reads += 1
            self.errors += heard.status not in (200, 304)
            if heard.status == 200:
                headers["If-None-Match"] = heard.headers["etag"]
                self._seen.setdefault(heard.headers["etag"], heard)
            due += POLL_SECONDS


def _live_scores(heard: Response) -> dict[int, int]:
    body = gzip.decompress(heard.body) if "content-encoding" in heard.headers else heard.body
    return {row["team"]["id"]: row["live_score"] or 0 for row in json.loads(body)["standings"]}
