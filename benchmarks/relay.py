"""What the relay spends on each hand, at 2,048 teams beside 200, in the middle of a round."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from random import Random
from time import process_time

from benchmarks.aws.meter import Meter
from benchmarks.aws.play import SECONDS_A_HAND, STREAM_POLLS_A_SECOND, dealt
from benchmarks.row import Row
from functions.storage import keys
from functions.workers.relay import Relay
from tests.support.hall import Hall

TURNS = 8
HANDS_A_TURN = 25


class Room:
    """A round in which every table has played a hand, at a time of its own."""

    def __init__(self, teams: int) -> None:
        self._hall, self._chance = Hall(), Random(teams)
        self._organizer = self._hall.started(teams)
        self._tables = range(1, teams // 2 + 1)
        self._played = Counter[int]()
        for table in self._chance.sample(self._tables, len(self._tables)):
            self._hall.wait(SECONDS_A_HAND / len(self._tables))
            self._play(table)
        self._hall.settle()
        self._meter = Meter(self._hall.store)
        self._relay = Relay(self._hall.another_function(self._meter))
        # A warm function has read the roster already.
        self._relay.follow([keys.root(self._organizer.id)])
        self._meter.used.clear()
        self._seconds, self._hands, self._batches = 0.0, 0, 0

    def take_turn(self, *, one_a_batch: bool) -> None:
        """Hands end at random, and those between two polls of the stream make a batch."""
        at, polls = 0.0, {}
        for table in self._chance.sample(self._tables, HANDS_A_TURN):
            at += self._chance.expovariate(len(self._tables) / SECONDS_A_HAND)
            polls[table] = table if one_a_batch else int(at * STREAM_POLLS_A_SECOND)
        for _, batch in groupby(polls, polls.get):
            self._relay_hands(list(batch))

    def each_hand(self) -> tuple[float, float, float]:
        """Milliseconds, write units, and hands in a batch."""
        self._check()
        units = self._meter.used["write units"]
        return 1000 * self._seconds / self._hands, units / self._hands, self._hands / self._batches

    def _relay_hands(self, tables: list[int]) -> None:
        self._hall.wait(len(tables) * SECONDS_A_HAND / len(self._tables))
        for table in tables:
            self._play(table)
        changed = [keys.game(self._organizer.id, keys.GameId(1, table)) for table in tables]
        began = process_time()
        assert not self._relay.follow(changed)
        self._seconds += process_time() - began
        self._hands += len(tables)
        self._batches += 1

    def _play(self, table: int) -> None:
        self._played[table] += 1
        self._organizer.game(1, table).post("/hands", dealt(self._played[table], self._chance)).ok()

    def _check(self) -> None:
        published = sum(event["type"] == "spadeboard.hand.recorded" for event in self._hall.bus.events)
        assert published == self._played.total()
        public = self._organizer.using(None)
        assert public.get("/rounds/1")["games"] == self._organizer.get("/rounds/1")["games"]


def measure() -> Iterator[Row]:
    for one_a_batch in (False, True):
        rooms = Room(2048), Room(200)
        for _ in range(TURNS):
            for room in rooms:
                room.take_turn(one_a_batch=one_a_batch)
        (time, units, batch), (small_time, small_units, small_batch) = (room.each_hand() for room in rooms)
        load = (
            "at worst, one hand a batch"
            if one_a_batch
            else f"in play, {batch:.1f} and {small_batch:.1f} hands a batch"
        )
        yield Row.at_most(2, f"Relay time a hand, 2,048 teams beside 200 ({load})", time, small_time, "ms")
        yield Row.at_most(2, f"Relay write units a hand, the same ({load})", units, small_units, "units")
