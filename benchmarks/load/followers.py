"""A room of scoreboards on streams: what each was sent, and how far behind the tables it was."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random

from benchmarks.load.connection import Connection
from benchmarks.load.event_stream import Block
from benchmarks.load.screen import REFRESH_SECONDS, Screen
from benchmarks.load.tables import Answered

# After the last hand, the time that the screens are given to have it.
PATIENCE_SECONDS = 10


class Followers:
    def __init__(self, port: int, tournament: str, round: int, count: int) -> None:
        self._port = port
        self._tournament = tournament
        self._screens = [Screen(port, tournament, round, Random(number)) for number in range(count)]
        # Those that ended, or whose events were not the feed's, each once and in order.
        self._faulty_streams = 0

    @property
    def reads(self) -> int:
        return sum(screen.reads for screen in self._screens)

    @property
    def errors(self) -> int:
        return self._faulty_streams + sum(screen.failed_reads for screen in self._screens)

    async def start(self) -> None:
        """Real screens are opened at all times, so their regular reads are spread evenly."""
        await asyncio.gather(*(screen.open() for screen in self._screens))
        for index, screen in enumerate(self._screens):
            screen.begin(age=REFRESH_SECONDS * index / len(self._screens))

    async def stop(self, hands: int) -> None:
        give_up_at = time.time() + PATIENCE_SECONDS
        while time.time() < give_up_at and any(_count(screen) < hands for screen in self._screens):
            await asyncio.sleep(0.25)
        has_ended = [screen.stream.has_ended for screen in self._screens]
        await asyncio.gather(*(screen.close() for screen in self._screens))
        cursors = {screen.stream.opened.result() for screen in self._screens}
        feeds = {cursor: await self._ids_after(cursor) for cursor in cursors}
        self._faulty_streams = sum(
            ended or _ids(screen) != feeds[screen.stream.opened.result()]
            for screen, ended in zip(self._screens, has_ended, strict=True)
        )

    def lags(self, answered: Iterable[Answered]) -> list[float]:
        """From each hand's answer until the last screen shows it; without end if one never does."""
        showings: dict[Block, list[float]] = {}
        for screen in self._screens:
            for block, at in screen.shown:
                showings.setdefault(block, []).append(at)
        screens, last = Counter[tuple[int, int]](), dict[tuple[int, int], float]()
        for block, times in showings.items():
            latest = max(times)
            for hand in _hands_in(block):
                screens[hand] += len(times)
                last[hand] = max(latest, last.get(hand, 0))
        hands = (((each.hand.team, each.hand.score), each.at) for each in answered)
        return [last[hand] - at if screens[hand] == len(self._screens) else math.inf for hand, at in hands]

    def lags_of_each(self, answered: Iterable[Answered]) -> list[float]:
        """From each hand's sending until each screen shows it."""
        sent = {(each.hand.team, each.hand.score): each.sent for each in answered}
        lags = []
        for screen in self._screens:
            shown = {hand: at for block, at in screen.shown for hand in _hands_in(block)}
            lags += [shown.get(hand, math.inf) - at for hand, at in sent.items()]
        return lags

    async def _ids_after(self, cursor: str) -> list[str]:
        line, ids, page = await Connection.to(self._port), [], {"cursor": cursor, "more": True}
        while page["more"]:
            page = await line.ask("GET", f"{self._tournament}/events?after={page['cursor']}")
            ids += [event["id"] for event in page["events"]]
        line.close()
        return ids


def _ids(screen: Screen) -> list[str]:
    return [event["id"] for block, _ in screen.shown for event in block.events]


def _count(screen: Screen) -> int:
    return sum(len(_hands_in(block)) for block, _ in screen.shown)


@cache
def _hands_in(block: Block) -> list[tuple[int, int]]:
    """Each is known by who sits north-south, and their score."""
    sides = (event["data"]["ns"] for event in block.events if event["type"] == "spadeboard.hand.recorded")
    return [(side["team"]["id"], side["score"]) for side in sides]
