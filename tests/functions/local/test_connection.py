"""Uvicorn's own protocol on a stand-in for the socket, and an event loop whose clock the test moves."""

import asyncio
import socket
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from functions.local.connection import MAX_HEAD_BYTES, PROGRESS_BYTES, STREAM_BUFFER_BYTES, Connection

HEAD = b"POST / HTTP/1.1\r\nHost: hall\r\nContent-Length: 300000\r\n\r\n"


def is_dropped(*steps):
    """A step is bytes to send, or seconds to wait. No request is ever answered."""

    async def never_answer(scope, receive, send):
        await asyncio.Event().wait()

    async def play():
        now, loop = 0, asyncio.get_running_loop()
        loop.time = lambda: now
        transport = Mock(get_extra_info=lambda name, default=None: default)
        config = uvicorn.Config(never_answer, interface="asgi3", ws="none", log_config=None)
        connection = Connection(config, ServerState(), {})
        connection.connection_made(transport)
        for step in steps:
            if isinstance(step, bytes):
                connection.data_received(step)
            else:
                now += step
            for _ in range(2):
                await asyncio.sleep(0)
        return transport.abort.called

    return asyncio.run(play())


@pytest.mark.parametrize("sent", [(), (HEAD[:20],), (HEAD + b"{",), (HEAD, bytes(299_999))], ids=range(4))
def test_a_request_that_stops_is_dropped_after_thirty_seconds(sent):
    assert not is_dropped(*sent, 29)
    assert is_dropped(*sent, 31)


def test_a_byte_now_and_then_does_not_keep_a_connection():
    assert is_dropped(HEAD, 20, b" ", 11)


def test_a_large_file_may_cross_slow_wifi_and_then_wait_for_its_answer():
    assert not is_dropped(HEAD, *[25, bytes(PROGRESS_BYTES)] * 3, 600)


def test_headers_without_end_are_dropped_at_once():
    assert is_dropped(b"GET / HTTP/1.1\r\nCookie: ", b"a" * MAX_HEAD_BYTES)


def test_a_stream_that_nobody_reads_soon_backs_up_and_can_still_be_ended():
    async def fill():
        config = uvicorn.Config(Mock(), interface="asgi3", ws="none", log_config=None)
        with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.connect(listener.getsockname())
            _, connection = await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Connection(config, ServerState(), {}), listener.accept()[0]
            )
            connection.hold_little()
            for _ in range(8):
                connection.write(bytes(STREAM_BUFFER_BYTES))
            was_backed_up = connection.is_backed_up
            connection.hang_up()
            await asyncio.wait_for(connection.ended.wait(), 30)
            return was_backed_up

    assert asyncio.run(fill())
