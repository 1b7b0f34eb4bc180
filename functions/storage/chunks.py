"""Large values, stored once and never changed, so that a warm function need not read them again."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from pydantic import BaseModel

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


class ChunkWriter:
    """Gives each value its chunk, which is one that the root already has if the content is the same."""

    def __init__(self, tournament: str, root_version: int, existing: Iterable[Chunk]) -> None:
        self.items: list[Item] = []
        self._tournament = tournament
        self._root_version = root_version
        self._by_hash = {chunk.name.partition("-")[2]: chunk for chunk in existing}

    def chunk_of(self, value: object) -> Chunk:
        if not isinstance(value, BaseModel) and value == type(value)():
            return Chunk()
        body = pack(value)
        hash = sha256(body).hexdigest()[:20]
        if hash not in self._by_hash:
            parts = [body[start : start + MAX_BODY_BYTES] for start in range(0, len(body), MAX_BODY_BYTES)]
            # With the version in it, a name that one root has dropped is never taken up by a later one.
            chunk = self._by_hash[hash] = Chunk(f"{self._root_version}-{hash}", len(parts))
            self.items += (
                Item(key, 1, FORMAT, part)
                for key, part in zip(chunk.keys(self._tournament), parts, strict=True)
            )
        return self._by_hash[hash]
