"""Random days of games called to tables, through the API and with faults, against an independent model.

`CALLED_DAYS=50 pytest tests/stateful/test_random_called_days.py` plays so many days of each format,
and a tenth as many on DynamoDB.
"""

import os
from itertools import product
from math import ceil
from random import Random
from unittest.mock import patch

import pytest

from functions.services import ids
from infra.failures import Conflict, Unavailable
from tests.stateful.calling import checks, desk, tables
from tests.stateful.calling.day import TURN_SECONDS, CalledDay
from tests.support.unreliable import FAULTS, on_dynamodb, on_sqlite

DAYS = int(os.environ.get("CALLED_DAYS", "1"))
STEPS = 120
WEIGHTS = tables.WEIGHTS | desk.WEIGHTS
OUTCOMES = tables.OUTCOMES | desk.OUTCOMES | FAULTS
REMEDIES = (desk.resume, desk.open_a_table, desk.come_back, tables.release, tables.settle_a_level_game)
SINGLE, DOUBLE = {"draw": "single_elimination"}, {"draw": "double_elimination"}
OPEN_PLAY = {"draw": "open_play", "seconds": 3000}
# The fewest teams, and the stages.
FORMATS = {
    "random": (6, [{"draw": "random", "rounds": 3}]),
    "round robin": (4, [{"draw": "round_robin"}]),
    "swiss": (6, [{"draw": "swiss", "rounds": 3}]),
    "manual": (5, [{"draw": "manual", "rounds": 3}]),
    "pools": (6, [{"draw": "round_robin", "pools": 2}, SINGLE | {"per_pool": 2}]),
    "single elimination": (3, [SINGLE]),
    "consolation": (7, [SINGLE | {"third_place": True, "consolation": True}]),
    "matches": (4, [SINGLE | {"best_of": 3}]),
    "totals": (3, [DOUBLE | {"match_by": "total", "final": {"best_of": 3}}]),
    "double elimination": (5, [DOUBLE]),
    "buy-backs": (5, [DOUBLE | {"buy_back": True, "buy_back_seconds": 300}]),
    "open play": (5, [OPEN_PLAY, SINGLE | {"teams": 2}]),
    "limited losses": (5, [OPEN_PLAY | {"max_losses": 2, "pair": "any"}]),
}


def something_happens(day, dice, but=None):
    outcome = None
    while not (outcome or day.is_over):
        [action] = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
        outcome = action is not but and action(day, dice)
    day.look()
    return outcome


def time_passes(day, dice):
    """Timers may be on time, late or not yet heard from, and a request may cut in on one."""

    def cut_in():
        print(f"{day.now:6} cutting in")
        day.look()
        something_happens(day, dice, but=desk.move_to_another_server)

    hall, seconds = day.hall, dice.choices([0, 20, TURN_SECONDS, 300, 1000], [10, 6, 8, 1, 0.3])[0]
    hall.interruption = cut_in if dice.random() < 0.3 else None
    dice.choices([hall.pass_time, hall.wait], [4, 1])[0](seconds)
    hall.interruption = None
    if not hall.fault_rate or dice.random() < 0.25:
        day.recover()
    else:
        day.look()


def play_to_the_end(day, dice):
    """With nothing in the way, it takes only hands and time."""
    model = day.model
    for _ in range(200):
        day.recover()
        if day.is_over:
            return
        for action in (*REMEDIES, desk.start):
            if action(day, dice):
                day.look()
        for _ in model.playing:
            tables.play_a_hand(day, dice)
            day.look()
        day.hall.pass_time(300)
    raise AssertionError(f"The day does not end: {day.queue}")


def play_a_day(place, format, seed, least_fault_rate=0):
    dice = Random(f"{format} {seed}")
    fewest, stages = FORMATS[format]
    with place(dice) as hall, patch.object(ids, "choice", dice.choice):
        stages = [stage | {"tables": dice.randint(2, 3)} for stage in stages]
        day = CalledDay(hall, fewest + dice.randint(0, 2), stages)
        print(f"Day {seed} of {format}: {len(day.model.teams)} teams, {stages}")
        hall.fault_rate, reached = max(dice.choice([0, 0.1, 0.2]), least_fault_rate), set()
        for _ in range(STEPS):
            if not day.is_over:
                reached.add(something_happens(day, dice))
                time_passes(day, dice)
        hall.fault_rate = 0
        play_to_the_end(day, dice)
        day.repair()
        checks.the_day_adds_up(day)
        return reached | hall.struck.keys()


@pytest.fixture(autouse=True)
def no_failure_is_only_logged(caplog):
    yield
    errors = [each.exc_info for each in caplog.get_records("call") if each.exc_info]
    assert [error for kind, error, _ in errors if kind not in (Conflict, Unavailable)] == []


def test_every_day_ends_with_no_table_shared_or_left_idle():
    reached = set()
    for seed, format in product(range(DAYS), FORMATS):
        reached |= play_a_day(on_sqlite, format, seed)
    # Any change to the order of calls changes every day, so a short run may miss what is rare.
    assert len(OUTCOMES - reached) <= (0 if DAYS >= 10 else len(OUTCOMES) // 5), OUTCOMES - reached


@pytest.mark.parametrize("format", FORMATS if DAYS > 1 else ["single elimination"])
def test_so_does_a_day_on_dynamodb(format):
    for seed in range(ceil(DAYS / 10)):
        assert play_a_day(on_dynamodb, format, seed, least_fault_rate=0.2) & FAULTS
