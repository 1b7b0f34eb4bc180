"""What stands around the handlers on AWS: the gateway, the stream, the delay queue and the SDK.

The services are moto's and the time is the test's. All that passes between them and a function goes through
a `Weather`, which may spoil it.
"""

import socket
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from unittest.mock import patch

import boto3
from aws_lambda_powertools.utilities.batch.exceptions import BatchProcessingError

from functions import clock, relay, webhooks, wiring
from functions.api import handler as api
from infra import aws
from infra.webhooks.network import Internet
from tests.support.aws import lambda_context, mock_stack
from tests.support.hall import START, Client
from tests.support.interleaving import Crash

VISIBILITY_TIMEOUT = timedelta(seconds=30)
TRIES = 30
WRITES = {"PutItem", "DeleteItem", "TransactWriteItems"}


@dataclass(frozen=True)
class Call:
    service: str
    operation: str
    params: dict


@dataclass
class Invocation:
    function: str
    # For the API, the method and the last word of the path.
    prepared: str
    calls: list = field(default_factory=list)
    is_spoiled: bool = False


class Weather:
    """Fair: everything arrives once, whole and on time."""

    def call(self, invocation, call, send):
        return send(call.params)

    def batches(self, records):
        return [records]

    def delays(self, seconds):
        return [seconds]


class Cloud:
    def __init__(self, stack, weather):
        self.stack, self.weather = stack, weather
        self.now = START
        self.invocations = []
        self.admin = Client(self, token=stack.admin_key)
        self.dynamodb = boto3.client("dynamodb")
        self._running = []
        self._delays = {}
        self._timers = []
        self._cutting_in = []
        self._tap_new_clients()

    def handle(self, event):
        """As a client would: the same request again after a crash or a 503."""
        words = [word for word in event["rawPath"].split("/")[4:] if not word.isdecimal()]
        prepared = " ".join([event["requestContext"]["http"]["method"], *words[-1:]])
        for _ in range(TRIES):
            with suppress(Crash):
                reply = self.invoke("ApiFunction", api.handler, event, prepared)
                if reply["statusCode"] != 503:
                    return reply
        raise AssertionError(f"{prepared} never got through.")

    def overlap(self, first, *others):
        """Each request is served between the read and the write of the one before, and so is the relay."""

        def cut_in():
            self.overlap(*others)
            self.relay()

        if others:
            self._cutting_in.append(cut_in)
        first()
        assert not self._cutting_in, "The first request wrote nothing, so the others did not overlap it."

    def relay(self):
        if event := self.stack.stream_event():
            for batch in self.weather.batches(event["Records"]):
                self._relay_batch(batch)

    def wait(self, seconds):
        """Delivers each timer when its delay is over, and no sooner."""
        until = self.now + timedelta(seconds=seconds)
        while True:
            self.relay()
            self._collect_timers()
            self._timers.sort(key=lambda timer: timer[0])
            if not self._timers or self._timers[0][0] > until:
                break
            visible_at, record = self._timers.pop(0)
            self.now = max(self.now, visible_at)
            self._ring(record)
        self.now = until

    def deliver_webhooks(self):
        """No receiver's name resolves, so each try fails without leaving this process."""
        event = self.stack.delivery_event()
        assert self.invoke("WebhooksFunction", webhooks.handler, event) == {"batchItemFailures": []}

    def invoke(self, function, handler, event, prepared=""):
        invocation = Invocation(function, prepared)
        self.invocations.append(invocation)
        self._running.append(invocation)
        try:
            return handler(event, lambda_context())
        finally:
            self._running.pop()

    def calls(self, *operations):
        return [call for each in self.invocations for call in each.calls if call.operation in operations]

    def _relay_batch(self, records):
        """Lambda starts again from the first record that failed."""
        for _ in range(TRIES):
            with suppress(Crash):
                reply = self.invoke("RelayFunction", relay.handler, {"Records": records})
                failed = {each["itemIdentifier"] for each in reply["batchItemFailures"]}
                if not failed:
                    return
                numbers = [record["dynamodb"]["SequenceNumber"] for record in records]
                records = records[min(map(numbers.index, failed)) :]
        raise AssertionError("A batch blocks its shard.")

    def _collect_timers(self):
        event = self.stack.timer_event() if self._delays else None
        for record in event["Records"] if event else ():
            sent_at, delay = self._delays.pop(record["messageId"])
            self._timers += [(sent_at + timedelta(seconds=s), record) for s in self.weather.delays(delay)]

    def _ring(self, record):
        with suppress(Crash, BatchProcessingError):
            if not self.invoke("ClockFunction", clock.handler, {"Records": [record]})["batchItemFailures"]:
                return
        self._timers.append((self.now + VISIBILITY_TIMEOUT, record))

    def _tap_new_clients(self):
        """The tests' own clients come from boto3's session, so only the product's are tapped."""
        cloud = self

        class Tapped:
            def _make_api_call(self, operation, params):
                call = Call(self.meta.service_model.service_name, operation, params)
                return cloud._pass_on(call, super()._make_api_call)

        def tap(base_classes, **_):
            base_classes.insert(0, Tapped)

        aws.session().register("creating-client-class", tap)

    def _pass_on(self, call, make_call):
        def send(params):
            reply = make_call(call.operation, params)
            if params.get("QueueUrl") == self.stack.environ["TIMER_QUEUE_URL"]:
                self._delays[reply["MessageId"]] = self.now, params["DelaySeconds"]
            return reply

        if call.operation in WRITES and self._cutting_in:
            self._cutting_in.pop()()
        invocation = self._running[-1]
        invocation.calls.append(call)
        return self.weather.call(invocation, call, send)


def _no_such_host(*_):
    raise socket.gaierror


@contextmanager
def cloud_under(weather):
    with mock_stack() as stack, ExitStack() as patches:
        cloud = Cloud(stack, weather)
        patches.enter_context(patch.object(wiring, "utc_now", lambda: cloud.now))
        patches.enter_context(patch.object(Internet, "resolve", _no_such_host))
        # Each function starts cold, and shares no client or cache with another.
        for module in (api, relay, clock, webhooks):
            patches.enter_context(patch.object(module, "on_aws", cache(wiring.on_aws.__wrapped__)))
        yield cloud
