"""What it costs to call a game to a free table, and how long the table waits, at 2,048 teams beside 64."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.aws.meter import Meter
from benchmarks.row import Row
from functions.api.app import Api
from tests.support.hall import Client, Hall, hand
from tests.support.server import ADMIN_KEY, serving

LARGE, SMALL, TEAMS_A_TABLE = 2_048, 64, 4
CALLS = 16
# How many times every table has ended a game, at each moment that is measured.
MOMENTS = {"early": 0, "midway": 3}
TARGET_SECONDS = 2
STAGES: dict[str, dict[str, Any]] = {
    "five random rounds": {"draw": "random"},
    "a double elimination": {"draw": "double_elimination"},
    "open play": {"draw": "open_play", "seconds": 7_200},
}
# The target is so low that this hand ends a game.
LAST_HAND = hand(1, (7, 7), (6, 6))


def settings(stage: dict[str, Any], teams: int) -> dict[str, Any]:
    called = {"tables": teams // TEAMS_A_TABLE, "seat_seconds": 0, "turn_seconds": 0}
    return {"rules": {"target": 70, "seconds": None}, "stages": [stage | called]}


class Room:
    """A stage with a game at every table, and as many teams waiting."""

    def __init__(self, stage: dict[str, Any], teams: int) -> None:
        self._hall = Hall()
        self._organizer = self._hall.started(teams, **settings(stage, teams))
        self._hall.settle()
        self._tokens = {card["table"]: card["token"] for card in self._organizer.get("/tables")["tables"]}
        self._meter = Meter(self._hall.store)
        function = self._hall.another_function(self._meter)
        self._api, self._worker = Api(function), self._hall.stream_worker_for(function)
        self._random, self._played = Random(0), 0
        self.milliseconds: list[float] = []
        self.write_units: list[int] = []
        self.of_a_hand: list[tuple[int, int]] = []

    def play_on(self, games_a_table: int) -> None:
        """Until every table has had that many games. They end in no order, over eight minutes."""
        for _ in range(self._played, games_a_table):
            tables = self._random.sample(list(self._tokens), len(self._tokens))
            for minute in range(8):
                self._hall.wait(60)
                for table in tables[minute::8]:
                    self._end(self._game_at(table), table)
                self._worker.run_until_idle()
        self._played = games_a_table
        self.milliseconds, self.write_units, self.of_a_hand = [], [], []

    def some_tables(self) -> list[int]:
        return self._random.sample(list(self._tokens), CALLS)

    def end_the_game_at(self, table: int) -> None:
        self._hall.wait(1)
        game = self._game_at(table)
        self._meter.used.clear()
        self._end(game, table)
        self.of_a_hand.append((self._meter.used["reads"], self._meter.used["writes"]))
        self._meter.used.clear()
        began = time.process_time()
        self._worker.run_until_idle()
        self.milliseconds.append(1000 * (time.process_time() - began))
        self.write_units.append(self._meter.used["write units"])
        assert self._game_at(table) != game, "The next game was called."

    def _end(self, game: str, table: int) -> None:
        Client(self._api, self._organizer.path + game, self._tokens[table]).post("/hands", LAST_HAND).ok()

    def _game_at(self, table: int) -> str:
        return _path(self._organizer.get(f"/tables/{table}").ok()["game"])


def measure(large: int = LARGE) -> Iterator[Row]:
    for name, stage in STAGES.items():
        ours, small = Room(stage, large), Room(stage, SMALL)
        for moment, games_a_table in MOMENTS.items():
            for room in (ours, small):
                room.play_on(games_a_table)
            yield from _costs(ours, small, f"{moment} in {name}, {large:,} teams beside {SMALL}")
        # The first hand finds the function's caches empty.
        reads, writes = map(max, zip(*ours.of_a_hand[1:], strict=True))
        yield Row(
            f"Reads and writes of a hand in {name}, at most",
            f"{reads} and {writes}",
            "1 and 1",
            (reads, writes) == (1, 1),
        )
        slowest = max(_waits_on_a_server(stage, large))
        yield Row(
            f"Longest wait of a free table in {name}, {large:,} teams on `spadeboard serve`",
            f"{slowest:.2f} s",
            f"at most {TARGET_SECONDS} s",
            slowest <= TARGET_SECONDS,
        )


def _costs(ours: Room, small: Room, case: str) -> Iterator[Row]:
    for our_table, small_table in zip(ours.some_tables(), small.some_tables(), strict=True):
        ours.end_the_game_at(our_table)
        small.end_the_game_at(small_table)
    yield Row.at_most(2, f"Time a call {case}", median(ours.milliseconds), median(small.milliseconds), "ms")
    yield Row.at_most(
        2, f"Write units a call {case}", median(ours.write_units), median(small.write_units), "units"
    )


def _waits_on_a_server(stage: dict[str, Any], teams: int) -> Iterator[float]:
    """From sending a game's last hand until its table shows the next game."""
    with TemporaryDirectory(prefix="spadeboard-calls-") as folder, serving(Path(folder)) as server:

        def ask(method: str, path: str, body: object = None) -> Any:
            headers = {"Authorization": f"Bearer {ADMIN_KEY}"}
            return server.http.request(method, path, json=body, headers=headers).raise_for_status().json()

        made = ask("POST", "/v1/tournaments", {"name": "Open", **settings(stage, teams)})
        tournament = f"/v1/tournaments/{made['id']}"
        ask("POST", f"{tournament}/teams", {"teams": [{"name": f"Team {n}"} for n in range(teams)]})
        ask("POST", f"{tournament}/rounds/1/start")
        cards = ask("GET", f"{tournament}/tables")["tables"]
        for card in cards[:CALLS]:
            table, token = (
                f"{tournament}/tables/{card['table']}",
                {"Authorization": f"Bearer {card['token']}"},
            )
            game = _path(ask("GET", table)["game"])
            sent = time.perf_counter()
            server.http.post(f"{tournament}{game}/hands", json=LAST_HAND, headers=token).raise_for_status()
            while _path(ask("GET", table)["game"]) == game and time.perf_counter() < sent + 60:
                time.sleep(0.02)
            yield time.perf_counter() - sent


def _path(game: dict[str, Any]) -> str:
    return f"/rounds/{game['round']}/games/{game['table']}"
