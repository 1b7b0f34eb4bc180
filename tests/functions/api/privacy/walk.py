"""Every request that the OpenAPI document describes, so that a new route is walked with no change here."""

import gzip
import re
from dataclasses import dataclass
from itertools import product

from tests.functions.api.privacy.days import seeded_ids
from tests.support.contract import operations
from tests.support.hall import Client

_NUMBERS = (1, 2, 3)


@dataclass(frozen=True)
class Request:
    operation: str
    method: str
    address: str
    body: object

    def __str__(self):
        return f"{self.method} {self.address}"


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict
    text: str


def requests(day):
    """With each value of each parameter, and with the document's example as the body."""
    in_path = {
        "tournament": [day.organizer.id],
        "night": [day.organizer.id],
        "season": [day.league.id],
        "signup": day.signups,
        "round": _NUMBERS,
        "table": (1, 2, 3, 4),
        "team": range(1, 9),
        **{name: [1] for name in ("hand", "ruling", "volunteer", "webhook", "member")},
    }
    for method, template, operation in operations():
        names = re.findall(r"{(\w+)}", template)
        paths = product(*(in_path[name] for name in names))
        for values, query, body in product(paths, _queries(operation), _bodies(method, operation)):
            path = template.format(**dict(zip(names, values, strict=True)))
            yield Request(operation["operationId"], method, path + query, body)


def _bodies(method, operation):
    """A caller may be allowed one field of a patch, and not the rest."""
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
    is_divisible = method == "PATCH" and body and len(body) > 1
    return [{field: value} for field, value in body.items()] if is_divisible else [body]


def _queries(operation):
    yield ""
    for parameter in operation.get("parameters", ()):
        if parameter["in"] == "query":
            schema = parameter["schema"].get("anyOf", [parameter["schema"]])[0]
            of_type = {"boolean": ("true", "false"), "integer": _NUMBERS}.get(schema.get("type"), ())
            yield from (f"?{parameter['name']}={value}" for value in schema.get("enum", of_type))


def answers(day, caller, sent):
    """Each request meets the day as it was left: after a write that succeeds, the data is put back."""
    hall = day.restored()
    for request in sent:
        with seeded_ids(2):
            reply = Client(hall.api, token=day.tokens[caller]).send(
                request.method, request.address, request.body
            )
        content = gzip.decompress(reply.content) if reply.content.startswith(b"\x1f\x8b") else reply.content
        request_id = reply.headers.pop("Request-Id")
        yield Answer(reply.status, reply.headers, content.decode().replace(request_id, ""))
        if request.method != "GET" and reply.status < 400:
            hall.close()
            hall = day.restored()
    hall.close()
