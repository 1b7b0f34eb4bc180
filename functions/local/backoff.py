"""When to try again the things that failed."""

from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

FIRST_WAIT = timedelta(seconds=1)
LONGEST_WAIT = timedelta(seconds=30)


class _Failure(NamedTuple):
    at: datetime
    wait: timedelta


class Backoff(Generic[T]):
    """Each thing waits on its own, twice as long after each failure in a row."""

    def __init__(self) -> None:
        self._failures: dict[T, _Failure] = {}

    def __len__(self) -> int:
        return len(self._failures)

    def failed(self, thing: T, now: datetime) -> None:
        last = self._failures.get(thing)
        self._failures[thing] = _Failure(now, min(2 * last.wait, LONGEST_WAIT) if last else FIRST_WAIT)

    def succeeded(self, thing: T) -> None:
        self._failures.pop(thing, None)

    def is_waiting(self, thing: T, now: datetime) -> bool:
        last = self._failures.get(thing)
        return last is not None and last.at <= now < last.at + last.wait

    def due(self, now: datetime) -> set[T]:
        return {thing for thing in self._failures if not self.is_waiting(thing, now)}
