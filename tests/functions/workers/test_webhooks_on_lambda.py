import json
import logging
from threading import Event

import pytest

from functions import webhooks, wiring
from infra.failures import Unavailable
from tests.end_to_end.lambdas import on_lambda
from tests.support.aws import lambda_context
from tests.support.internet import FakeInternet


@pytest.fixture
def internet(monkeypatch):
    internet = FakeInternet()
    monkeypatch.setattr("infra.webhooks.network.Internet", lambda: internet)
    return internet


@pytest.fixture
def lambdas(internet):
    """With one event queued for slow.test, and then for a.test."""
    with on_lambda() as lambdas:
        http = lambdas.http
        http.headers["Authorization"] = f"Bearer {lambdas.stack.admin_key}"
        path = "/v1/tournaments/" + http.post("/v1/tournaments", json={"name": "Open"}).json()["id"]
        for host in ("slow.test", "a.test"):
            http.post(f"{path}/webhooks", json={"url": f"https://{host}", "types": ["teams.changed"]})
        http.post(f"{path}/teams", json={"teams": [{"name": "Aces"}]})
        lambdas.wait(0)
        yield lambdas


def deliver(lambdas):
    assert webhooks.handler(lambdas.stack.delivery_event(), lambda_context()) == {"batchItemFailures": []}


def test_a_failure_is_queued_again_and_not_tried_early(lambdas, internet):
    internet.answers["slow.test"] = 503
    deliver(lambdas)
    internet.answers.clear()
    lambdas.wait(4)
    deliver(lambdas)
    assert len(internet.heard_by("slow.test")) == 1
    lambdas.wait(1)
    deliver(lambdas)
    assert [len(internet.heard_by(host)) for host in ("slow.test", "a.test")] == [2, 1]
    assert lambdas.stack.delivery_event() is None


def test_a_slow_receiver_holds_up_no_other_in_its_batch(lambdas, internet):
    other_has_heard = Event()
    internet.answers = {
        "slow.test": lambda: 200 if other_has_heard.wait(30) else 504,
        "a.test": lambda: other_has_heard.set() or 200,
    }
    deliver(lambdas)
    assert lambdas.stack.delivery_event() is None


def test_an_unreadable_message_fails_alone(lambdas, internet):
    event = lambdas.stack.delivery_event()
    event["Records"].insert(0, {"messageId": "torn", "body": "{"})
    assert webhooks.handler(event, lambda_context()) == {"batchItemFailures": [{"itemIdentifier": "torn"}]}
    assert len(internet.posts) == 2


def test_our_own_bug_is_counted_and_logged_with_its_frames_but_not_its_text(
    lambdas, internet, capsys, caplog
):
    def buggy_step():
        raise KeyError(internet.answers.keys())

    internet.answers["slow.test"] = buggy_step
    log = logging.getLogger("functions.workers.webhook_delivery")
    log.addHandler(caplog.handler)
    try:
        deliver(lambdas)
    finally:
        log.removeHandler(caplog.handler)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["DeliveryFaults"] for line in lines if "DeliveryFaults" in line] == [[1]]
    assert "KeyError" in caplog.text
    assert "in buggy_step" in caplog.text
    assert "slow.test" not in caplog.text


def test_when_retries_cannot_be_queued_only_their_messages_are_handed_back(lambdas, internet):
    def refuse(*arguments):
        raise Unavailable

    internet.answers["slow.test"] = 503
    event = lambdas.stack.delivery_event()
    wiring.on_aws().deliveries.add = refuse
    (failure,) = webhooks.handler(event, lambda_context())["batchItemFailures"]
    assert failure["itemIdentifier"] == event["Records"][0]["messageId"]
