"""One stream of server-sent events, read leanly enough that the server is what is measured."""

import asyncio
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from benchmarks.load.connection import request

GZIP_HEADER_BYTES = 10


@dataclass(frozen=True, eq=False)
class Block:
    """The messages of one chunk."""

    lines: list[bytes]

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        return [json.loads(line.removeprefix(b"data: ")) for line in self.lines if line.startswith(b"data: ")]


@cache
def _block(deflated: bytes) -> Block:
    """Each real screen has a processor of its own. Here, bytes that many screens get are unpacked once."""
    return Block(zlib.decompressobj(-zlib.MAX_WBITS).decompress(deflated).split(b"\n"))


class EventStream(asyncio.Protocol):
    def __init__(self, path: str, hear: Callable[[Block], None]) -> None:
        self._path = path
        self._hear = hear
        self._unread = b""
        self._has_head = False
        # Gives the cursor of its first message.
        self.opened: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.has_ended = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport
        headers = {"Accept": "text/event-stream", "Accept-Encoding": "gzip, deflate"}
        transport.write(request("GET", self._path, "", None, headers))

    def connection_lost(self, exc: Exception | None) -> None:
        self.has_ended = True
        if not self.opened.done():
            self.opened.set_exception(RuntimeError(f"{self._path} gave no stream."))

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._has_head and b"\r\n\r\n" in self._unread:
            head, _, self._unread = self._unread.partition(b"\r\n\r\n")
            self._has_head = b"text/event-stream" in head
            if not self._has_head:
                self.transport.close()
        while self._has_head and (chunk := self._next_chunk()):
            if self.opened.done():
                self._hear(_block(chunk))
            elif len(chunk) > GZIP_HEADER_BYTES:
                self.opened.set_result(_block(chunk).lines[0].removeprefix(b"id: ").decode())

    def _next_chunk(self) -> bytes | None:
        size, found, rest = self._unread.partition(b"\r\n")
        if not found or len(rest) < (length := int(size, 16)) + 2:
            return None
        self._unread = rest[length + 2 :]
        return rest[:length]
