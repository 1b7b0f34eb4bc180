"""Putting off what is slow to make, so that a function pays only for the clients that it calls."""

from collections.abc import Callable
from functools import cache
from typing import Any


class _Lazy:
    def __init__(self, make: Callable[[], object]) -> None:
        self._made = cache(make)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._made(), name)


def lazily(make: Callable[[], object]) -> Any:
    """Stands for what `make` gives, which is made at its first use."""
    return _Lazy(make)
