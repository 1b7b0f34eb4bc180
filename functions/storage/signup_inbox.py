"""The inbox: sign-ups, check-ins and payments that are acknowledged, and not yet in the book.

It is the only item that the public writes. Its version puts those writes in one order, which is what keeps
to the capacity. The root says how far it has been folded in, so folding does not write it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from core.limits import MAX_SIGNUPS_A_MINUTE
from core.refusals import TooManyRequests
from core.signups.book import Amendment, Registration
from core.signups.changes import SignupChange

_SOON = timedelta(seconds=1)
# Once rounds are drawn, check-ins wait for a lull, so that a rush costs one redraw.
_LULL = timedelta(seconds=4)
_LONGEST_WAIT = timedelta(seconds=90)
_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Inbox:
    changes: tuple[SignupChange, ...] = ()
    # Changes up to this number had been folded in when it was written, and were dropped.
    dropped: int = 0
    # When to fold the changes in, and the latest to which that may be put off.
    due: datetime | None = None
    deadline: datetime | None = None
    # How many requests have been counted in the minute that began then.
    minute: datetime | None = None
    in_minute: int = 0

    @property
    def last(self) -> int:
        return self.changes[-1].number if self.changes else self.dropped

    def after(self, folded: int) -> "Inbox":
        """Without what has been folded in."""
        if left := tuple(change for change in self.changes if change.number > folded):
            return replace(self, changes=left, dropped=folded)
        return replace(self, changes=(), dropped=folded, due=None, deadline=None)

    def adding(self, news: Sequence[Registration | Amendment], now: datetime, is_drawn: bool) -> "Inbox":
        changes = list(self.changes)
        for number, each in enumerate(news, self.last + 1):
            new = (
                SignupChange(number, each)
                if isinstance(each, Registration)
                else SignupChange(number, None, each)
            )
            changes = [*(change for change in changes if not new.supersedes(change)), new]
        can_wait = is_drawn and all(isinstance(each, Amendment) and not each.status for each in news)
        deadline = now + (_LONGEST_WAIT if can_wait else _SOON)
        deadline = min(deadline, self.deadline or deadline)
        return replace(self, changes=tuple(changes), due=min(now + _LULL, deadline), deadline=deadline)

    def counting(self, now: datetime) -> "Inbox":
        """One more of the requests whose rate is bounded."""
        if self.minute is None or abs(now - self.minute) >= _MINUTE:
            return replace(self, minute=now, in_minute=1)
        if self.in_minute >= MAX_SIGNUPS_A_MINUTE:
            raise TooManyRequests("A great many are signing up or checking in. Try again in a minute.")
        return replace(self, in_minute=self.in_minute + 1)
