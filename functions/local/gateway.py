"""Stands in for API Gateway: an ASGI application that speaks its events and replies, version 2."""

import re
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

from core.limits import MAX_IMPORT_BYTES, MAX_IMPORT_MB
from core.refusals import Busy, TooLarge
from functions.api.incoming import SMALL_BODY_BYTES
from functions.api.problems import problem_reply
from functions.local.connection import Connection

Json = dict[str, Any]

# For all the large bodies together, until their replies. A small one, as a hand's is, always has room.
UPLOADS_BYTES = 8 * MAX_IMPORT_BYTES
TEXT_TYPES = re.compile(r"text/|application/(json|xml|javascript)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Stream:
    """A reply whose body goes on until the connection ends. AWS's gateway has no such thing."""

    head: Json
    # Writes the body, and returns when the connection has ended.
    run: Callable[[Connection], Awaitable[None]]


@dataclass
class Gateway:
    handle: Callable[[Json], Awaitable[Json | Stream]]
    now: Callable[[], datetime]
    _uploaded: int = field(default=0, init=False)

    async def __call__(self, scope: Json, receive: Callable[[], Any], send: Callable[[Json], Any]) -> None:
        headers = _joined(
            (name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]
        )
        body = bytearray()
        try:
            await self._read_into(body, receive, declared=int(headers.get("content-length", 0)))
            reply = await self.handle(_event(scope, headers, body, self.now()))
        except ConnectionAbortedError:
            return
        except (TooLarge, Busy) as refusal:
            reply = problem_reply(refusal, self.now())
        finally:
            self._uploaded -= _room_for(body)
            body.clear()
        if isinstance(reply, Stream):
            await send(_head(reply.head, {"connection": "close"}))
            await reply.run(Connection.of(scope))
        else:
            for message in _messages(reply):
                await send(message)

    async def _read_into(self, body: bytearray, receive: Callable[[], Any], declared: int) -> None:
        more = True
        # An import is the most that any route takes. The API holds each route to its own limit.
        while max(declared, len(body)) <= MAX_IMPORT_BYTES:
            if not more:
                return
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            self._uploaded -= _room_for(body)
            body += message.get("body", b"")
            self._uploaded += _room_for(body)
            if _room_for(body) and self._uploaded > UPLOADS_BYTES:
                raise Busy("Too many uploads are under way. Send the same request again in a moment.")
            more = message.get("more_body", False)
        raise TooLarge(f"The request is over {MAX_IMPORT_MB} MB, which is more than any route takes.")


def _room_for(body: bytearray) -> int:
    return len(body) if len(body) > SMALL_BODY_BYTES else 0


def _event(scope: Json, headers: dict[str, str], body: bytearray, now: datetime) -> Json:
    query = scope["query_string"].decode("latin-1")
    source_ip, _ = scope["client"] or ("", 0)
    domain = headers.get("host") or "{}:{}".format(*scope["server"])
    event = {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": scope["raw_path"].decode("latin-1"),
        "rawQueryString": query,
        "headers": {**headers, "host": domain, "x-forwarded-for": source_ip, "x-forwarded-proto": "http"},
        "requestContext": {
            "accountId": "local",
            "apiId": "local",
            "domainName": domain,
            "domainPrefix": domain.partition(".")[0],
            "http": {
                "method": scope["method"],
                "path": scope["path"],
                "protocol": f"HTTP/{scope['http_version']}",
                "sourceIp": source_ip,
                "userAgent": headers.get("user-agent", ""),
            },
            "requestId": str(uuid4()),
            "routeKey": "$default",
            "stage": "$default",
            "time": now.strftime("%d/%b/%Y:%H:%M:%S %z"),
            "timeEpoch": round(now.timestamp() * 1000),
        },
        **_body_fields(body, headers.get("content-type", "")),
    }
    if query:
        event["queryStringParameters"] = _joined(parse_qsl(query, keep_blank_values=True))
    return event


def _body_fields(body: bytearray, content_type: str) -> Json:
    """Text goes as a string, as on AWS. Where AWS would replace bytes that are not UTF-8, they are kept."""
    if TEXT_TYPES.match(content_type):
        with suppress(UnicodeDecodeError):
            return {"body": body.decode(), "isBase64Encoded": False}
    return {"body": b64encode(body).decode(), "isBase64Encoded": True}


def _messages(reply: Json) -> tuple[Json, Json]:
    text = reply.get("body") or ""
    body = b64decode(text) if reply.get("isBase64Encoded") else text.encode()
    has_body = reply["statusCode"] not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)
    length = {"content-length": str(len(body))} if has_body else {}
    return _head(reply, length), {"type": "http.response.body", "body": body}


def _head(reply: Json, more: dict[str, str]) -> Json:
    headers = {name.lower(): value for name, value in reply["headers"].items()} | more
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()]
    return {"type": "http.response.start", "status": int(reply["statusCode"]), "headers": encoded}


def _joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The values of a repeated name joined by commas, as the gateway gives them."""
    joined: dict[str, str] = {}
    for name, value in pairs:
        joined[name] = f"{joined[name]},{value}" if name in joined else value
    return joined
