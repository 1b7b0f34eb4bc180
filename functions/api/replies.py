"""Replies, and the headers that every one of them carries."""

import gzip
import re
from base64 import b64encode
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from http import HTTPStatus
from typing import Any

from functions.api.incoming import Incoming

JSON = "application/json"
GZIP = "application/gzip"
ZIP = "application/zip"
COMPRESSED_FROM = 1_000_000
# For a reply that is kept, whose many readers share the cost; and on a laptop, to spare the Wi-Fi.
COMPRESSED_ONCE_FROM = 20_000
# Without stale-if-error, CloudFront hides an outage behind the last reply that it stored.
PUBLIC = "public, max-age=0, s-maxage=1, stale-if-error=0"

_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": (
        "Age, Damaged-Games, Damaged-Signups, ETag, Request-Id, Retry-After, Server-Time"
    ),
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE, OPTIONS",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID"
    ),
    "Access-Control-Max-Age": "7200",
}


@dataclass(frozen=True, slots=True)
class Reply:
    body: str | bytes = ""
    status: int = HTTPStatus.OK
    content_type: str | None = JSON
    etag: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    gzipped: bytes | None = None

    def for_caching(self) -> "Reply":
        """Tagged and compressed now, for all who ask later."""
        gzipped = _gzip(self.body) if len(self.body) > COMPRESSED_ONCE_FROM else None
        return replace(self, etag=f'"{digest(self.body)}"', gzipped=gzipped)

    def to(self, request: Incoming) -> "Reply":
        """As the answer to that request: cacheable if it is a public read, and 304 if the caller has it."""
        if not request.is_read or self.status != HTTPStatus.OK:
            return self
        etag = self.etag or f'"{digest(self.body)}"'
        headers = {"Vary": "Authorization", **self.headers}
        if "authorization" not in request.headers:
            headers.setdefault("Cache-Control", PUBLIC)
        # After a 304, CloudFront would serve its stored `Server-Time` as new. It sends viewers its own 304s.
        refills_cache = request.is_from_cloudfront and "authorization" not in request.headers
        if matches(request.headers.get("if-none-match", ""), etag) and not refills_cache:
            return Reply("", HTTPStatus.NOT_MODIFIED, None, etag, headers)
        if request.method == "HEAD":
            return Reply("", self.status, self.content_type, etag, headers)
        return Reply(self.body, self.status, self.content_type, etag, headers, self.gzipped)

    def compressed(self, request: Incoming, large: int = COMPRESSED_FROM) -> "Reply":
        """What comes gzipped already; and large JSON, as Lambda passes on 6 MB and compresses nothing."""
        is_large = isinstance(self.body, str) and len(self.body) > large
        if not ((is_large or self.gzipped) and request.takes_gzip):
            return self
        headers = self.headers | {"Content-Encoding": "gzip", "Vary": "Authorization, Accept-Encoding"}
        body = self.gzipped or _gzip(self.body)
        return Reply(body, self.status, self.content_type, self.etag and f"W/{self.etag}", headers)

    def for_gateway(self, now: datetime, request_id: str) -> dict[str, Any]:
        headers = {
            "Server-Time": server_time(now),
            "Request-Id": request_id,
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            **_CORS,
            **({"Content-Type": self.content_type} if self.content_type else {}),
            **({"ETag": self.etag} if self.etag else {}),
            **self.headers,
        }
        body = b64encode(self.body).decode() if isinstance(self.body, bytes) else self.body
        return {
            "statusCode": int(self.status),
            "headers": headers,
            "body": body,
            "isBase64Encoded": isinstance(self.body, bytes),
        }


def server_time(now: datetime) -> str:
    return now.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def preflight() -> Reply:
    return Reply(status=HTTPStatus.NO_CONTENT, content_type=None, headers=_PREFLIGHT)


def digest(content: str | bytes) -> str:
    return blake2b(content.encode() if isinstance(content, str) else content, digest_size=9).hexdigest()


def _gzip(content: str | bytes) -> bytes:
    return gzip.compress(content.encode() if isinstance(content, str) else content, compresslevel=1, mtime=0)


def matches(condition: str, etag: str) -> bool:
    """Weak tags match too, since compression on the way weakens them."""
    return condition.strip() == "*" or etag in re.findall(r'"[^"]*"', condition)
