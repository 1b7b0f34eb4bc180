"""A round's clock. It stores its deadline, so a late timer can delay an event but never a rule."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

WARNING = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class Clock:
    started_at: datetime
    paused: bool = False
    # A timed clock has `ends_at` while it runs, and `left` while it is paused.
    ends_at: datetime | None = None
    left: timedelta | None = None
    # The announcements still owed for this deadline.
    warning_due: datetime | None = None
    expiry_due: datetime | None = None

    @staticmethod
    def started(now: datetime, seconds: int | None) -> "Clock":
        return Clock(now)._running(None if seconds is None else timedelta(seconds=seconds), now)

    @property
    def is_timed(self) -> bool:
        return self.ends_at is not None or self.left is not None

    def has_expired(self, now: datetime) -> bool:
        return self.ends_at is not None and now >= self.ends_at

    def pause(self, now: datetime) -> "Clock":
        return Clock(self.started_at, paused=True, left=self._left(now))

    def resume(self, now: datetime) -> "Clock":
        return self._running(self.left, now)

    def extend(self, seconds: int, now: datetime) -> "Clock":
        # A buzzer moved into the past would shut out hands that an offline tablet played in time.
        left = max((self._left(now) or timedelta()) + timedelta(seconds=seconds), timedelta())
        return replace(self, left=left) if self.paused else self._running(left, now)

    def _left(self, now: datetime) -> timedelta | None:
        return self.left if self.ends_at is None else max(self.ends_at - now, timedelta())

    def _running(self, left: timedelta | None, now: datetime) -> "Clock":
        if left is None:
            return Clock(self.started_at)
        ends_at = now + left
        warning_due = ends_at - WARNING if left > WARNING else None
        return Clock(self.started_at, ends_at=ends_at, warning_due=warning_due, expiry_due=ends_at)
