"""Small tournaments on the same server, whose rounds run out during the rush."""

import asyncio
import math
import time
from dataclasses import dataclass
from datetime import datetime

from benchmarks.load.connection import Connection
from benchmarks.load.tables import TARGET
from tests.support.server import ADMIN_KEY

POLL_SECONDS = 0.1
GIVE_UP_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Buzzer:
    due: float
    heard: float


async def tournament_of(line: Connection, teams: int, seconds: int) -> str:
    """Gives its path, once it is drawn."""
    settings = {"name": "Open", "rules": {"seconds": seconds, "target": TARGET}}
    path = f"/v1/tournaments/{(await line.ask('POST', '/v1/tournaments', ADMIN_KEY, settings))['id']}"
    entered = [{"name": f"Team {number}"} for number in range(1, teams + 1)]
    await line.ask("POST", f"{path}/teams", ADMIN_KEY, {"teams": entered})
    await line.ask("POST", f"{path}/draw", ADMIN_KEY, {"seed": "rush"})
    return path


async def await_buzzer(line: Connection, tournament: str, round: int, delay: float) -> Buzzer:
    """Starts the round, and follows the feed from shortly before its deadline."""
    await asyncio.sleep(delay)
    started = await line.ask("POST", f"{tournament}/rounds/{round}/start", ADMIN_KEY)
    due, cursor = datetime.fromisoformat(started["ends_at"]).timestamp(), ""
    await asyncio.sleep(due - time.time() - 2.5 * POLL_SECONDS)
    while time.time() < due + GIVE_UP_SECONDS:
        page = await line.ask("GET", f"{tournament}/events?after={cursor}")
        expired = (event for event in page["events"] if event["type"] == "spadeboard.round.expired")
        if any(event["data"]["round"] == round for event in expired):
            return Buzzer(due, time.time())
        cursor = page["cursor"]
        await asyncio.sleep(POLL_SECONDS)
    return Buzzer(due, math.inf)
