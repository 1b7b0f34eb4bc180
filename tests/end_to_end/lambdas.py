"""The three Lambda handlers on moto, behind an HTTP client, with a clock that moves only when told to."""

from base64 import b64decode
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import httpx

from functions import clock, relay, wiring
from functions.api import handler as api
from tests.support.aws import http_event, lambda_context, mock_stack

URL = "https://a1b2c3d4e5.execute-api.us-east-1.amazonaws.com"


class Lambdas:
    def __init__(self, stack):
        self.stack = stack
        self.now = datetime(2027, 3, 6, 18, tzinfo=UTC)
        self.http = httpx.Client(base_url=URL, transport=httpx.MockTransport(self._answer))

    def wait(self, seconds):
        """Every timer is delivered at every wait, so most come early, as they may."""
        self.now += timedelta(seconds=seconds)
        self._deliver(self.stack.stream_event(), relay.handler)
        self._deliver(self.stack.timer_event(), clock.handler)

    def _deliver(self, event, handler):
        if event:
            assert handler(event, lambda_context()) == {"batchItemFailures": []}

    def _answer(self, request):
        event = http_event(request.method, request.url, request.headers, request.content)
        reply = api.handler(event, lambda_context())
        body = b64decode(reply["body"]) if reply["isBase64Encoded"] else reply["body"]
        return httpx.Response(reply["statusCode"], headers=reply["headers"], content=body)


@contextmanager
def on_lambda():
    with mock_stack() as stack:
        lambdas = Lambdas(stack)
        with patch.object(wiring, "utc_now", lambda: lambdas.now):
            try:
                yield lambdas
            finally:
                wiring.on_aws.cache_clear()
