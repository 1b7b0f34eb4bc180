"""Stands in for DynamoDB's stream and the SQS timer queue: runs the relay and the timers that are due."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from functions.local.backoff import Backoff
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra.store.port import Key
from infra.store.sqlite import SqliteStore
from infra.timers.port import Timer
from infra.timers.sqlite import SqliteTimers

# Enough that one turn catches up with a rush.
BATCH = 2000
PURGE_EVERY = timedelta(minutes=10)

log = logging.getLogger(__name__)


class StreamWorker:
    """A change or a timer stays on disk until it has been handled, so a crash only repeats work."""

    def __init__(
        self,
        relay: Relay,
        timer_service: TimerService,
        now: Callable[[], datetime],
        store: SqliteStore,
        timers: SqliteTimers,
    ) -> None:
        self._relay = relay
        self._timer_service = timer_service
        self._now = now
        self._store = store
        self._timers = timers
        self._failing_timers = Backoff[Timer]()
        self._failing_keys = Backoff[Key]()
        # Changes are forgotten in order, so while one fails they stay on disk, and this marks the place.
        self._last_read = 0
        self._next_purge = now()

    def take_turn(self) -> int:
        """Gives how many timers and changes it handled."""
        handled = self._handle_timers() + self._relay_changes()
        self._purge_if_due()
        return handled

    def run_until_idle(self) -> None:
        # Relaying arms timers that may be due already, and a timer makes changes to relay.
        while self.take_turn():
            pass

    def _handle_timers(self) -> int:
        now = self._now()
        timers = [timer for timer in self._timers.due(now) if not self._failing_timers.is_waiting(timer, now)]
        for timer in timers:
            self._handle_timer(timer)
        return len(timers)

    def _handle_timer(self, timer: Timer) -> None:
        try:
            self._timer_service.handle(timer)
        except Exception:
            log.exception("A timer failed, and will be tried again.")
            self._failing_timers.failed(timer, self._now())
        else:
            self._timers.done(timer)
            self._failing_timers.succeeded(timer)

    def _relay_changes(self) -> int:
        changes = dict(self._store.changes(BATCH, after=self._last_read))
        keys = {*changes.values(), *self._failing_keys.due(self._now())}
        if keys:
            self._follow(keys)
            self._last_read = max(changes, default=self._last_read)
            if not self._failing_keys:
                self._store.forget_changes(through=self._last_read)
        return len(keys)

    def _follow(self, keys: set[Key]) -> None:
        try:
            failed = self._relay.follow(sorted(keys))
        except Exception:
            log.exception("The relay failed, and will be run again.")
            failed = keys
        for key in failed:
            self._failing_keys.failed(key, self._now())
        for key in keys - failed:
            self._failing_keys.succeeded(key)

    def _purge_if_due(self) -> None:
        now = self._now()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._store.purge(now)
