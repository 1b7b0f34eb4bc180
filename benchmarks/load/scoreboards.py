"""Scoreboards that poll as the page does, and how far behind the tables they are."""

import asyncio
import gzip
import json
import math
import time
from collections import Counter
from collections.abc import Iterable, Sequence

from benchmarks.load.connection import Connection, Response, request
from benchmarks.load.tables import Answered

POLL_SECONDS = 2


class Scoreboards:
    def __init__(self, tournament: str) -> None:
        self.statuses = Counter[int]()
        self._path = f"{tournament}/standings"
        # The first sight of each version, read only afterwards so as to take no time from the rush.
        self._seen: dict[str, Response] = {}
        self._until = math.inf

    async def watch(self, lines: Sequence[Connection]) -> None:
        delays = (POLL_SECONDS * index / len(lines) for index in range(len(lines)))
        await asyncio.gather(*map(self._poll, lines, delays))

    def stop_in(self, seconds: float) -> None:
        self._until = time.time() + seconds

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
            self.statuses[heard.status] += 1
            if heard.status == 200:
                headers["If-None-Match"] = heard.headers["etag"]
                self._seen.setdefault(heard.headers["etag"], heard)
            due += POLL_SECONDS


def _live_scores(heard: Response) -> dict[int, int]:
    body = gzip.decompress(heard.body) if "content-encoding" in heard.headers else heard.body
    return {row["team"]["id"]: row["live_score"] or 0 for row in json.loads(body)["standings"]}
