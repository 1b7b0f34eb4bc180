"""A page of the server's tournaments, or of its seasons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from core.refusals import DataDamaged
from functions.services.execution.result import Page, checked_cursor
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from infra.store.port import Key, Store

T = TypeVar("T", covariant=True)
V = TypeVar("V")

PAGE_SIZE = 50


@dataclass(frozen=True)
class Listing(Page[T]):
    # The ids of those that cannot be read.
    damaged: list[str]


def listing(
    store: Store,
    directory: str,
    after: str | None,
    key_of: Callable[[str], Key],
    find: Callable[[ItemCache, str], V | None],
) -> Listing[V]:
    """Oldest first. `find` gives None for one that has been deleted."""
    cursor = checked_cursor(after, r"[0-9]{14}-[a-z0-9]{16}")
    listed = store.query(directory, after=cursor, limit=PAGE_SIZE + 1)
    ids = [keys.listed_id(item.key) for item in listed[:PAGE_SIZE]]
    items, found, damaged = ItemCache(store, map(key_of, ids)), [], []
    for id in ids:
        try:
            if each := find(items, id):
                found.append(each)
        except DataDamaged:
            damaged.append(id)
    following = listed[PAGE_SIZE - 1].key.sort if len(listed) > PAGE_SIZE else None
    return Listing(found, following, damaged)
