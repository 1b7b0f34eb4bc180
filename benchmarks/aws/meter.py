"""A store that counts what DynamoDB would bill."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from infra.store.port import Change, Delete, Item, Key, Store

# The names of an item's attributes, and its numbers.
ATTRIBUTE_BYTES = 50


class Meter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.used = Counter[str]()
        self.sizes: dict[Key, int] = {}

    def read(self, keys: Iterable[Key]) -> dict[Key, Item]:
        wanted = set(keys)
        found = self._store.read(wanted)
        self.used["reads"] += ceil(len(wanted) / 100)
        for key in wanted:
            # Reads are consistent, and a key with no item costs as much as a small item.
            self.used["read units"] += ceil(_size(found[key]) / 4096) if key in found else 1
        return found

    def query(
        self, partition: str, prefix: str = "", after: str = "", limit: int | None = None
    ) -> list[Item]:
        items = self._store.query(partition, prefix, after, limit)
        self.used["reads"] += 1
        self.used["read units"] += max(1, ceil(sum(map(_size, items)) / 4096))
        return items

    def write(self, changes: Sequence[Change]) -> None:
        self._store.write(changes)
        self.used["writes"] += bool(changes)
        for change in changes:
            key, size = (
                (change.key, 0) if isinstance(change, Delete) else (change.item.key, _size(change.item))
            )
            # The larger of the item before and after, and twice that in a transaction.
            units = max(1, ceil(max(size, self.sizes.get(key, 0)) / 1024))
            self.used["write units"] += units * min(len(changes), 2)
            self.sizes[key] = size


def _size(item: Item) -> int:
    return len(item.body) + len(item.key.partition) + len(item.key.sort) + ATTRIBUTE_BYTES
