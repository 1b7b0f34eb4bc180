"""Following the event feed by a cursor."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.refusals import InvalidCursor
from core.tournament.visibility import Visibility
from functions.services.execution.service import Service
from functions.storage import keys
from functions.storage.cloud_events import CloudEvent, as_seen, is_sent_unasked, played_at_table
from functions.storage.feed import PAGES_A_READ, head_of, pages
from functions.storage.unit_of_work import UnitOfWork

EVENTS_A_REPLY = 500


@dataclass(frozen=True)
class EventPage:
    events: list[CloudEvent]
    # For each event, the cursor that leads to those after it.
    cursors: list[str]
    cursor: str
    more: bool

    def for_table(self, table: int | None) -> "EventPage":
        """Without the bids and hands of the other tables."""
        if table is None:
            return self
        kept = sorted([*self._by_table.get(None, ()), *self._by_table.get(table, ())])
        return EventPage(
            [self.events[n] for n in kept], [self.cursors[n] for n in kept], self.cursor, self.more
        )

    @cached_property
    def _by_table(self) -> dict[int | None, list[int]]:
        indexes: dict[int | None, list[int]] = {}
        for index, event in enumerate(self.events):
            indexes.setdefault(played_at_table(event), []).append(index)
        return indexes


class Place(NamedTuple):
    """In the feed: after this many pages, and this many events of the next."""

    pages: int
    events: int = 0


class FeedService(Service):
    def events(self, after: str | None, bids: bool = False) -> EventPage:
        def look(uow: UnitOfWork) -> EventPage:
            last, visibility = head_of(uow).pages, Visibility.of(uow.tournament, uow.caller)
            reached, skipped = _place_of(uow, after)
            events: list[CloudEvent] = []
            cursors: list[str] = []
            for number, page in pages(uow, reached, min(last, reached + 4 * PAGES_A_READ)):
                for count, event in enumerate(page.events[skipped:], skipped + 1):
                    if bids or is_sent_unasked(event):
                        events.append(as_seen(event, visibility))
                        is_last = count == len(page.events)
                        cursors.append(_cursor(uow, Place(number) if is_last else Place(reached, count)))
                reached, skipped = number, 0
                if len(events) >= EVENTS_A_REPLY:
                    break
            return EventPage(events, cursors, _cursor(uow, Place(reached)), more=reached < last)

        return self.read(look, keys.feed_head(self.context.tournament)).value

    def cursor_at(self, after: str | None) -> str:
        """The cursor that `after` stands for just now."""
        head = keys.feed_head(self.context.tournament)
        return self.read(lambda uow: _cursor(uow, _place_of(uow, after)), head).value


def _cursor(uow: UnitOfWork, place: Place) -> str:
    # With a piece of the id, so that another tournament's cursor is refused rather than skipping events.
    return f"{uow.tournament.id[:6]}-{place.pages}" + (f".{place.events}" if place.events else "")


def _place_of(uow: UnitOfWork, cursor: str | None) -> Place:
    if not cursor:
        return Place(0)
    if cursor == "latest":
        return Place(head_of(uow).pages)
    found = re.fullmatch(rf"{uow.tournament.id[:6]}-([0-9]{{1,12}})(?:\.([0-9]{{1,3}}))?", cursor)
    if not found or not _is_in_feed(uow, place := Place(int(found[1]), int(found[2] or 0))):
        raise InvalidCursor(
            "This feed never gave that cursor. Leave `after` out to start from the beginning."
        )
    return place


def _is_in_feed(uow: UnitOfWork, place: Place) -> bool:
    last = head_of(uow).pages
    if not place.events:
        return place.pages <= last
    begun = pages(uow, place.pages, min(place.pages + 1, last))
    return any(place.events < len(page.events) for _, page in begun)
