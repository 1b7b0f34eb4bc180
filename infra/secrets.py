"""The admin key and the key that signs tokens: in Secrets Manager on AWS, in two files on one machine."""

import logging
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING, Protocol

from botocore.exceptions import ClientError

from infra.aws import calling_aws
from infra.failures import Unavailable

if TYPE_CHECKING:
    from mypy_boto3_secretsmanager import SecretsManagerClient

ADMIN_KEY_FILE = "admin-key"
SIGNING_KEY_FILE = "signing-key"
CACHE_SECONDS = 300
RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class Keyring(Protocol):
    @property
    def admin_key(self) -> str: ...

    @property
    def signing_key(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Secrets:
    admin_key: str = field(repr=False)
    signing_key: str = field(repr=False)


class SecretsManagerSecrets:
    """Reads a key only when it is needed, and afresh now and then so that a rotation takes effect."""

    def __init__(
        self,
        client: "SecretsManagerClient",
        admin_key_arn: str,
        signing_key_arn: str,
        # Not the monotonic clock, which need not count the time that Lambda keeps a function frozen.
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._client = client
        self._admin_key_arn = admin_key_arn
        self._signing_key_arn = signing_key_arn
        self._clock = clock
        self._keys: dict[str, str] = {}
        self._fresh_until: dict[str, float] = {}

    @property
    def admin_key(self) -> str:
        return self._key(self._admin_key_arn)

    @property
    def signing_key(self) -> str:
        return self._key(self._signing_key_arn)

    def _key(self, arn: str) -> str:
        if arn in self._keys and self._clock() < self._fresh_until[arn]:
            return self._keys[arn]
        try:
            self._keys[arn] = self._read(arn)
            self._fresh_until[arn] = self._clock() + CACHE_SECONDS
        except (Unavailable, ClientError) as error:
            if arn not in self._keys:
                raise
            # Play goes on, and only one request in a while waits on the failing service.
            log.warning("Keeping the last key, since it could not be read again: %s", error)
            self._fresh_until[arn] = self._clock() + RETRY_SECONDS
        return self._keys[arn]

    def _read(self, arn: str) -> str:
        with calling_aws():
            return self._client.get_secret_value(SecretId=arn)["SecretString"]


def secrets_in(directory: Path, admin_key: str | None) -> Secrets:
    """The directory's secrets, made if they are missing. A given admin key is used instead, and not kept."""
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Secrets(
        admin_key=admin_key or _key_in(directory / ADMIN_KEY_FILE),
        signing_key=_key_in(directory / SIGNING_KEY_FILE),
    )


def _key_in(path: Path) -> str:
    if not path.exists():
        _write_privately(path, token_hex(32) + "\n")
    key = path.read_text(encoding="utf-8").strip()
    if not key:
        raise ValueError(f"{path} is empty. Put a key in it, or delete it to have a new one made.")
    return key


def _write_privately(path: Path, text: str) -> None:
    """Leave the whole file or none, whenever the power fails. `mkstemp` lets only the owner read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    os.replace(draft, path)
    _sync_directory(path.parent)


def _sync_directory(directory: Path) -> None:
    # Windows cannot open a directory.
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
