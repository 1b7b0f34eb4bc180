"""Runs some work again and again, with a rest after each run."""

import logging
import time
from collections.abc import Callable

REST_SECONDS = 0.02
# The rest is as long as the run was, up to this. So in a rush, each run has more to share its fixed costs.
LONGEST_REST_SECONDS = 0.2
REST_AFTER_FAILURE_SECONDS = 1.0

log = logging.getLogger(__name__)


class PeriodicTask:
    def __init__(self, work: Callable[[], object], seconds: Callable[[], float] = time.monotonic) -> None:
        self._work = work
        self._seconds = seconds
        self._next_run = seconds()

    def run_if_due(self) -> None:
        if (began := self._seconds()) < self._next_run:
            return
        try:
            self._work()
            rest = min(max(self._seconds() - began, REST_SECONDS), LONGEST_REST_SECONDS)
        except Exception:
            log.exception("Timers and events are held up; trying again shortly.")
            rest = REST_AFTER_FAILURE_SECONDS
        self._next_run = self._seconds() + rest
