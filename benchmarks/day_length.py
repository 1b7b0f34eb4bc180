"""How long a day takes when games are called to tables, beside playing the same games round by round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from heapq import heapreplace
from itertools import groupby
from random import Random
from statistics import mean
from typing import Any

from benchmarks.row import Row
from tests.support.hall import START, Hall

SEEDS = 20
SHORTEST, LONGEST = 15 * 60, 45 * 60
# What is played, by how many teams, how it is drawn, on how many tables, and the target.
DAYS = (
    ("A double elimination of 64 teams on 16 tables", 64, "double_elimination", 16, 0.85),
    ("Five rounds for 18 teams on 6 tables", 18, "random", 6, 0.80),
)


@dataclass(frozen=True, order=True)
class Game:
    round: int
    number: int
    teams: tuple[int, int]
    seconds: int
    ns_wins: bool


def measure(seeds: int = SEEDS) -> Iterator[Row]:
    for what, teams, draw, tables, target in DAYS:
        days = [played(teams, draw, tables, seed) for seed in range(seeds)]
        ours = mean(seconds for seconds, _ in days) / 60
        in_rounds = mean(round_by_round(games, tables) for _, games in days) / 60
        bound = mean(lower_bound(games, tables, in_order=draw != "random") for _, games in days) / 60
        yield Row.at_most(target, f"{what}, beside round by round", ours, in_rounds, "minutes")
        times = f"{ours / bound:.2f}\N{MULTIPLICATION SIGN} ({ours:.4g} against {bound:.4g} minutes)"
        yield Row(f"{what}, beside the lower bound", times)


def played(teams: int, draw: str, tables: int, seed: int) -> tuple[float, list[Game]]:
    """The length of the day in seconds, and its games. The service never learns a game's length ahead."""
    hall = Hall()
    stage = {"draw": draw, "tables": tables, "seat_seconds": 0, "turn_seconds": 0}
    organizer = hall.tournament(teams, rules={"seconds": None}, stages=[stage])
    organizer.post("/draw", {"seed": str(seed)}).ok()
    organizer.post("/rounds/1/start").ok()
    ends: dict[Game, timedelta] = {}
    while playing := [_game(entry, seed) for entry in organizer.get("/queue").ok()["playing"]]:
        for game in playing:
            ends.setdefault(game, hall.now - START + timedelta(seconds=game.seconds))
        game = min(playing, key=ends.__getitem__)
        hall.now = START + ends[game]
        ns, ew = (350, 200) if game.ns_wins else (200, 350)
        ruling = {"kind": "result", "ns": ns, "ew": ew, "reason": "From paper"}
        organizer.game(game.round, game.number).post("/rulings", ruling).ok()
        hall.settle()
    assert organizer.get()["status"] == "finished"
    hall.close()
    return (hall.now - START).total_seconds(), sorted(ends)


def _game(entry: dict[str, Any], seed: int) -> Game:
    chance = Random(f"{seed}/{entry['round']}/{entry['table']}")
    teams = entry["ns"]["team"]["id"], entry["ew"]["team"]["id"]
    return Game(
        entry["round"], entry["table"], teams, chance.randint(SHORTEST, LONGEST), chance.random() < 0.5
    )


def round_by_round(games: Sequence[Game], tables: int) -> int:
    """Within a round, the next game takes the first free table. The next round waits for the last game."""
    day = 0
    for _, round in groupby(games, lambda game: game.round):
        free_at = [day] * tables
        for game in round:
            heapreplace(free_at, free_at[0] + game.seconds)
        day = max(free_at)
    return day


def lower_bound(games: Sequence[Game], tables: int, *, in_order: bool) -> float:
    """The critical path, or all play shared among the tables. `in_order` if a game needs earlier results."""
    done_at = Counter[int]()
    for game in games:
        ready = max(done_at[team] for team in game.teams)
        for team in game.teams:
            done_at[team] = (ready if in_order else done_at[team]) + game.seconds
    return max(*done_at.values(), sum(game.seconds for game in games) / tables)
