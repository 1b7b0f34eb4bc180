"""The draws for people who enter alone: their opponents beside chance's, and their time beside Swiss."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from time import process_time

from benchmarks.draws import REPEATS, after_five_swiss_rounds, field_of, timed_swiss
from benchmarks.row import Row
from core.draw.field import Field
from core.draw.individual.progressive import draw_progressive
from core.draw.individual.rotating import draw_rotating, mend_rotating
from core.result import EndedBy, Outcome, Result, Results
from core.seats import Side

SEEDS, RANDOM_SCHEDULES, LARGEST = 20, 1_000, 2_048
# North, south, east and west.
Game = Sequence[int]


def measure() -> Iterator[Row]:
    for people, rounds in ((22, 6), (30, 8), (10, 5), (14, 10)):
        yield beside_chance(people, rounds)
    field, standing = after_five_swiss_rounds(LARGEST, "points")
    for what, rounds, draw in _large_draws():
        times = ((_timed(draw) / rounds, timed_swiss(field, standing).seconds) for _ in range(REPEATS))
        ours, swiss = (1_000 * min(each) for each in zip(*times, strict=True))
        yield Row.at_most(10, f"{what} for 2,048 people, beside Swiss for 2,048 teams", ours, swiss, "ms")


def beside_chance(people: int, rounds: int) -> Row:
    """The worst of our draws against the best random schedule, which is free to repeat partners."""
    draws = (draw_rotating(field_of(people), rounds, str(seed)) for seed in range(SEEDS))
    ours = max(
        _repeated_opponents([match.entrants for pairing in drawn for match in pairing.matches])
        for drawn in draws
    )
    luck = Random(people)
    chance = min(_repeated_opponents(_at_random(people, rounds, luck)) for _ in range(RANDOM_SCHEDULES))
    what = f"Repeated opponents for {people} people over {rounds} rounds, beside 1,000 random schedules"
    return Row(what, f"{ours} against {chance}", "fewer than the best", ours < chance)


def _at_random(people: int, rounds: int, luck: Random) -> list[Game]:
    orders = (luck.sample(range(people), people) for _ in range(rounds))
    return [order[first : first + 4] for order in orders for first in range(0, people - 3, 4)]


def _repeated_opponents(games: list[Game]) -> int:
    met = Counter(frozenset(two) for game in games for two in product(game[:2], game[2:]))
    return met.total() - len(met)


def _large_draws() -> Iterator[tuple[str, int, Callable[[], object]]]:
    """Each has a new field, since one remembers what it has worked out."""
    entrants = field_of(LARGEST).entrants
    drawn = draw_rotating(Field(entrants), 10, "bench")
    played, luck = drawn[:5], Random(LARGEST)
    games = map(Result.unplayed, played[-1].matches)
    results = Results(
        tuple(replace(game, outcome=Outcome(EndedBy.TARGET, luck.choice(list(Side)))) for game in games)
    )
    yield "A single rotating round", 1, lambda: draw_rotating(Field(entrants), 1, "bench")
    yield "Each of five rotating rounds", 5, lambda: draw_rotating(Field(entrants), 5, "bench")
    yield (
        "Each of five mended rounds",
        5,
        lambda: mend_rotating(Field(entrants[1:], played), drawn[5:], "b"),
    )
    yield (
        "Progressive round 6",
        1,
        lambda: draw_progressive(Field(entrants, played), played[-1], results, "b"),
    )


def _timed(draw: Callable[[], object]) -> float:
    start = process_time()
    draw()
    return process_time() - start
