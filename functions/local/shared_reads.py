"""Lets the scoreboards that ask the same thing at once share one answer, as CloudFront does on AWS."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from http import HTTPStatus
from weakref import WeakValueDictionary

from functions.api.replies import matches
from functions.local.gateway import Json

# A worker adds to its reply the processor time that it took.
WORK_SECONDS = "workSeconds"
# After an answer that took this long, the same question waits some times as long. Hands need the cores.
SLOW_SECONDS = 0.02
RESTS_FOR_WORK = 8
LONGEST_REST_SECONDS = 1.0

_CONDITION = "if-none-match"
# They say who is asking and what it has, and no public reply's content depends on that.
_OF_THE_DEVICE = {"user-agent", "x-forwarded-for", "accept-language", "referer", "cookie", _CONDITION}
_OF_THE_BODY = {"Content-Type", "Content-Encoding"}


@dataclass(frozen=True)
class _Question:
    conditions: set[str]
    answer: asyncio.Task[Json]


class SharedReads:
    """Reads of one address take turns, so a crowd keeps only one worker busy.

    A read joins only one that has not begun, so its answer is never older than its question.
    """

    def __init__(self, in_worker: Callable[[Json], Awaitable[Json]]) -> None:
        self._in_worker = in_worker
        self._turns = WeakValueDictionary[str, asyncio.Lock]()
        self._rests = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._waiting: dict[Hashable, _Question] = {}

    async def answer(self, event: Json) -> Json:
        headers = frozenset(each for each in event["headers"].items() if each[0] not in _OF_THE_DEVICE)
        key = (event["requestContext"]["http"]["method"], event["rawPath"], event["rawQueryString"], headers)
        if key not in self._waiting:
            self._waiting[key] = _Question(set(), asyncio.create_task(self._in_turn(key, event)))
        question, condition = self._waiting[key], event["headers"].get(_CONDITION, "")
        question.conditions.add(condition)
        reply = await asyncio.shield(question.answer)
        # The API has judged a condition that all had, and may have its reasons for answering in full.
        return _unless_known(reply, condition) if len(question.conditions) > 1 else reply

    async def _in_turn(self, key: Hashable, event: Json) -> Json:
        rest, seconds = self._rests.setdefault(key, asyncio.Lock()), 0.0
        await rest.acquire()
        try:
            async with self._turns.setdefault(event["rawPath"], asyncio.Lock()):
                if len(self._waiting.pop(key).conditions) > 1:
                    event = event | {"headers": event["headers"] | {_CONDITION: ""}}
                reply = await self._in_worker(event)
            seconds = _rest_after(reply.get(WORK_SECONDS, 0))
            return reply
        finally:
            asyncio.get_running_loop().call_later(seconds, rest.release)


def _rest_after(work_seconds: float) -> float:
    return min(RESTS_FOR_WORK * work_seconds, LONGEST_REST_SECONDS) if work_seconds >= SLOW_SECONDS else 0


def _unless_known(reply: Json, condition: str) -> Json:
    """304 for a caller that has it, though others of the crowd had not."""
    etag = reply["headers"].get("ETag", "").removeprefix("W/")
    if reply["statusCode"] != HTTPStatus.OK or not (etag and matches(condition, etag)):
        return reply
    headers = {name: value for name, value in reply["headers"].items() if name not in _OF_THE_BODY}
    return {"statusCode": HTTPStatus.NOT_MODIFIED, "headers": headers}
