"""Values to items and back: JSON, compressed, and marked with the version of its format."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from core.refusals import Refusal
from infra.store.port import Item, Key

FORMAT = 1

T = TypeVar("T")


class NewerFormat(Refusal):
    """Reading it would drop what this release does not know, and writing it back would lose that."""

    code = "newer_format"


# Building one is slow, so each waits for its first use.
adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def pack(value: object) -> bytes:
    return zlib.compress(adapter(type(value)).dump_json(value))


def unpack(kind: type[T], *parts: Item) -> T:
    for part in parts:
        if part.format > FORMAT:
            raise NewerFormat(
                f"This tournament has data in format {part.format}, from a newer release. Upgrade Spadeboard."
            )
    value: T = adapter(kind).validate_json(zlib.decompress(b"".join(part.body for part in parts)))
    return value


def item_of(
    key: Key, version: int, value: object, *, watched: bool = False, expires_at: int | None = None
) -> Item:
    return Item(key, version, FORMAT, pack(value), watched, expires_at)
