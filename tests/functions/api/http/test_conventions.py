"""Problems, ETags, CORS and the time."""

import ast
import re

import pytest

from functions.api.app import Api
from infra.failures import Conflict
from tests.core.notation import written
from tests.support.hall import Client
from tests.support.server import CHECKOUT

HAND = written(1, "7/7 6/6")


def names(header):
    return {name.strip().lower() for name in header.split(",")}


def test_a_refusal_is_a_problem_document(tablet):
    refused = tablet.post("/hands", HAND | {"delaer": "west"})
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert (refused.status, refused["status"], refused["code"]) == (422, 422, "invalid_request")
    assert refused["errors"] == [{"field": "delaer", "message": "There is no such field."}]
    assert "delaer" in refused["detail"]


@pytest.mark.parametrize("body", [b"{", b"number=1", b'{"reason": "\xff"}', b'{"number": NaN}'])
def test_a_body_that_is_not_json_in_utf_8_is_unreadable(tablet, body):
    assert tablet.post("/hands", body).refusal == (400, "unreadable")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([HAND], "body"),
        (b"null", "body"),
        (HAND | {"number": 0}, "number"),
        (HAND | {"ns": {"bids": ["7"], "tricks": [7]}}, "ns.bids[0]"),
        (HAND | {"ew": {"bids": [6], "tricks": [5.5]}}, "ew.tricks[0]"),
        (HAND | {"played_at": "2027-03-06T18:00:00"}, "played_at"),
        (HAND | {"played_at": "2027-02-30T18:00:00Z"}, "played_at"),
        ({"number": 1, "ns": HAND["ns"]}, "ew"),
    ],
)
def test_a_faulty_field_is_named(tablet, body, field):
    refused = tablet.post("/hands", body)
    assert (*refused.refusal, refused["errors"][0]["field"]) == (422, "invalid_request", field)


def test_a_route_with_no_fields_refuses_one_by_name(organizer):
    assert organizer.post("/rounds/1/pause", {"seconds": 60})["errors"][0]["field"] == "seconds"
    assert organizer.get("/rounds/1")["status"] == "running"


@pytest.mark.parametrize(
    "path",
    [
        "x",
        "/scores",
        "/teams/7",
        "/teams/aces",
        "/rounds/0",
        "/rounds/6",
        "/rounds/one",
        "/rounds/1/games/4",
        "/tables/0",
    ],
)
def test_what_does_not_exist_is_not_found(organizer, path):
    assert organizer.public.get(path).refusal == (404, "not_found")


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_an_unchanged_read_is_304_until_there_is_a_write(tablet, form):
    condition = {"If-None-Match": form.format(tablet.get().headers["ETag"])}
    unchanged = tablet.get(headers=condition)
    assert (unchanged.status, unchanged.content) == (304, b"")
    write = tablet.post("/hands", HAND)
    changed = tablet.get(headers=condition)
    assert (changed.status, changed.headers["ETag"]) == (200, write.headers["ETag"])


@pytest.mark.parametrize("path", ["/rounds", "/rounds/1", "/rounds/1/games/1", "/tables/1"])
def test_an_etag_covers_what_the_clock_changes(hall, organizer, path):
    condition = {"If-None-Match": organizer.get(path).headers["ETag"]}
    hall.wait(600)
    assert organizer.get(path, headers=condition).status == 304
    hall.wait(600)
    assert organizer.get(path, headers=condition).status == 200


def test_every_reply_has_the_time_and_may_be_read_from_any_origin(hall, organizer):
    hall.wait(1.25)
    unchanged = organizer.get(headers={"If-None-Match": organizer.get().headers["ETag"]})
    for reply in (organizer.get(), unchanged, organizer.get("/scores"), organizer.using("guess").get()):
        assert reply.headers["Server-Time"] == "2027-03-06T18:00:01.250Z"
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert names(reply.headers["Access-Control-Expose-Headers"]) >= {
            "server-time",
            "age",
            "etag",
            "retry-after",
        }


