"""A scoreboard on a stream. It reads what the page would, and when: see `assets/shared/following/`."""

import asyncio
import math
import time
from dataclasses import dataclass
from functools import cache
from random import Random

from benchmarks.load.connection import Connection, request
from benchmarks.load.event_stream import Block, EventStream

# The page's own figures.
LOOK_SPACING_SECONDS = 0.05
READ_SPACING_SECONDS = 1
QUIET_LOOK_SECONDS = 0.5
SPREAD_SECONDS = 1.5
LAG_SECONDS = 2
IN_A_RUSH_SECONDS = 10
REFRESH_SECONDS = 60
# The server hangs up on an idle line a little after this.
IDLE_SECONDS = 25


@dataclass
class Reading:
    path: str
    # As the round after the last is.
    may_be_missing: bool = False
    etag: str = ""
    read_at: float = -math.inf
    rest: float = REFRESH_SECONDS
    trusted_from: float = -math.inf
    not_before: float = -math.inf

    @property
    def due(self) -> float:
        return max(self.read_at + self.rest, self.not_before)

    def doubt(self, rest: float, delay: float = 0) -> None:
        if rest < self.rest:
            self.not_before = time.time() + delay
        self.trusted_from, self.rest = time.time() + LAG_SECONDS, min(rest, self.rest)

    async def read(self, line: Connection) -> bool:
        """Gives whether it succeeded."""
        headers = {"Accept-Encoding": "gzip, deflate"} | ({"If-None-Match": self.etag} if self.etag else {})
        self.read_at = time.time()
        if self.read_at >= self.trusted_from:
            self.rest = REFRESH_SECONDS
        heard = await line.send(request("GET", self.path, "", None, headers))
        self.etag = heard.headers.get("etag", "")
        return heard.status in (200, 304) or (heard.status == 404 and self.may_be_missing)


class Screen:
    def __init__(self, port: int, tournament: str, round: int, chance: Random) -> None:
        self.reads = self.failed_reads = 0
        # Each block of events, and when it was on the screen.
        self.shown: list[tuple[Block, float]] = []
        self.stream = EventStream(f"{tournament}/events?after=latest", self._hear)
        self._port = port
        self._chance = chance
        self._standings = Reading(f"{tournament}/standings")
        this, following = (f"{tournament}/rounds/{number}" for number in (round, round + 1))
        self._readings = [Reading(tournament), self._standings, Reading(this), Reading(following, True)]
        self._waiting: list[Block] = []
        self._looked_at = -math.inf
        self._look: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._line: Connection | None = None
        self._line_used_at = -math.inf

    @property
    def is_looking(self) -> bool:
        return self._look is not None and not self._look.done()

    async def open(self) -> None:
        await self._read_what_is_due()
        await asyncio.get_running_loop().create_connection(lambda: self.stream, "127.0.0.1", self._port)
        await self.stream.opened

    def begin(self, age: float) -> None:
        """As if it had last read everything that long ago."""
        self.reads = 0
        for reading in self._readings:
            reading.read_at = time.time() - age
        self._plan()

    async def close(self) -> None:
        while self._look and not self._look.done():
            await self._look
        if self._timer:
            self._timer.cancel()
        if self._line:
            self._line.close()
        self.stream.transport.close()

    def _hear(self, block: Block) -> None:
        if block.events:
            self._waiting.append(block)
            if not self.is_looking:
                self._start_look()

    def _start_look(self) -> None:
        blocks, self._waiting = self._waiting, []
        for block in blocks:
            self._doubt(block)
        if any(reading.due <= time.time() for reading in self._readings):
            self._look = asyncio.create_task(self._read_and_show(blocks))
        else:
            self._show(blocks)

    def _doubt(self, block: Block) -> None:
        changes_results, changes_everything = _changes_in(block)
        if changes_results:
            self._standings.doubt(IN_A_RUSH_SECONDS, self._chance.uniform(0, SPREAD_SECONDS))
        if changes_everything:
            for reading in self._readings:
                reading.doubt(READ_SPACING_SECONDS)
        if changes_results or changes_everything:
            self._plan()

    async def _read_and_show(self, blocks: list[Block]) -> None:
        """Events that come meanwhile wait for the next look."""
        await self._read_what_is_due()
        self._show(blocks)
        self._look = None
        self._plan()
        if self._waiting:
            self._start_look()

    def _show(self, blocks: list[Block]) -> None:
        """The wait between two looks is worked out, not slept, which would cost a timer for each."""
        now = time.time()
        if self._looked_at < now:
            self._looked_at = max(now, self._looked_at + LOOK_SPACING_SECONDS)
        self.shown += [(block, self._looked_at) for block in blocks]

    def _plan(self) -> None:
        """If no event prompts a look first."""
        if self._timer:
            self._timer.cancel()
        wait = min(reading.due for reading in self._readings) - time.time()
        self._timer = asyncio.get_running_loop().call_later(wait + QUIET_LOOK_SECONDS, self._look_if_idle)

    def _look_if_idle(self) -> None:
        if not self.is_looking:
            self._start_look()

    async def _read_what_is_due(self) -> None:
        if self._line is None or time.time() - self._line_used_at > IDLE_SECONDS:
            if self._line:
                self._line.close()
            self._line = await Connection.to(self._port)
        for reading in self._readings:
            if reading.due <= time.time():
                self.reads += 1
                self.failed_reads += not await reading.read(self._line)
        self._line_used_at = time.time()


@cache
def _changes_in(block: Block) -> tuple[bool, bool]:
    """Whether a game has ended, and whether anything but a game has changed."""
    told = [event["data"] for event in block.events]
    return any(data.get("status") == "final" for data in told), any("table" not in data for data in told)
