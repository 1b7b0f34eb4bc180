"""The event feed: numbered pages that never change, and a head that counts them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from functions.storage import keys
from functions.storage.cloud_events import CloudEvent
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict

EVENTS_A_PAGE = 100
PAGES_A_READ = 50


@dataclass(frozen=True, slots=True)
class FeedHead:
    pages: int = 0
    # How many of the root's `Outbox` items the pages hold.
    news: int = 0
    # The root's wake-ups that already have a timer.
    armed: tuple[datetime, ...] = ()
    # How many of the root's repairs are done.
    repairs: int = 0


@dataclass(frozen=True, slots=True)
class FeedPage:
    events: tuple[CloudEvent, ...]


def head_of(uow: UnitOfWork) -> FeedHead:
    return uow.items.value(keys.feed_head(uow.tournament.id), FeedHead) or FeedHead()


def pages(uow: UnitOfWork, after: int, through: int) -> Iterator[tuple[int, FeedPage]]:
    for first in range(after + 1, through + 1, PAGES_A_READ):
        numbers = range(first, min(first + PAGES_A_READ, through + 1))
        uow.items.fetch(keys.feed_page(uow.tournament.id, number) for number in numbers)
        for number in numbers:
            page = uow.items.value(keys.feed_page(uow.tournament.id, number), FeedPage)
            if page is None:
                raise Conflict("The feed's head was read before its page was there.")
            yield number, page
