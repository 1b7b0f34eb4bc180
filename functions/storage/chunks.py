"""Large values, stored once and never changed, so that a warm function need not read them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from functions.storage import keys
from functions.storage.codec import FORMAT, pack, unpack
from functions.storage.item_cache import ItemCache
from infra.failures import Conflict
from infra.store.port import MAX_BODY_BYTES, Item, Key

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Chunk:
    """A pointer to a value. An empty value has no parts."""

    name: str = ""
    parts: int = 0

    def keys(self, tournament: str) -> list[Key]:
        return [keys.chunk(tournament, self.name, part) for part in range(self.parts)]

    def load(self, cache: ItemCache, tournament: str, kind: type[T]) -> T:
        items = [item for key in self.keys(tournament) if (item := cache.item(key))]
        if len(items) < self.parts:
            raise Conflict("A newer root has replaced this chunk.")
        return unpack(kind, *items) if items else kind()


def chunk_of(value: object, tournament: str, root_version: int) -> tuple[Chunk, Sequence[Item]]:
    if value == type(value)():
        return Chunk(), ()
    body = pack(value)
    parts = [body[start : start + MAX_BODY_BYTES] for start in range(0, len(body), MAX_BODY_BYTES)]
    # With the version in it, a name that one root has dropped is never taken up by a later one.
    chunk = Chunk(f"{root_version}-{sha256(body).hexdigest()[:20]}", len(parts))
    return chunk, [
        Item(key, 1, FORMAT, part) for key, part in zip(chunk.keys(tournament), parts, strict=True)
    ]
