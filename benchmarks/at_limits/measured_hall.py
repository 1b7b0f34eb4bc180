"""The tests' hall on either store, with a note taken of the largest and the slowest of everything."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import process_time
from typing import Any

from benchmarks.at_limits.table import Table
from functions.api.app import Api
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra.store.port import Change, Delete, Store
from tests.support.hall import ADMIN_KEY, Client, Hall

# As in template.yaml.
STREAM_BATCH = 100
# Allowed for an item's attribute names and numbers.
ITEM_OVERHEAD = 100

Peak = tuple[float, str]


@dataclass
class Peaks:
    """Each is a figure, and the name of what reached it."""

    item: Peak = (0, "")
    reply: Peak = (0, "")
    request: Peak = (0, "")
    refusal: Peak = (0, "")
    refused: int = 0
    not_refused: list[str] = field(default_factory=list)


class MeasuredHall(Hall):
    def __init__(self, path: str, on_dynamo: bool) -> None:
        super().__init__(path)
        self.peaks, self.scene, self.seconds = Peaks(), "", 0.0
        self._table = Table() if on_dynamo else None
        self._measured = MeasuredStore(self._table.store() if self._table else self.store, self)
        self.start_cold()
        self.api = self
        self.anyone, self.admin = Client(self), Client(self, token=ADMIN_KEY)

    def start_cold(self) -> None:
        """The next request meets a function that has nothing in its caches."""
        self.deps = self.another_function(self._measured)
        self._api = Api(self.deps)

    def handle(self, event: dict[str, Any]) -> dict[str, Any]:
        start = process_time()
        reply = self._api.handle(event)
        self.seconds = process_time() - start
        path = re.sub(r"^/v1/tournaments/\w+", "T", event["rawPath"])
        name = f"`{event['requestContext']['http']['method']} {path}`, {self.scene}"
        # As Lambda's runtime for Python 3.13 writes it.
        size = len(json.dumps(reply, ensure_ascii=False).encode())
        self.peaks.reply = max(self.peaks.reply, (size, name))
        self.peaks.request = max(self.peaks.request, (self.seconds, name))
        return reply

    def settle(self) -> None:
        while True:
            for timer in self.timers.due(self.now):
                TimerService(self.deps).handle(timer)
                self.timers.done(timer)
            if self._table:
                keys, self._table.stream = (
                    self._table.stream[:STREAM_BATCH],
                    self._table.stream[STREAM_BATCH:],
                )
            else:
                changes = self.store.changes(STREAM_BATCH)
                keys = [key for _, key in changes]
                self.store.forget_changes(through=max((number for number, _ in changes), default=0))
            if not keys:
                return
            failed = Relay(self.deps).follow(keys)
            assert not failed, f"The relay failed, {self.scene}."
            self.bus.events.clear()


class MeasuredStore:
    """A store that weighs what is written to it."""

    def __init__(self, store: Store, hall: MeasuredHall) -> None:
        self.read, self.query = store.read, store.query
        self._store, self._venue = store, hall

    def write(self, changes: Sequence[Change]) -> None:
        for item in (change.item for change in changes if not isinstance(change, Delete)):
            size = len(item.body) + len("".join(item.key)) + ITEM_OVERHEAD
            self._venue.peaks.item = max(self._venue.peaks.item, (size, self._venue.scene))
        self._store.write(changes)
