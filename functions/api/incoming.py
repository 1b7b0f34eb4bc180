"""An HTTP request, out of the gateway's event."""

import json
import re
from base64 import b64decode
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from pydantic_core import from_json

from core.limits import MAX_IMPORT_BYTES, MAX_IMPORT_MB
from core.refusals import InvalidField, InvalidToken, TooLarge, Unreadable
from functions.storage.json_limits import check_shape
from functions.storage.receipts import RetryKey

IMPORTS = "/v1/imports"
SEASON_IMPORTS = "/v1/seasons/import"
MAX_BODY_BYTES = 1024 * 1024
# Any hand is smaller, and no body so small is slow to parse or to fault.
SMALL_BODY_BYTES = 16 * 1024
# The fullest settings, with every rule given again in each of 64 stages, have a few less.
MAX_BODY_VALUES = 150_000
MAX_KEY_LENGTH = 255


@dataclass(frozen=True)
class Incoming:
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    body: bytes
    # By the gateway's clock, so before any queue or cold start.
    arrived: datetime | None = None
    # AWS's gateway reads a text type's body as UTF-8, and puts U+FFFD for the bytes that are not.
    may_have_lost_bytes: bool = False

    @staticmethod
    def of(event: dict[str, Any]) -> "Incoming":
        text, epoch = event.get("body") or "", event["requestContext"].get("timeEpoch")
        return Incoming(
            method=event["requestContext"]["http"]["method"].upper(),
            path=event["rawPath"],
            query=event.get("queryStringParameters") or {},
            headers={name.lower(): value for name, value in (event.get("headers") or {}).items()},
            body=b64decode(text) if event.get("isBase64Encoded") else text.encode(errors="surrogatepass"),
            arrived=datetime.fromtimestamp(epoch / 1000, UTC) if epoch else None,
            may_have_lost_bytes=not event.get("isBase64Encoded") and "\ufffd" in text,
        )

    @property
    def is_read(self) -> bool:
        return self.method in ("GET", "HEAD")

    @property
    def is_large(self) -> bool:
        return len(self.body) > SMALL_BODY_BYTES

    @property
    def is_from_cloudfront(self) -> bool:
        return "x-amz-cf-id" in self.headers

    @property
    def token(self) -> str | None:
        if "authorization" not in self.headers:
            return None
        scheme, _, token = self.headers["authorization"].strip().partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise InvalidToken("Send the token as `Authorization: Bearer TOKEN`.")
        return token.strip()

    @property
    def retry_key(self) -> RetryKey | None:
        key = self.headers.get("idempotency-key")
        if not key or self.is_read:
            return None
        if len(key) > MAX_KEY_LENGTH:
            raise InvalidField("Idempotency-Key", f"A key has at most {MAX_KEY_LENGTH} characters.")
        return RetryKey.of(json.dumps([self.method, self.path, key]), self._content())

    @property
    def if_match(self) -> frozenset[int] | None:
        """A game's ETag starts with its version. The rest is the clock's, which makes no write stale."""
        condition = self.headers.get("if-match", "*").strip()
        return None if condition == "*" else frozenset(map(int, re.findall(r'"([0-9]{1,9})-', condition)))

    @property
    def takes_gzip(self) -> bool:
        offers = self.headers.get("accept-encoding", "").replace(" ", "").lower().split(",")
        return any(re.fullmatch(r"gzip(;q=(1|0\.0*[1-9]).*)?", offer) for offer in offers)

    @property
    def base_url(self) -> str:
        # CloudFront may not forward `Host`, so it names itself in this header.
        host = self.headers.get("x-forwarded-host") or self.headers.get("host", "localhost")
        return f"{self.headers.get('x-forwarded-proto', 'https')}://{host}"

    def check_size(self) -> None:
        if self.path.rstrip("/") in (IMPORTS, SEASON_IMPORTS):
            if len(self.body) > MAX_IMPORT_BYTES:
                raise TooLarge(
                    f"An import is at most {MAX_IMPORT_MB} MB. Send the export as it was downloaded."
                )
        elif len(self.body) > MAX_BODY_BYTES:
            raise TooLarge("The request is over 1 MB. Send it in parts.")

    @cached_property
    def json(self) -> Any:
        """The body, whatever its content type says, since curl's default is a form. No body is `{}`."""
        if self.is_large:
            check_shape(self.body, MAX_BODY_VALUES)
        try:
            return from_json(self.body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}", allow_inf_nan=False)
        except ValueError as error:
            raise Unreadable(f"The body is not JSON in UTF-8: {error}.") from None

    def _content(self) -> bytes:
        """The same for a retry that spaces or orders its JSON differently."""
        query = json.dumps(self.query, sort_keys=True).encode()
        try:
            return query + json.dumps(self.json, sort_keys=True).encode()
        except (InvalidField, Unreadable, ValueError):
            return query + self.body
