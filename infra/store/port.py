"""What the product asks of a store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

# DynamoDB's limits, less room for keys and attribute names. Every store enforces them.
MAX_BODY_BYTES = 390_000
MAX_WRITE_ITEMS = 100
MAX_WRITE_BYTES = 3_900_000


class Key(NamedTuple):
    partition: str
    sort: str


@dataclass(frozen=True, slots=True)
class Item:
    key: Key
    version: int
    format: int
    body: bytes
    # Whether writing it wakes the relay.
    watched: bool = False
    # Seconds since the epoch. The store drops the item some time after, and may show it until then.
    expires_at: int | None = None


@dataclass(frozen=True, slots=True)
class Put:
    """Write the item if the stored one is the version before it. Version 1 needs there to be none."""

    item: Item


@dataclass(frozen=True, slots=True)
class Overwrite:
    """Write the item, whatever is there."""

    item: Item


@dataclass(frozen=True, slots=True)
class Delete:
    """Remove the item, if there is one. Never wakes the relay."""

    key: Key


Change = Put | Overwrite | Delete


class Store(Protocol):
    """Every read shows every write acknowledged before it, but a read of several items is no snapshot."""

    def read(self, keys: Iterable[Key]) -> dict[Key, Item]:
        """The items that exist, of any number of keys."""

    def query(
        self, partition: str, prefix: str = "", after: str = "", limit: int | None = None
    ) -> list[Item]:
        """The partition's items whose sort key starts with `prefix` and is above `after`, in order."""

    def write(self, changes: Sequence[Change]) -> None:
        """Make all of the changes, or raise `Conflict`.

        A `Conflict` can also follow a write that landed, if its answer was lost and it was sent again.
        """
