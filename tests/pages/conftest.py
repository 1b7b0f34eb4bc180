"""Real Chromium against a real `spadeboard serve`."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.pages.stage import Stage
from tests.support.server import serving

# Not localhost, which browsers take for a secure context. A hall's network is none.
HALL = "hall.test"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The screens' tests need `chromium` on the PATH."
        )
    only_here = f"--host-resolver-rules=MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*QUIET, "--no-proxy-server", only_here]
        )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("pages")) as server:
        yield server


@pytest.fixture
def stage(browser, server):
    stage = Stage(browser, server, server.url.replace("127.0.0.1", HALL))
    yield stage
    stage.close()
    assert stage.errors == []
