"""What the Lambda functions write to standard output. They run in a process of their own."""

import json
import subprocess
import sys

import pytest

from tests.end_to_end.lambdas import on_lambda
from tests.support.hall import hand
from tests.support.server import CHECKOUT


def a_short_day():
    with on_lambda() as lambdas:

        def post(path, token, body=None):
            return lambdas.http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})

        admin = lambdas.stack.admin_key
        made = post("/v1/tournaments", admin, {"name": "Open", "rules": {"seconds": 60}}).json()
        at, organizer = f"/v1/tournaments/{made['id']}", made["organizer_token"]
        post(f"{at}/teams", organizer, {"teams": [{"name": f"Team {n}"} for n in range(6)]})
        post(f"{at}/rounds/1/start", organizer)
        table = post(f"{at}/tables/1/token", organizer).json()["token"]
        for _ in range(2):
            post(f"{at}/rounds/1/games/1/hands", table, hand(1, (7, 7), (6, 6)))
        refused = post(f"{at}/rounds/1/games/1/hands", table, hand(2, (7, 7), (6, 7)))
        lambdas.http.get(f"/v1/tournaments/{organizer}/standings?token={table}")
        lambdas.wait(61.5)
        return {"tokens": [admin, organizer, table], "refused": refused.json()}


@pytest.fixture(scope="module")
def day():
    run = subprocess.run(
        [sys.executable, "-m", "tests.end_to_end.test_telemetry"],
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    *lines, facts = map(json.loads, run.stdout.splitlines())
    return {"lines": lines, "stderr": run.stderr, **facts}


def test_a_refusal_carries_the_request_id_of_its_log_line(day):
    [line] = [line for line in day["lines"] if line.get("request_id") == day["refused"]["request_id"]]
    assert (line["route"], line["status"], line["code"]) == ("record_hand", 422, "invalid_hand")


def test_no_token_is_logged_even_when_it_is_sent_in_the_address(day):
    assert [token for token in day["tokens"] if token in json.dumps(day["lines"]) + day["stderr"]] == []


@pytest.mark.parametrize(
    ("metric", "values"), [("HandsRecorded", [1]), ("Refusals", [1, 1]), ("TimerLateness", [1500])]
)
def test_metrics_count_what_happened(day, metric, values):
    assert [value for line in day["lines"] if "_aws" in line for value in line.get(metric, [])] == values


if __name__ == "__main__":
    print(json.dumps(a_short_day()))
