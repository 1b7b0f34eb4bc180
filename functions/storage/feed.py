"""The event feed: numbered pages that never change, and a head that counts them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from core.refusals import InvalidCursor
from functions.services.context import Call
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.cloud_events import CloudEvent
from functions.storage.unit_of_work import Session
from infra.failures import Conflict

EVENTS_A_PAGE = 100
EVENTS_A_REPLY = 500
PAGES_A_READ = 50


@dataclass(frozen=True, slots=True)
class FeedHead:
    pages: int = 0
    # How many of the root's `News` items the pages hold.
    news: int = 0
    # The root's wake-ups that already have a timer.
    armed: tuple[datetime, ...] = ()
    # How many of the root's repairs are done.
    repairs: int = 0


@dataclass(frozen=True, slots=True)
class FeedPage:
    events: tuple[CloudEvent, ...]


@dataclass(frozen=True, slots=True)
class Stretch:
    events: list[CloudEvent]
    cursor: str
    more: bool


def head_of(session: Session) -> FeedHead:
    return session.shelf.value(keys.feed_head(session.tournament.id), FeedHead) or FeedHead()


def pages(session: Session, after: int, through: int) -> Iterator[tuple[int, FeedPage]]:
    for first in range(after + 1, through + 1, PAGES_A_READ):
        numbers = range(first, min(first + PAGES_A_READ, through + 1))
        session.shelf.fetch(keys.feed_page(session.tournament.id, number) for number in numbers)
        for number in numbers:
            page = session.shelf.value(keys.feed_page(session.tournament.id, number), FeedPage)
            if page is None:
                raise Conflict("The feed's head was read before its page was there.")
            yield number, page


@dataclass(frozen=True)
class Feed:
    clerk: Clerk

    def read(self, call: Call, after: str | None) -> Stretch:
        def look(session: Session) -> Stretch:
            last = head_of(session).pages
            reached = _page_at(call.tournament, after, last)
            events: list[CloudEvent] = []
            for number, page in pages(session, reached, min(last, reached + 4 * PAGES_A_READ)):
                events += page.events
                reached = number
                if len(events) >= EVENTS_A_REPLY:
                    break
            return Stretch(events, _cursor(call.tournament, reached), more=reached < last)

        return self.clerk.read(call, look, also=[keys.feed_head(call.tournament)])


def _cursor(tournament: str, page: int) -> str:
    # With a piece of the id, so that another tournament's cursor is refused rather than skipping events.
    return f"{tournament[:6]}-{page}"


def _page_at(tournament: str, cursor: str | None, last: int) -> int:
    if not cursor:
        return 0
    if cursor == "latest":
        return last
    found = re.fullmatch(rf"{tournament[:6]}-([0-9]{{1,12}})", cursor)
    if not found or int(found[1]) > last:
        raise InvalidCursor(
            "This feed never gave that cursor. Leave `after` out to start from the beginning."
        )
    return int(found[1])
