"""The bytes of a stream, which are made once for all the screens that are to have them."""

import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic_core import to_json

from functions.api.replies import server_time
from functions.services.feed import EventPage

EVENT_STREAM = "text/event-stream"
# With no name and no time. The closing checksum is never sent, since each screen's would be its own.
GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


@dataclass(frozen=True)
class Messages:
    text: bytes

    @staticmethod
    def of(page: EventPage) -> "Messages":
        pairs = zip(page.cursors, page.events, strict=True)
        return Messages(
            b"".join(b"id: %b\ndata: %b\n\n" % (id.encode(), to_json(event)) for id, event in pairs)
        )

    @staticmethod
    def opening(cursor: str) -> "Messages":
        return Messages(f"id: {cursor}\n\n".encode())

    @staticmethod
    def heartbeat(now: datetime) -> "Messages":
        """With the time, since a page that makes no requests has no other way to check its clock."""
        return Messages(f": {server_time(now)}\n\n".encode())

    @cached_property
    def deflated(self) -> bytes:
        """It refers to nothing before it, so it can go on any screen's gzip stream."""
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.text) + compressor.flush(zlib.Z_FULL_FLUSH)
