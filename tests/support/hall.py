"""The whole product in one process, on a clock that the test moves."""

import json
from base64 import b64decode
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from functions.api.app import Api
from functions.local.stream_worker import StreamWorker
from functions.local.webhook_worker import WebhookWorker
from functions.services.auth import Tokens
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.retries import RetryPolicy
from functions.services.execution.runner import CommandRunner
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra.secrets import Secrets
from infra.store.sqlite import SqliteStore
from infra.timers.sqlite import SqliteTimers
from infra.webhooks.sender import Sender
from infra.webhooks.sqlite import SqliteDeliveries
from tests.support.aws import http_event
from tests.support.internet import FakeInternet

ADMIN_KEY = "the-admin-key"
SIGNING_KEY = "the-signing-key"
START = datetime(2027, 3, 6, 18, tzinfo=UTC)


def hand(number, ns, ew, **more):
    """Each side is (bid, tricks); either may be a list, by partner."""

    def side(bids, tricks):
        return {
            "bids": bids if isinstance(bids, list) else [bids],
            "tricks": tricks if isinstance(tricks, list) else [tricks],
        }

    return {"number": number, "ns": side(*ns), "ew": side(*ew), **more}


@dataclass
class Reply:
    status: int
    headers: dict
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    def __getitem__(self, field):
        return self.json[field]

    @property
    def refusal(self):
        return self.status, self.json.get("code")

    def ok(self):
        assert self.status in (200, 201), self.content
        return self


class Client:
    """Requests under one path, with one token."""

    def __init__(self, api, path="", token=None):
        self.api, self.path, self.token = api, path, token

    def at(self, path):
        return Client(self.api, self.path + path, self.token)

    def using(self, token):
        return Client(self.api, self.path, token)

    def send(self, method, path="", body=None, *, key=None, headers=None):
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        sent |= ({"Idempotency-Key": key} if key else {}) | (headers or {})
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        reply = self.api.handle(http_event(method, f"https://spades.test{self.path}{path}", sent, content))
        content = b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"].encode()
        return Reply(reply["statusCode"], reply["headers"], content)

    def get(self, path="", **options):
        return self.send("GET", path, **options)

    def post(self, path="", body=None, **options):
        return self.send("POST", path, body, **options)

    def put(self, path="", body=None, **options):
        return self.send("PUT", path, body, **options)

    def patch(self, path="", body=None, **options):
        return self.send("PATCH", path, body, **options)

    def delete(self, path="", **options):
        return self.send("DELETE", path, **options)


class Organizer(Client):
    """A tournament, as its organizer sees it."""

    def __init__(self, hall, id, token):
        super().__init__(hall.api, f"/v1/tournaments/{id}", token)
        self.hall, self.id = hall, id

    @property
    def public(self):
        """Anyone, once the relay is idle."""
        self.hall.settle()
        return self.using(None)

    def game(self, round=1, table=1):
        return self.at(f"/rounds/{round}/games/{table}")

    def tablet(self, round=1, table=1):
        return self.game(round, table).using(self.get(f"/tables?count={table}").ok()["tables"][-1]["token"])

    def table(self, number):
        """The tournament, as the tablet at that table sees it."""
        return self.using(self.get(f"/tables?count={number}").ok()["tables"][-1]["token"])

    def queue(self):
        """Once the relay is idle, and every timer that is due has rung."""
        self.hall.settle()
        return self.get("/queue").ok().json

    def playing(self):
        """The round and the number of each table's game."""
        return {game["at_table"]: (game["round"], game["table"]) for game in self.queue()["playing"]}

    def waiting(self):
        return [(game["round"], game["table"]) for game in self.queue()["waiting"]]

    def rule_result(self, round, table, ns=300, ew=200):
        """End a game with scores from paper, which frees a called game's table at once."""
        ruling = {"kind": "result", "ns": ns, "ew": ew, "reason": "From paper"}
        return self.game(round, table).post("/rulings", ruling).ok()

    def standings(self):
        return {row["team"]["id"]: row for row in self.get("/standings").ok()["standings"]}

    def events(self, *types):
        """From the feed; `types` leave out "spadeboard."."""
        events, page = [], {"more": True, "cursor": ""}
        while page["more"]:
            page = self.public.get(f"/events?after={page['cursor']}").ok().json
            events += page["events"]
        return [event for event in events if not types or event["type"].removeprefix("spadeboard.") in types]


class RecordingBus:
    def __init__(self):
        self.events = []

    def publish(self, events):
        self.events += events


def at_once(work):
    future = Future()
    future.set_result(work())
    return future


class Hall:
    def __init__(self, path=":memory:"):
        self.now = START
        self.store, self.timers, self.bus = SqliteStore(path), SqliteTimers(path), RecordingBus()
        self.deliveries, self.internet = SqliteDeliveries(path), FakeInternet()
        self.deps = self.another_function(self.store)
        self.api = Api(self.deps)
        self.stream_worker = self.stream_worker_for(self.deps)
        self.webhook_worker = WebhookWorker(self.deps, self.deliveries, start=at_once)
        self.anyone = Client(self.api)
        self.admin = self.anyone.using(ADMIN_KEY)

    def another_function(self, store):
        """As a second Lambda function would have: the same data, and caches of its own."""
        tokens = Tokens(Secrets(ADMIN_KEY, SIGNING_KEY))
        runner = CommandRunner(store, tokens, lambda: self.now, RetryPolicy(sleep=lambda seconds: None))
        return Dependencies(runner, self.timers, self.bus, self.deliveries, Sender(self.internet))

    def stream_worker_for(self, deps):
        return StreamWorker(Relay(deps), TimerService(deps), deps.runner.now, self.store, self.timers)

    def settle(self):
        self.stream_worker.run_until_idle()
        while self.webhook_worker.take_turn():
            pass

    def wait(self, seconds):
        """Move the clock. Timers ring only on `settle`, so a test can beat them."""
        self.now += timedelta(seconds=seconds)

    def tournament(self, teams=6, **settings):
        made = self.admin.post("/v1/tournaments", {"name": "Spring Open", **settings}).ok()
        organizer = Organizer(self, made["id"], made["organizer_token"])
        if teams:
            organizer.post("/teams", {"teams": [{"name": f"Team {n}"} for n in range(1, teams + 1)]}).ok()
        return organizer

    def started(self, teams=6, **settings):
        """A tournament in its first round."""
        organizer = self.tournament(teams, **settings)
        organizer.post("/draw", {"seed": "spring"}).ok()
        organizer.post("/rounds/1/start").ok()
        return organizer

    def called(self, teams=6, tables=2, stage=None, **settings):
        """A tournament whose one stage has begun to call its games. `stage` has further keys for it."""
        return self.started(teams, stages=[{"draw": "random", "tables": tables, **(stage or {})}], **settings)

    def close(self):
        self.store.close()
        self.timers.close()
        self.deliveries.close()
