"""Reading server-sent events as a browser does."""

import json
from contextlib import contextmanager
from typing import NamedTuple

ACCEPT = {"Accept": "text/event-stream"}


class Message(NamedTuple):
    id: str
    event: dict | None

    @property
    def type(self):
        return self.event and self.event["type"].removeprefix("spadeboard.")


def messages_in(lines):
    """Without the heartbeats."""
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
            continue
        if "id" in fields:
            yield Message(fields["id"], json.loads(fields.get("data", "null")))
        fields = {}


@contextmanager
def following(http, path, token=None, headers=None):
    """The messages of a real server's stream, as they come. The first has no event."""
    sent = ACCEPT | ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    with http.stream("GET", path, headers=sent) as reply:
        assert reply.headers["content-type"] == "text/event-stream", reply.read()
        yield messages_in(reply.iter_lines())
