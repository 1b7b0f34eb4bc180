"""Stands in for DynamoDB's stream and the SQS timer queue: feeds the relay and rings the clock."""

import logging
from datetime import timedelta
from itertools import takewhile

from functions.desk.desk import Desk
from functions.local.backoff import Backoff
from infra.store.port import Key
from infra.store.sqlite import SqliteStore
from infra.timers.port import Timer
from infra.timers.sqlite import SqliteTimers

BATCH = 500
PURGE_EVERY = timedelta(minutes=10)

log = logging.getLogger(__name__)


class Pump:
    """A change or a timer stays on disk until it has been handled, so a crash only repeats work."""

    def __init__(self, desk: Desk, store: SqliteStore, timers: SqliteTimers) -> None:
        self._desk = desk
        self._store = store
        self._timers = timers
        self._failing_timers = Backoff[Timer]()
        self._failing_keys = Backoff[Key]()
        # Changes are forgotten in order, so a failing one keeps those behind it on disk, relayed or not.
        self._held_back = 0
        self._next_purge = desk.now()

    def run_until_idle(self) -> None:
        # Relaying arms timers that may be due already, and ringing makes changes to relay.
        while self._ring_timers() + self._relay_changes():
            pass
        self._purge_if_due()

    def _ring_timers(self) -> int:
        now = self._desk.now()
        timers = [timer for timer in self._timers.due(now) if not self._failing_timers.is_waiting(timer, now)]
        for timer in timers:
            self._ring(timer)
        return len(timers)

    def _ring(self, timer: Timer) -> None:
        try:
            self._desk.clock.ring(timer)
        except Exception:
            log.exception("A timer failed, and will be rung again.")
            self._failing_timers.failed(timer, self._desk.now())
        else:
            self._timers.done(timer)
            self._failing_timers.succeeded(timer)

    def _relay_changes(self) -> int:
        changes = self._store.changes(self._held_back + BATCH)
        keys = {key for _, key in changes[self._held_back :]} | self._failing_keys.due(self._desk.now())
        if keys:
            self._follow(keys)
            self._forget_relayed(changes)
        return len(keys)

    def _follow(self, keys: set[Key]) -> None:
        try:
            failed = self._desk.relay.follow(sorted(keys))
        except Exception:
            log.exception("The relay failed, and will be run again.")
            failed = keys
        for key in failed:
            self._failing_keys.failed(key, self._desk.now())
        for key in keys - failed:
            self._failing_keys.succeeded(key)

    def _forget_relayed(self, changes: list[tuple[int, Key]]) -> None:
        relayed = list(takewhile(lambda change: change[1] not in self._failing_keys, changes))
        if relayed:
            last_number, _ = relayed[-1]
            self._store.forget_changes(through=last_number)
        self._held_back = len(changes) - len(relayed)

    def _purge_if_due(self) -> None:
        now = self._desk.now()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._store.purge(now)
