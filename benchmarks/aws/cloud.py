"""The product behind one CloudFront cache, with a count of all that AWS would bill."""

import gzip
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from time import process_time
from typing import Any, TypeVar

from benchmarks.aws.meter import Meter
from benchmarks.aws.template import megabytes
from functions.api.app import Api
from tests.support.hall import Client, Hall

T = TypeVar("T")

MEGABYTES_A_CORE = 1769
CACHED_FOR = timedelta(seconds=1)
COMPRESSED_FROM = 1000

# Assumed, since they can be measured only on AWS. A call's time includes boto3's.
READ_MS, WRITE_MS, PUBLISH_MS, RUNTIME_MS = 6, 15, 20, 2
CLOUDFRONT_HEADER_BYTES = 250


@dataclass(frozen=True, slots=True)
class Page:
    """A reply, as it leaves the cache."""

    value: Any
    etag: str | None
    header_bytes: int
    body_bytes: int


class Cloud:
    def __init__(self, hall: Hall) -> None:
        self.hall, self.meter = hall, Meter(hall.store)
        self.used = self.meter.used
        self._api = Api(hall.another_function(self.meter))
        self._stream_worker = hall.stream_worker_for(hall.another_function(self.meter))
        self._cache: dict[str, tuple[datetime, Page]] = {}

    def get(self, path: str, token: str | None, known: Page | None) -> Page:
        """Gives `known` itself for a 304."""
        page = self._forward("GET", path, token, known) if token else self._through_cache(path)
        is_known = known is not None and known.etag == page.etag
        self._count_reply(page.header_bytes + (0 if is_known else page.body_bytes))
        return known if known and is_known else page

    def send(self, method: str, path: str, token: str, body: object = None) -> Any:
        page = self._forward(method, path, token, None, body)
        self._count_reply(page.header_bytes + page.body_bytes)
        return page.value

    def poll_stream(self) -> None:
        """The clock's few invocations are counted with the relay's."""
        if self.hall.store.changes(1) or self.hall.timers.due(self.hall.now):
            self._invoke("RelayFunction", self._stream_worker.run_until_idle)

    def _count_reply(self, size: int) -> None:
        self.used["edge requests"] += 1
        self.used["bytes out"] += size

    def _through_cache(self, path: str) -> Page:
        until, page = self._cache.get(path, (self.hall.now, None))
        if page is None or until <= self.hall.now:
            page = self._forward("GET", path, None, page)
            self._cache[path] = (self.hall.now + CACHED_FOR, page)
        return page

    def _forward(
        self, method: str, path: str, token: str | None, known: Page | None, body: object = None
    ) -> Page:
        headers = {"If-None-Match": known.etag} if known and known.etag else {}
        key = None if method == "GET" else f"write-{self.used['gateway requests']}"
        client = Client(self._api, path, token)
        self.used["gateway requests"] += 1
        reply = self._invoke("ApiFunction", lambda: client.send(method, body=body, key=key, headers=headers))
        if known and reply.status == 304:
            return known
        content = reply.ok().content
        return Page(
            reply.json if path.startswith("/v1/") else None,
            reply.headers.get("ETag"),
            CLOUDFRONT_HEADER_BYTES + sum(len(name + value) + 4 for name, value in reply.headers.items()),
            len(gzip.compress(content, 4) if len(content) >= COMPRESSED_FROM else content),
        )

    def _invoke(self, function: str, work: Callable[[], T]) -> T:
        before, published, began = Counter(self.used), len(self.hall.bus.events), process_time()
        result = work()
        computing = 1000 * (process_time() - began) * max(1, MEGABYTES_A_CORE / megabytes(function))
        calls, events = self.used - before, len(self.hall.bus.events) - published
        waiting = READ_MS * calls["reads"] + WRITE_MS * calls["writes"] + PUBLISH_MS * ceil(events / 10)
        self.used[f"{function} ms"] += ceil(RUNTIME_MS + computing + waiting)
        self.used["invocations"] += 1
        self.used["events"] += events
        return result
