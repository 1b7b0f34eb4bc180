"""The SQLite file that holds everything on one machine: its schema, its durability and its failures."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from infra.failures import Unavailable

APPLICATION_ID = int.from_bytes(b"SPAD")
LOCK_WAIT_SECONDS = 2.0

_FIRST_SCHEMA = (
    """CREATE TABLE items (
        pk TEXT NOT NULL,
        sk TEXT NOT NULL,
        version INTEGER NOT NULL,
        format INTEGER NOT NULL,
        watched INTEGER NOT NULL,
        expires_at INTEGER,
        body BLOB NOT NULL,
        PRIMARY KEY (pk, sk)
    )""",
    "CREATE INDEX items_by_expiry ON items (expires_at) WHERE expires_at IS NOT NULL",
    # AUTOINCREMENT, so that a number is not given again once the table has been emptied.
    "CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, pk TEXT NOT NULL, sk TEXT NOT NULL)",
    "CREATE TABLE timers (due TEXT NOT NULL, message TEXT NOT NULL, PRIMARY KEY (due, message))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_DELIVERIES = (
    "CREATE TABLE deliveries (lane TEXT NOT NULL, due TEXT NOT NULL, message TEXT NOT NULL UNIQUE)",
    "CREATE INDEX deliveries_by_lane ON deliveries (lane, due)",
)
# A file at version N has had the first N of these.
_UPGRADES = (_FIRST_SCHEMA, _DELIVERIES)
SCHEMA_VERSION = len(_UPGRADES)

_DURABILITY = (
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = FULL",
    # On macOS a plain fsync leaves the write in the drive's cache.
    "PRAGMA fullfsync = ON",
)

_PASSING_TROUBLE = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}


class UnusableDatabase(Exception):
    """The file is not one that this release can work with. The message is fit to show to a person."""


class Database:
    """One connection, which any thread may use, one at a time."""

    def __init__(self, path: Path | str) -> None:
        self._path = path
        try:
            self._connection = sqlite3.connect(
                path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._prepare()
        except sqlite3.DatabaseError as error:
            raise UnusableDatabase(f"{path} cannot be opened as a Spadeboard database: {error}.") from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._connection
        except sqlite3.OperationalError as error:
            # The low byte is the kind of error, and the rest its detail.
            if error.sqlite_errorcode & 0xFF in _PASSING_TROUBLE:
                raise Unavailable(f"{self._path}: {error}") from error
            raise

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._connection.close()

    def _prepare(self) -> None:
        try:
            # First, so that a file which is not ours is left as it was.
            self._ensure_schema()
            with self.reading() as connection:
                for pragma in _DURABILITY:
                    connection.execute(pragma)
        except BaseException:
            self.close()
            raise

    def _ensure_schema(self) -> None:
        with self.writing() as connection:
            owner, version, tables = connection.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if not tables:
                version = 0
            elif owner != APPLICATION_ID:
                raise UnusableDatabase(f"{self._path} is another program's database, not Spadeboard's.")
            elif version > SCHEMA_VERSION:
                raise UnusableDatabase(
                    f"{self._path} was written by a newer release of Spadeboard. Upgrade to open it."
                )
            for number, upgrade in enumerate(_UPGRADES[version:], start=version + 1):
                for statement in (*upgrade, f"PRAGMA user_version = {number}"):
                    connection.execute(statement)
