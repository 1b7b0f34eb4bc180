"""A 64-team tournament in its first round, and new processes that each answer its first hand."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.cold.stub import TABLE, Stub
from functions.storage import keys
from functions.wiring import utc_now
from tests.support.aws import REGION, http_event
from tests.support.hall import ADMIN_KEY, Hall, hand

RUNTIME = Path(__file__).with_name("runtime.py")
SECRETS = {"admin-key": ADMIN_KEY, "signing-key": "the-signing-key"}


@dataclass(frozen=True)
class Start:
    # Of the processor, from the start of the process to its answer.
    seconds: float
    modules: list[str]
    calls: list[tuple[str, dict[str, Any]]]


@dataclass(frozen=True)
class FirstHand:
    stub: Stub
    event: dict[str, Any]

    def answered_by(self, python: list[str], folder: Path, module: str, **variables: str) -> Start:
        self.stub.calls = []
        command = [*python, str(RUNTIME), str(folder), module, json.dumps(self.event)]
        output = subprocess.check_output(command, env=self._environ | variables, timeout=60)
        report = json.loads(output.splitlines()[-1])
        reply = report["reply"]
        if reply["statusCode"] != 201 or len(json.loads(reply["body"])["hands"]) != 1:
            raise RuntimeError(f"{module} did not take the hand: {reply}")
        return Start(report["seconds"], report["modules"], self.stub.calls)

    @property
    def _environ(self) -> dict[str, str]:
        url = f"http://127.0.0.1:{self.stub.server_port}"
        return {
            "AWS_ENDPOINT_URL": url,
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_DEFAULT_REGION": REGION,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "TABLE_NAME": TABLE,
            "TIMER_QUEUE_URL": f"{url}/timers",
            "DELIVERY_QUEUE_URL": f"{url}/deliveries",
            "EVENT_BUS_NAME": "spadeboard",
            "ADMIN_KEY_ARN": "admin-key",
            "SIGNING_KEY_ARN": "signing-key",
        }


@contextmanager
def first_hand() -> Iterator[FirstHand]:
    with closing(Hall()) as hall:
        hall.now = utc_now()
        organizer = hall.started(64)
        tablet = organizer.tablet()
        items = {item.key: item for item in hall.store.query(keys.root(organizer.id).partition)}
    headers = {"Authorization": f"Bearer {tablet.token}", "Content-Type": "application/json"}
    body = json.dumps(hand(1, ns=(6, 7), ew=(6, 6))).encode()
    with Stub(items, SECRETS).serving() as stub:
        yield FirstHand(stub, http_event("POST", f"{tablet.path}/hands", headers, body))
