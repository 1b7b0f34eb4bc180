"""Finishing a batch that a service did only part of, which the SDK counts as a success."""

import random
from collections.abc import Callable
from typing import TypeVar

from infra.failures import Unavailable

T = TypeVar("T")
Sleep = Callable[[float], None]

PAUSES = (0.025, 0.05, 0.1, 0.2, 0.4)


def until_none_left(attempt: Callable[[list[T]], list[T]], batch: list[T], sleep: Sleep) -> None:
    """Call `attempt` with the batch, then with whatever it hands back undone, a few times at most."""
    left = attempt(batch)
    for pause in PAUSES:
        if not left:
            return
        # Jitter keeps tables that were throttled together from coming back together.
        sleep(random.uniform(pause / 2, pause))
        left = attempt(left)
    if left:
        raise Unavailable(f"{len(left)} of {len(batch)} were still undone after {len(PAUSES) + 1} tries.")
