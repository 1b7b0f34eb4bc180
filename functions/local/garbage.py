"""Python's garbage collector, set for a process that makes many objects and few cycles."""

import gc

# At Python's own threshold, a seventh of a rush goes on collecting requests that are only waiting their turn.
OBJECTS_A_COLLECTION = 10_000


def collect_less_often() -> None:
    gc.set_threshold(OBJECTS_A_COLLECTION)
