"""Runs the pages' logic under Node, with no browser, against the real API on a movable clock.

Each `*.test.mjs` writes its requests to stdout, a JSON line each, and reads the replies from stdin.
"""

import json
import subprocess
from pathlib import Path

import playwright
import pytest

from tests.support.hall import Hall

NODE = Path(playwright.__file__).parent / "driver" / "node"
REPORT = ["--test-reporter=tap", "--test-reporter-destination=stderr"]


def answer(hall, asked):
    match asked:
        case {"start": settings}:
            organizer = hall.started(**settings)
            return {"id": organizer.id, "token": organizer.token, **organizer.get("/tables").json}
        case {"wait": seconds}:
            hall.wait(seconds)
            return hall.now.timestamp() * 1000
        case {"settle": True}:
            return hall.settle()
        case {"method": method, "path": path, "token": token, "headers": headers, "body": body}:
            reply = hall.anyone.using(token).send(method, path, body and body.encode(), headers=headers)
            return {"status": reply.status, "headers": reply.headers, "body": reply.content.decode()}
    raise ValueError(f"The hall cannot answer {asked}.")


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parents[1].rglob("*.test.mjs")), ids=lambda path: path.name
)
def test_under_node(script, tmp_path):
    hall, report = Hall(), tmp_path / "report"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        report.open("w") as stderr,
        subprocess.Popen([NODE, *REPORT, script], stderr=stderr, **pipes) as node,
    ):
        for line in node.stdout:
            print(json.dumps(answer(hall, json.loads(line))), file=node.stdin, flush=True)
    hall.close()
    assert node.returncode == 0, report.read_text()
    assert "\nok 1 " in report.read_text()
