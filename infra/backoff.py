"""Waiting before another try."""

import random
from collections.abc import Callable
from typing import TypeVar

from infra.failures import Unavailable

T = TypeVar("T")
Sleep = Callable[[float], None]

BATCH_TRIES = 6


def pause_after(failures: int) -> float:
    """Doubling up to half a second, and at random, so that those who collided do not come back together."""
    longest = min(0.01 * 2.0**failures, 0.5)
    return random.uniform(longest / 2, longest)


def until_none_left(attempt: Callable[[list[T]], list[T]], batch: list[T], sleep: Sleep) -> None:
    """For a batch that a service did only part of: call `attempt` again with what it hands back undone."""
    left = attempt(batch)
    for failures in range(1, BATCH_TRIES):
        if not left:
            return
        sleep(pause_after(failures))
        left = attempt(left)
    if left:
        raise Unavailable(f"{len(left)} of {len(batch)} were still undone after {BATCH_TRIES} tries.")
