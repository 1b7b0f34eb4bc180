"""The examples in the docs, run as a reader would run them."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ADMIN_KEY, CHECKOUT, serving

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (CHECKOUT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE
    )


@pytest.mark.skipif(not shutil.which("curl") and not os.environ.get("CI"), reason="needs curl")
@pytest.mark.parametrize("page", ["api.md", "organizing.md", "rosters.md"])
def test_the_shell_examples_print_what_they_say(page, tmp_path):
    script = "\n".join(blocks(page, "sh"))
    with serving(tmp_path) as server:
        environment = {"PATH": os.environ["PATH"], "BASE": server.url, "SPADEBOARD_ADMIN_KEY": ADMIN_KEY}
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            env=environment,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr
    promised, printed = re.findall(r"^# => (.*)", script, re.MULTILINE), iter(run.stdout.splitlines())
    assert promised
    assert [line for line in promised if line in printed] == promised


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_draw_can_be_checked_as_its_page_says():
    [example] = blocks("draw.md", "python")
    run = subprocess.run(
        [sys.executable, "-c", example], cwd=CHECKOUT, capture_output=True, text=True, check=True
    )
    assert "byes=(3,)" in run.stdout.splitlines()[0]
