"""Five rounds of 2,048 teams, each played as fast as the server answers."""

import asyncio
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks.load.buzzers import Buzzer, await_buzzer, tournament_of
from benchmarks.load.connection import Connection
from benchmarks.load.floors import commit_rate, health_rate
from benchmarks.load.followers import Followers
from benchmarks.load.scoreboards import Scoreboards
from benchmarks.load.tables import Answered, play, start_round
from tests.support.server import ADMIN_KEY

ROUNDS, TABLES, SCOREBOARDS, SMALL_TOURNAMENTS = 5, 1024, 500, 40
# The small tournaments' rounds last this long, and start evenly over as long before the rush.
SMALL_ROUND_SECONDS = 1

Crowd = type[Scoreboards] | type[Followers]


@dataclass
class Evening:
    port: int
    folder: Path
    crowd: Crowd
    answered: list[Answered] = field(default_factory=list)
    reads: int = 0
    errors: int = 0
    lags: list[float] = field(default_factory=list)
    buzzers: list[Buzzer] = field(default_factory=list)
    hand_rates: list[float] = field(default_factory=list)
    health_rates: list[float] = field(default_factory=list)
    commit_rates: list[float] = field(default_factory=list)

    async def run(self) -> str:
        """Gives the large tournament's path."""
        desk = await Connection.to(self.port)
        large = await tournament_of(desk, 2 * TABLES, seconds=1200)
        small = [await tournament_of(desk, 6, SMALL_ROUND_SECONDS) for _ in range(SMALL_TOURNAMENTS)]
        for round in range(1, ROUNDS + 1):
            await self._round(desk, round, large, small)
            # The server hangs up on a line that a slow round has left idle.
            desk.close()
            desk = await Connection.to(self.port)
            for tournament in (large, *small):
                await desk.ask("POST", f"{tournament}/rounds/{round}/close", ADMIN_KEY, {"force": True})
        await desk.ask("GET", f"{large}/standings")
        desk.close()
        return large

    async def _round(self, desk: Connection, round: int, large: str, small: list[str]) -> None:
        hands = await start_round(desk, large, round, Random(round))
        tablets, timers = [await Connection.many_to(self.port, n) for n in (TABLES, len(small))]
        self.commit_rates.append(commit_rate(self.folder / "floor.db"))
        self.health_rates.append(max([await health_rate(tablets) for _ in range(2)]))

        scoreboards = self.crowd(self.port, large, round, SCOREBOARDS)
        await scoreboards.start()
        delays = (SMALL_ROUND_SECONDS * (index + 1) / len(small) for index in range(len(small)))
        buzzing = asyncio.gather(*map(await_buzzer, timers, small, [round] * len(small), delays))
        await asyncio.sleep(SMALL_ROUND_SECONDS)
        began = time.time()
        answered = [each for game in await asyncio.gather(*map(play, tablets, hands)) for each in game]
        ended = time.time()
        await scoreboards.stop(len(answered))

        self.answered += answered
        self.hand_rates.append(len(answered) / (ended - began))
        self.lags += scoreboards.lags(answered)
        self.buzzers += [buzzer for buzzer in await buzzing if began <= buzzer.due <= ended]
        self.reads += scoreboards.reads
        self.errors += scoreboards.errors + sum(each.status != 201 for each in answered)
        for line in (*tablets, *timers):
            line.close()
