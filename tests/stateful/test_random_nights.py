"""Random nights of people who enter alone, through the API, against an independent model.

`NIGHTS=30 pytest tests/stateful/test_random_nights.py` plays so many of each format.
"""

import os
from itertools import product
from random import Random
from unittest.mock import patch

from functions.services import ids
from tests.stateful.individuals import actions
from tests.stateful.individuals.night import Night
from tests.support.unreliable import on_dynamodb, on_sqlite

NIGHTS = int(os.environ.get("NIGHTS", "1"))
STEPS = 45
CALLED = {"tables": 2, "turn_seconds": 0}
ROTATING, PROGRESSIVE = {"draw": "rotating", "rounds": 4}, {"draw": "progressive", "rounds": 3}
# The fewest people, and the stages.
FORMATS = {
    "rotating": (7, [ROTATING | {"rounds": 2}, ROTATING | {"rounds": 2, "teams": 5}]),
    "progressive": (8, [PROGRESSIVE]),
    "called rotating": (13, [ROTATING | CALLED]),
    "called progressive": (8, [PROGRESSIVE | CALLED]),
}


def play_a_night(place, fewest, stages, seed, steps=STEPS, opening=()):
    dice, reached = Random(seed), set()
    with place(dice) as hall, patch.object(ids, "choice", dice.choice):
        night = Night(hall, fewest + dice.randint(0, 3), stages)
        for step in range(steps + 200):
            if night.is_over:
                actions.move_to_another_server(night, dice)
                night.look()
                return reached
            weights = actions.WEIGHTS if step < steps else {actions.play_a_hand: 1, actions.move_on: 1}
            [action] = dice.choices(list(weights), list(weights.values()))
            action = opening[step] if step < len(opening) else action
            if outcome := action(night, dice):
                print(f"{seed}: {outcome}, with {list(night.departures)} gone")
                reached.add(outcome)
                night.look()
    raise AssertionError("The night does not end.")


def test_every_night_adds_up_with_nobody_at_two_tables():
    reached = set()
    for seed, format in product(range(NIGHTS), FORMATS):
        reached |= play_a_night(on_sqlite, *FORMATS[format], f"{format} {seed}")
    # Any change to the draw changes every night, so a short run may miss what is rare.
    assert len(actions.OUTCOMES - reached) <= (0 if NIGHTS >= 5 else 1), actions.OUTCOMES - reached


def test_so_does_a_night_on_dynamodb():
    opening = (
        actions.play_a_hand,
        actions.leave,
        actions.leave,
        actions.move_to_another_server,
        actions.come_back,
    )
    stages = [ROTATING | CALLED | {"rounds": 2, "tables": 1}]
    assert {"export", "return"} <= play_a_night(on_dynamodb, 8, stages, "dynamodb", steps=8, opening=opening)
