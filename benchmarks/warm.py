"""A warm function: a hand beside its floor, and a hand and a poll at 2,048 teams beside 16."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from statistics import mean, median
from time import thread_time
from typing import Any
from uuid import uuid4

from benchmarks.row import Row
from benchmarks.warm_aws import TABLE, AwsInMemory
from benchmarks.warm_floor import floor
from functions.api.handler import handler
from functions.storage import keys
from functions.wiring import utc_now
from tests.support.aws import http_event
from tests.support.hall import ADMIN_KEY, Hall, hand

# Turns are short, so that a busy machine slows each side alike, but long enough to warm the CPU's caches.
TURNS, GAMES_A_TURN, POLLS_A_TURN = 20, 8, 30
HANDS = [
    hand(1, ([3, 3], [4, 3]), ([4, 2], [4, 2]), dealer="north"),
    hand(2, ([2, 3], [2, 3]), ([4, 3], [5, 3])),
    hand(3, ([4, 4], [3, 4]), ([2, 2], [3, 3])),
    hand(4, ([3, 4], [4, 4]), ([3, 3], [2, 3])),
    hand(5, ([2, 2], [2, 2]), ([5, 3], [5, 4])),
    hand(6, ([1, 3], [2, 3]), ([4, 5], [4, 4])),
]
SCORES = (61 + 50 - 80 + 71 + 40 + 41, 60 + 71 + 42 - 60 + 81 - 90)
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_DEFAULT_REGION": "us-east-1",
    "TABLE_NAME": TABLE,
    "ADMIN_KEY_ARN": ADMIN_KEY,
    "SIGNING_KEY_ARN": "the-signing-key",
    "TIMER_QUEUE_URL": "timers",
    "DELIVERY_QUEUE_URL": "deliveries",
    "EVENT_BUS_NAME": "events",
}

Json = dict[str, Any]


class Stopwatch:
    """Times one kind of request, and checks its status and its calls to the store."""

    def __init__(self, aws: AwsInMemory, function: Callable[[Json, Any], Json], status: int) -> None:
        self._aws, self._function, self._status = aws, function, status
        self._with_boto3: dict[int, list[float]] = defaultdict(list)
        self._without: dict[int, list[float]] = defaultdict(list)

    def time(self, request: Json, number: int) -> Json:
        aws = self._aws
        aws.calls.clear()
        aws.own_seconds = aws.boto3_seconds = 0
        start = thread_time()
        reply = self._function(request, None)
        seconds = thread_time() - start
        self._with_boto3[number].append(seconds - aws.own_seconds)
        self._without[number].append(seconds - aws.boto3_seconds)
        did = reply["statusCode"], aws.calls["BatchGetItem"], aws.calls["PutItem"]
        if did != (self._status, 1, int(self._status == 201)):
            raise RuntimeError(f"Not the work that was to be timed: {aws.calls} and {reply}")
        return reply

    def ms(self, *, boto3: bool = True) -> float:
        """The mean, over the hands of a game, of each one's median."""
        return 1000 * mean(map(median, (self._with_boto3 if boto3 else self._without).values()))


class Event:
    """A tournament in its first round, whose board has a hand from every table."""

    def __init__(self, aws: AwsInMemory, teams: int) -> None:
        hall = Hall()
        hall.now = utc_now()
        organizer = hall.started(teams)
        self.tokens = [table["token"] for table in organizer.get("/tables").ok()["tables"]]
        for table in range(1, teams // 2 + 1):
            organizer.game(1, table).post("/hands", HANDS[table % len(HANDS)] | {"number": 1}).ok()
        hall.settle()
        # The games stay behind, so that each can be played from its first hand.
        aws.load(hall.store.query(keys.partition(organizer.id)))
        self.url, self.tables = f"https://spades.test{organizer.path}", teams // 2
        self.etag = handler(self.poll(""), None)["headers"]["ETag"]
        hall.close()

    def play(self, game: int, stopwatch: Stopwatch) -> Json:
        """The answer to its last hand."""
        replies = [stopwatch.time(self.hand(game, posted), posted["number"]) for posted in HANDS]
        return json.loads(replies[-1]["body"])

    def hand(self, game: int, posted: Json) -> Json:
        table = game % self.tables + 1
        headers = {
            "Authorization": f"Bearer {self.tokens[table - 1]}",
            "Content-Type": "application/json",
            "Idempotency-Key": str(uuid4()),
        }
        url = f"{self.url}/rounds/1/games/{table}/hands"
        return http_event("POST", url, headers, json.dumps(posted).encode())

    def poll(self, etag: str) -> Json:
        return http_event("GET", f"{self.url}/standings", {"If-None-Match": etag})


def measure() -> Iterator[Row]:
    # The handler takes over its process's environment, logging and clients, as it does in Lambda.
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield from process.submit(_quietly).result()


def _quietly() -> list[Row]:
    os.environ.update(ENVIRONMENT)
    with open(os.devnull, "w") as logs, redirect_stdout(logs):
        return _rows(AwsInMemory())


def _rows(aws: AwsInMemory) -> list[Row]:
    small, large = Event(aws, 16), Event(aws, 2048)
    before_play = dict(aws.items)
    bare = Stopwatch(aws, floor(TABLE), 201)
    hands = {event: Stopwatch(aws, handler, 201) for event in (small, large)}
    polls = {event: Stopwatch(aws, handler, 304) for event in (small, large)}
    for turn in range(TURNS):
        aws.items = dict(before_play)
        games = range(turn * GAMES_A_TURN, (turn + 1) * GAMES_A_TURN)
        for game in games:
            small.play(game, bare)
        for event in (small, large):
            for game in games:
                _check_scores(event.play(game, hands[event]))
            for _ in range(POLLS_A_TURN):
                polls[event].time(event.poll(event.etag), 0)
    ours, floors = hands[small].ms(boto3=False), bare.ms(boto3=False)
    return [
        Row.at_most(2, "A warm hand, beside a one-route function", hands[small].ms(), bare.ms(), "ms"),
        Row.at_most(2, "The same, with the SDK's work left out of both", ours, floors, "ms"),
        Row.at_most(1.2, "A hand at 2,048 teams, beside 16", hands[large].ms(), hands[small].ms(), "ms"),
        Row.at_most(
            1.2,
            "Standings answered 304 at 2,048 teams, beside 16",
            polls[large].ms(),
            polls[small].ms(),
            "ms",
        ),
    ]


def _check_scores(game: Json) -> None:
    if (game["ns"]["score"], game["ew"]["score"]) != SCORES:
        raise RuntimeError(f"The hands should come to {SCORES}: {game}")
