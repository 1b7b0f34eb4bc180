"""SAM and ministack, as `make stack` installs them, with no real account in reach."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import boto3
import httpx

from tests.support.aws import REGION
from tests.support.server import CHECKOUT

SAM = CHECKOUT / ".tools/sam/bin"
MINISTACK = CHECKOUT / ".tools/ministack/bin"
ROOT_KEY = "test"


def sam(folder, *arguments, **variables):
    # SAM asks PyPI for a newer release unless it has lately.
    (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
    environment = _environment(folder, SAM_CLI_TELEMETRY="0", __SAM_CLI_APP_DIR=str(folder), **variables)
    # An empty file stands in for the developer's samconfig.toml, which may name a real profile.
    config = folder / "samconfig.toml"
    config.write_text("version = 0.1\n")
    command = (SAM / "sam", *arguments, "--config-file", config)
    run = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stdout + run.stderr


@dataclass(frozen=True)
class Emulator:
    url: str
    log: Path

    def client(self, service):
        keys = {"aws_access_key_id": ROOT_KEY, "aws_secret_access_key": ROOT_KEY}
        return boto3.client(service, endpoint_url=self.url, region_name=REGION, **keys)

    def function_logs(self):
        logs = self.client("logs")
        return "\n".join(
            event["message"]
            for group in logs.describe_log_groups()["logGroups"]
            for event in logs.filter_log_events(logGroupName=group["logGroupName"])["events"]
        )


@contextmanager
def ministack(folder):
    port = _free_port()
    emulator = Emulator(f"http://127.0.0.1:{port}", folder / "ministack.log")
    environment = _environment(
        folder,
        PATH=f"{MINISTACK}{os.pathsep}{os.environ['PATH']}",
        TMPDIR=str(folder),
        GATEWAY_PORT=str(port),
        BIND_HOST="127.0.0.1",
        MINISTACK_HOST="127.0.0.1",
        # Holds each function to its role.
        AUTH="true",
        SFTP_ENABLED="0",
        IOT_MTLS_ENABLED="0",
    )
    with (
        emulator.log.open("w") as log,
        subprocess.Popen(
            [MINISTACK / "ministack"], cwd=folder, env=environment, stdout=log, stderr=log
        ) as it,
    ):
        try:
            eventually(lambda: it.poll() is not None or _answers(emulator.url))
            assert it.poll() is None, emulator.log.read_text()
            yield emulator
        finally:
            it.terminate()


def eventually(look, seconds=120):
    """The first thing that `look` finds. The limit only keeps a broken stack from hanging the run."""
    limit = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < limit, f"Nothing came in {seconds} seconds."
        time.sleep(0.2)
    return found


def _environment(folder, **variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | {
        "AWS_ACCESS_KEY_ID": ROOT_KEY,
        "AWS_SECRET_ACCESS_KEY": ROOT_KEY,
        "AWS_DEFAULT_REGION": REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "DOCKER_HOST": f"unix://{folder}/no-docker",
        "no_proxy": "127.0.0.1," + os.environ.get("no_proxy", ""),
        **variables,
    }


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _answers(url):
    try:
        return httpx.get(f"{url}/_ministack/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
