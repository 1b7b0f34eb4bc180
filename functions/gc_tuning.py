"""Python's garbage collector, which would spend a twelfth of a cold start searching things that all stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_up() -> Iterator[None]:
    """Collect nothing meanwhile, and leave what was made out of every later search."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def in_bulk() -> Iterator[None]:
    """Collect nothing meanwhile: an import makes a million values, and none of them is in a cycle."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
