"""A 3-hour event of five rounds. The third is played, with its break, and stands for each of them."""

import heapq
from collections import Counter
from datetime import timedelta
from functools import cache
from itertools import count
from random import Random

from benchmarks.aws.cloud import Cloud
from benchmarks.aws.play import SECONDS_A_HAND, STREAM_POLLS_A_SECOND, dealt
from benchmarks.aws.screens import Browser, Routine, organizer_page, scoreboard, table_page
from tests.support.hall import Hall

TABLES, SCOREBOARDS, ROUNDS = 32, 100, 5
SECONDS = 3 * 60 * 60
PLAYED = 3
# Every table plays, but to save time the polls of one table's page stand for those of this many.
TABLES_A_PAGE = 8
BREAK_SECONDS = 240


@cache
def usage() -> Counter[str]:
    hall, chance = Hall(), Random(64)
    organizer = hall.started(2 * TABLES, rules={"seconds": 1800, "target": 500})
    for round in range(1, PLAYED):
        for table in range(1, TABLES + 1):
            organizer.game(round, table).post("/hands", dealt(1, chance)).ok()
        organizer.post(f"/rounds/{round}/close", {"force": True}).ok()
        if round + 1 < PLAYED:
            organizer.post(f"/rounds/{round + 1}/start").ok()
    hall.settle()

    cloud, sample, path = Cloud(hall), Cloud(hall), organizer.path
    tokens = {card["table"]: card["token"] for card in organizer.get("/tables").ok()["tables"]}
    desk = Browser(cloud, path, organizer.token)
    screens = [
        organizer_page(desk),
        *(table_page(Browser(sample, path, tokens[table]), table) for table in list(tokens)[::TABLES_A_PAGE]),
        *(scoreboard(Browser(cloud, path)) for _ in range(SCOREBOARDS)),
    ]
    players = [_players(Browser(cloud, path, token), table, chance) for table, token in tokens.items()]
    starts = [(0.0, _director(desk)), (0.0, _stream(cloud))]
    _run(hall, [*starts, *((chance.uniform(0, 20), routine) for routine in (*screens, *players))])

    heard = [event for event in organizer.events("hand.recorded") if event["data"]["round"] == PLAYED]
    assert len(heard) == cloud.used["hands"] > 6 * TABLES
    cloud.used["bytes stored"] = sum(cloud.meter.sizes.values())
    return _times(ROUNDS, cloud.used + _times(TABLES_A_PAGE, sample.used))


def _times(factor: int, used: Counter[str]) -> Counter[str]:
    return Counter({what: factor * amount for what, amount in used.items()})


def _run(hall: Hall, routines: list[tuple[float, Routine]]) -> None:
    began = hall.now
    waiting = sorted((at, place, routine) for place, (at, routine) in enumerate(routines))
    while waiting[0][0] < SECONDS / ROUNDS:
        at, place, routine = heapq.heappop(waiting)
        hall.now = began + timedelta(milliseconds=round(1000 * at))
        if (pause := next(routine, None)) is not None:
            heapq.heappush(waiting, (at + pause, place, routine))


def _director(desk: Browser) -> Routine:
    round, token = f"{desk.path}/rounds/{PLAYED}", desk.token or ""
    desk.cloud.send("POST", f"{round}/start", token)
    yield SECONDS / ROUNDS - BREAK_SECONDS
    desk.cloud.send("POST", f"{round}/close", token, {"force": True, "break_seconds": BREAK_SECONDS})


def _stream(cloud: Cloud) -> Routine:
    while True:
        cloud.poll_stream()
        yield 1 / STREAM_POLLS_A_SECOND


def _players(tablet: Browser, table: int, chance: Random) -> Routine:
    """They have their bids checked and then record the hand, until the game ends or time is short."""
    cloud, game, token = tablet.cloud, f"{tablet.path}/rounds/{PLAYED}/games/{table}", tablet.token or ""
    left = 29 * 60.0
    for number in count(1):
        seconds, hand = SECONDS_A_HAND * chance.uniform(0.7, 1.3), dealt(number, chance)
        if (left := left - seconds) < 0:
            return
        yield seconds / 4
        cloud.send(
            "PUT", f"{game}/bids", token, hand | {side: {"bids": hand[side]["bids"]} for side in ("ns", "ew")}
        )
        yield seconds * 3 / 4
        cloud.used["hands"] += 1
        if cloud.send("POST", f"{game}/hands", token, hand)["status"] == "final":
            return
