"""A client's connection, which is dropped if it stops in mid-request. Uvicorn would wait without end."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

REQUEST_SECONDS = 30.0
# Each time that this much of a body has come, the wait starts again, so a large file can cross slow Wi-Fi.
PROGRESS_BYTES = 100_000
MAX_HEAD_BYTES = 64 * 1024
# What the system may hold for a stream that is not being read. Left alone, it would grow to megabytes.
STREAM_BUFFER_BYTES = 64 * 1024
LAST_BYTES_SECONDS = 1.0


class Connection(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    _is_in_head = _is_in_request = False
    # Since the request began, or since its wait last started again.
    _received = 0

    @staticmethod
    def of(scope: dict[str, Any]) -> "Connection":
        connection: Connection = scope["state"]["connection"]
        return connection

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.ended = asyncio.Event()
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)
        self.ended.set()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._received += len(data)
        is_being_answered = self.cycle is not None and not self.cycle.response_complete
        if self._is_in_head and self._received > MAX_HEAD_BYTES:
            self.transport.abort()
        elif is_being_answered and not self._is_in_request:
            self._stop_waiting()
        else:
            if self._received >= PROGRESS_BYTES:
                self._stop_waiting()
            self._start_waiting()

    def on_message_begin(self) -> None:
        self._stop_waiting()
        self._is_in_head = self._is_in_request = True
        super().on_message_begin()
        self.scope["state"]["connection"] = self

    def on_headers_complete(self) -> None:
        self._is_in_head = False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_in_request = False
        super().on_message_complete()

    # The rest is for a stream's body, which goes to hundreds of connections with no task woken for each.

    def hold_little(self) -> None:
        with suppress(OSError):
            sock = self.transport.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, STREAM_BUFFER_BYTES)

    @property
    def is_backed_up(self) -> bool:
        return self.flow.write_paused

    def write(self, content: bytes) -> None:
        """One chunk. An empty one ends the body."""
        if not self.transport.is_closing():
            self.transport.write(b"%x\r\n%b\r\n" % (len(content), content))

    def hang_up(self) -> None:
        """A client that is reading sees a proper end. One that is not is not waited for."""
        self.write(b"")
        self.transport.close()
        self.loop.call_later(LAST_BYTES_SECONDS, self.transport.abort)

    def _start_waiting(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._received = None, 0
