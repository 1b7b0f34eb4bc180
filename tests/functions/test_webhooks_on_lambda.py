from threading import Event

import pytest

from functions import webhooks, wiring
from tests.end_to_end.lambdas import on_lambda
from tests.support.aws import lambda_context
from tests.support.internet import FakeInternet


@pytest.fixture
def internet(monkeypatch):
    internet = FakeInternet()
    monkeypatch.setattr(wiring, "Internet", lambda: internet)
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
