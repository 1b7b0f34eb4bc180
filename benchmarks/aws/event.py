"""A 3-hour event of five rounds. The third is played, with its break, and stands for each of them."""

import heapq
import json
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from itertools import count
from random import Random
from typing import Any

from benchmarks.aws.cloud import Cloud
from benchmarks.aws.play import SECONDS_A_HAND, STREAM_POLLS_A_SECOND, dealt
from benchmarks.aws.screens import run_screens
from tests.support.hall import Hall, Organizer

TABLES, SCOREBOARDS, ROUNDS = 32, 100, 5
SECONDS = 3 * 60 * 60
PLAYED = 3
ROUND_SECONDS, BREAK_SECONDS = 1800, 240
# Every screen loads its page in this time after the round's start.
OPENING_SECONDS = 20

# Each yields the seconds until it has more to do.
Routine = Iterator[float]


def usage(*, team_pages: bool = False) -> Counter[str]:
    return Counter(
        {what: ROUNDS * amount for what, amount in played_round(team_pages=team_pages).used.items()}
    )


@cache
def played_round(*, team_pages: bool) -> Cloud:
    hall, chance = Hall(), Random(64)
    organizer = hall.started(2 * TABLES, rules={"seconds": ROUND_SECONDS, "target": 500})
    for round in range(1, PLAYED):
        for table in range(1, TABLES + 1):
            organizer.game(round, table).post("/hands", dealt(1, chance)).ok()
        organizer.post(f"/rounds/{round}/close", {"force": True}).ok()
        if round + 1 < PLAYED:
            organizer.post(f"/rounds/{round + 1}/start").ok()
    hall.settle()

    screens = _screens(organizer, chance) + (_team_pages(organizer) if team_pages else [])
    cloud = Cloud(hall)
    plan = {
        "tournament": organizer.id,
        "began": 1000 * hall.now.timestamp(),
        "seconds": SECONDS / ROUNDS,
        "screens": [each | {"opens": chance.uniform(0, OPENING_SECONDS)} for each in screens],
    }
    run_screens(cloud, plan, Timeline(hall, _director(cloud, organizer), _stream(cloud)).advance_to)

    heard = [event for event in organizer.events("hand.recorded") if event["data"]["round"] == PLAYED]
    assert len(heard) == cloud.used["hands"] > 6 * TABLES
    cloud.used["bytes stored"] = sum(cloud.meter.sizes.values())
    return cloud


class Timeline:
    """Moves the hall's clock, and runs the routines that fall due on the way."""

    def __init__(self, hall: Hall, *routines: Routine) -> None:
        self._hall, self._began = hall, hall.now
        self._waiting = [(0.0, place, routine) for place, routine in enumerate(routines)]

    def advance_to(self, seconds: float) -> None:
        while self._waiting[0][0] <= seconds:
            at, place, routine = heapq.heappop(self._waiting)
            self._set_clock(at)
            if (pause := next(routine, None)) is not None:
                heapq.heappush(self._waiting, (at + pause, place, routine))
        self._set_clock(seconds)

    def _set_clock(self, seconds: float) -> None:
        self._hall.now = self._began + timedelta(milliseconds=round(1000 * seconds))


def _screens(organizer: Organizer, chance: Random) -> list[dict[str, Any]]:
    tables = [
        {
            "page": "table",
            "card": {"tournament": organizer.id, "table": card["table"], "token": card["token"]},
            "hands": list(_hands(chance)),
        }
        for card in organizer.get("/tables").ok()["tables"]
    ]
    return [{"page": "organizer", "token": organizer.token}, *tables, *[{"page": "scoreboard"}] * SCOREBOARDS]


def _team_pages(organizer: Organizer) -> list[dict[str, Any]]:
    signups = organizer.get("/signups").ok()["signups"]
    return [{"page": "team", "id": each["id"], "token": each["token"]} for each in signups]


def _hands(chance: Random) -> Iterator[dict[str, Any]]:
    """A table plays these until its game ends or time is short."""
    left = ROUND_SECONDS - 60.0
    for number in count(1):
        seconds = SECONDS_A_HAND * chance.uniform(0.7, 1.3)
        if (left := left - seconds) < 0:
            return
        yield dealt(number, chance) | {"seconds": seconds}


def _director(cloud: Cloud, organizer: Organizer) -> Routine:
    def post(action: str, body: object) -> None:
        headers = {"authorization": f"Bearer {organizer.token}", "idempotency-key": action}
        reply = cloud.send(
            "POST", f"{organizer.path}/rounds/{PLAYED}/{action}", headers, json.dumps(body).encode()
        )
        assert reply.status == 200, reply.body

    post("start", {})
    yield SECONDS / ROUNDS - BREAK_SECONDS
    post("close", {"force": True, "break_seconds": BREAK_SECONDS})


def _stream(cloud: Cloud) -> Routine:
    while True:
        cloud.poll_stream()
        yield 1 / STREAM_POLLS_A_SECOND