def test_a_browser_may_ask_before_it_writes(tablet):
    asked = tablet.using(None).send("OPTIONS", "/hands", headers={"Origin": "https://club.test"})
    assert asked.status == 204
    assert names(asked.headers["Access-Control-Allow-Methods"]) >= {"get", "post", "put", "patch", "delete"}
    assert names(asked.headers["Access-Control-Allow-Headers"]) >= {
        "authorization",
        "content-type",
        "idempotency-key",
        "if-none-match",
    }


def test_a_reply_with_tokens_in_it_is_never_cached(organizer):
    assert organizer.get("/tables").headers["Cache-Control"] == "no-store"


class Unwritable:
    """A store that reads as usual, and fails every write."""

    def __init__(self, store, failure):
        self.store, self.failure = store, failure

    def __getattr__(self, name):
        return getattr(self.store, name)

    def write(self, writes):
        raise self.failure


@pytest.mark.parametrize(
    ("failure", "status", "retry_after"), [(Conflict(), 503, "1"), (OSError("disk 3 is full"), 500, None)]
)
def test_a_write_that_fails_is_a_problem_and_can_be_retried(hall, tablet, failure, status, retry_after):
    api = Api(hall.another_function(Unwritable(hall.store, failure)))
    failed = Client(api, tablet.path, tablet.token).post("/hands", HAND, key="k")
    assert (failed.status, failed["status"], failed.headers.get("Retry-After")) == (
        status,
        status,
        retry_after,
    )
    assert b"disk 3" not in failed.content
    assert tablet.post("/hands", HAND, key="k").status == 201


def test_every_fault_in_a_query_is_listed_and_a_value_keeps_its_commas(hall):
    game = hall.started().game()
    assert [each["field"] for each in game.delete("/held?place=0&reason=%20")["errors"]] == [
        "place",
        "reason",
    ]
    game.post(
        "/hands", {"number": 1, "ns": {"bids": [7], "tricks": [7]}, "ew": {"bids": [6], "tricks": [6]}}
    ).ok()
    game.delete("/hands/1?reason=Misdeal,%20redealt").ok()
    assert game.get("/log")["entries"][-1]["reason"] == "Misdeal, redealt"


def test_a_path_has_one_spelling_since_an_idempotency_key_goes_with_it(hall):
    assert hall.started().get("/standings/").status == 404


def test_no_refusal_or_warning_of_the_rules_speaks_of_a_parameter_or_a_route():
    """An organizer reads them. What a program needs goes in the problem's other fields."""
    spoken = [
        f"{path.name}: {node.value}"
        for path in (CHECKOUT / "core").rglob("*.py")
        for statement in ast.walk(ast.parse(path.read_text()))
        if isinstance(statement, ast.Raise | ast.Yield | ast.Return | ast.Assign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(spoken) > 500
    assert [each for each in spoken if re.search(r"\?[a-z_]+=|\b(PUT|POST|DELETE) |curl", each)] == []


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"signup": {"payment_url": "venmo.com/bob"}}, "starting with https://"),
        ({"signup": {"currency": "$"}}, "three capital letters"),
        ({"rules": {"notes": ["No\atalking"]}}, "one line"),
    ],
)
def test_text_of_the_wrong_shape_is_refused_in_words_and_not_with_a_pattern(organizer, settings, said):
    refused = organizer.patch("", settings)
    assert refused.status == 422
    assert said in refused["errors"][0]["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "said"),
    [
        ("POST", "/teams", {"teams": [{"name": "Aces", "pool": "red"}]}, "capital letters"),
        ("POST", "/teams?skip_rows=2-5", {"teams": [{"name": "Aces"}]}, "row numbers"),
        ("PUT", "/network/cards", {"url": "hall"}, "nothing after its port"),
    ],
)
def test_a_pool_rows_to_skip_and_an_address_are_refused_in_words(organizer, method, path, body, said):
    refused = organizer.send(method, path, body)
    assert refused.status == 422
    assert said in refused["errors"][0]["message"]
