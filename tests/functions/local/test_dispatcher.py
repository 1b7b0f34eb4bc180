import asyncio
from contextlib import nullcontext
from datetime import UTC, datetime

import pytest

from functions.local.dispatcher import Dispatcher
from functions.local.request_batcher import RequestBatcher
from tests.support.aws import http_event

T = "/v1/tournaments/spring"
HANDS = f"{T}/rounds/1/games/1/hands"


def dispatch(*requests, held=(), locked_for=0):
    """Where each request was answered, in order. Those at the `held` paths never are."""
    answered, refusals = [], iter([False] * locked_for)

    def on_the_loop(event):
        answered.append(("loop", event["rawPath"]))
        return {}

    async def in_worker(event):
        if event["rawPath"] in held:
            await asyncio.Event().wait()
        answered.append(("worker", event["rawPath"]))
        return {"statusCode": 200, "headers": {}}

    async def ask_all():
        lock, now = lambda: next(refusals, True), lambda: datetime.now(UTC)
        dispatcher = Dispatcher(RequestBatcher(on_the_loop, nullcontext, lock, now, lambda: 0), in_worker)
        events = [{"body": ""} | http_event(method, path, body=body) for method, path, body in requests]
        asked = [(asyncio.create_task(dispatcher.answer(event)), event["rawPath"]) for event in events]
        await asyncio.wait_for(asyncio.gather(*(task for task, path in asked if path not in held)), 30)

    asyncio.run(ask_all())
    return answered


@pytest.mark.parametrize(
    ("method", "path", "body", "place"),
    [
        ("POST", HANDS, b"{}", "loop"),
        ("GET", f"{T}/tables/1", b"", "loop"),
        ("GET", "/organizer", b"", "loop"),
        ("POST", HANDS, b" " * 100_000, "worker"),
        ("GET", f"{T}/standings", b"", "worker"),
        ("POST", "/v1/score", b"{}", "worker"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_only_a_quick_route_with_a_small_body_is_answered_on_the_loop(method, path, body, place):
    assert dispatch((method, path, body)) == [(place, path)]


def test_a_close_does_not_overtake_a_hand_that_is_waiting_for_the_lock():
    close = f"{T}/rounds/1/close"
    answered = dispatch(("POST", HANDS, b""), ("POST", close, b""), locked_for=5)
    assert answered == [("loop", HANDS), ("worker", close)]


def test_a_draw_and_imports_that_never_end_hold_up_no_hand_and_no_read():
    slow = [f"{T}/draw", "/v1/imports", "/v1/imports"]
    requests = [*(("POST", path, b"") for path in slow), ("POST", HANDS, b""), ("GET", T, b"")]
    assert sorted(dispatch(*requests, held=slow)) == [("loop", HANDS), ("worker", T)]
