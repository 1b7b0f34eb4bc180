"""The SQLite file that holds everything on one machine: its schema, its durability and its failures."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from infra import disk
from infra.failures import DiskTrouble, Unavailable

IN_MEMORY = ":memory:"
APPLICATION_ID = int.from_bytes(b"SPAD")
LOCK_WAIT_SECONDS = 1.0
# SQLite's own wait looks less and less often, and so misses the short gaps between another's writes.
LOCK_POLL_SECONDS = 0.001
# Writes follow each other with no gap for this long, or in a rush each would wait for a turn of its own.
RUN_SECONDS = 0.02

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

_PASSING_TROUBLE = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_IOERR}
# How SQLite may report a full disk or an emptied file, without naming the cause.
_SIGNS_OF_DISK_TROUBLE = {sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class UnusableDatabase(Exception):
    """The file is not one that this release can work with. The message is fit to show to a person."""


class Database:
    """One connection, which any thread may use, one at a time."""

    def __init__(self, path: Path | str) -> None:
        self._path = path
        self._file: disk.DatabaseFile | None = None
        self._is_gathering = self._has_gathered = False
        self._last_wrote = self._run_began = 0.0
        self._gap_seconds = 0.0
        try:
            self._connection = sqlite3.connect(
                path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._prepare()
        except sqlite3.DatabaseError as error:
            if trouble := self.trouble():
                raise DiskTrouble(trouble) from error
            raise UnusableDatabase(f"{path} cannot be opened as a Spadeboard database: {error}.") from error

    @staticmethod
    def at(place: "Place") -> "Database":
        return place if isinstance(place, Database) else Database(place)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._connection
        except sqlite3.DatabaseError as error:
            # The low byte is the kind of error, and the rest its detail.
            kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if kind == sqlite3.SQLITE_FULL:
                raise DiskTrouble(disk.FULL) from error
            if kind in _SIGNS_OF_DISK_TROUBLE and (trouble := self.trouble()):
                raise DiskTrouble(trouble) from error
            if kind in _PASSING_TROUBLE:
                raise Unavailable(f"{self._path}: {error}") from error
            raise

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Undone if the block raises, and else on disk when it ends, or when `together` around it does."""
        with self.reading() as connection:
            if self._is_gathering:
                yield from self._as_one_of_many(connection)
            else:
                self._leave_gap_if_due()
                with connection:
                    self._begin()
                    if time.monotonic() - self._last_wrote >= self._gap_seconds:
                        self._run_began = time.monotonic()
                    yield connection
                    self._check_file_is_there()
                self._last_wrote = time.monotonic()

    @contextmanager
    def together(self) -> Iterator[None]:
        """One flush for the block's writes. Tell nobody of them until it ends: if it raises, none is kept."""
        self._is_gathering = True
        try:
            with self.reading() as connection, connection:
                yield
                self._check_nothing_was_undone()
                if self._has_gathered:
                    self._check_file_is_there()
        finally:
            self._is_gathering = self._has_gathered = False

    def leave_gaps(self) -> None:
        """Pause now and then from now on, so that a long run of writes keeps no other process waiting."""
        self._gap_seconds = 3 * LOCK_POLL_SECONDS

    def try_to_lock(self) -> bool:
        """Inside `together`: take the write lock now, unless another connection has it. Never waits."""
        self._has_gathered = self._try_to_begin()
        return self._has_gathered

    def trouble(self) -> str | None:
        """Why nothing can be saved until a person acts, if that is so."""
        if self._file and self._file.is_gone():
            return disk.GONE
        return disk.FULL if self._path != IN_MEMORY and disk.is_full(Path(self._path).parent) else None

    def close(self) -> None:
        self._connection.close()

    def _leave_gap_if_due(self) -> None:
        if self._last_wrote - self._run_began >= RUN_SECONDS:
            time.sleep(max(self._last_wrote + self._gap_seconds - time.monotonic(), 0))

    def _begin(self) -> None:
        give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
        while not self._try_to_begin():
            if time.monotonic() >= give_up_at:
                raise Unavailable(f"{self._path}: database is locked")
            time.sleep(LOCK_POLL_SECONDS)

    def _try_to_begin(self) -> bool:
        self._connection.execute("PRAGMA busy_timeout = 0")
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return False
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
        return True

    def _as_one_of_many(self, connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        self._check_nothing_was_undone()
        if not self._has_gathered:
            self._begin()
            self._has_gathered = True
        connection.execute("SAVEPOINT write")
        try:
            yield connection
        except BaseException:
            if connection.in_transaction:
                connection.execute("ROLLBACK TO write")
            raise
        finally:
            if connection.in_transaction:
                connection.execute("RELEASE write")

    def _check_nothing_was_undone(self) -> None:
        # On a full or failing disk, SQLite may roll back the whole transaction by itself.
        if self._has_gathered and not self._connection.in_transaction:
            if trouble := self.trouble():
                raise DiskTrouble(trouble)
            raise Unavailable(f"{self._path}: a failed write undid those before it.")

    def _check_file_is_there(self) -> None:
        if self._file and self._file.is_gone():
            raise DiskTrouble(disk.GONE)

    def _prepare(self) -> None:
        try:
            # First, so that a file which is not ours is left as it was.
            self._ensure_schema()
            with self.reading() as connection:
                for pragma in _DURABILITY:
                    connection.execute(pragma)
                # A read, which also makes the log if there is to be one.
                connection.execute("SELECT * FROM pragma_journal_mode").fetchone()
            if self._path != IN_MEMORY:
                self._file = disk.DatabaseFile(Path(self._path))
        except BaseException:
            self.close()
            raise

    def _ensure_schema(self) -> None:
        # Without the write lock, so that a reader can start while another program holds it.
        with self.reading() as connection:
            marks = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version"
            if connection.execute(marks).fetchone() == (APPLICATION_ID, SCHEMA_VERSION):
                return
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


def holds_anything(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT EXISTS (SELECT * FROM items)").fetchone()[0])


# A file to open, or one that is open already and shared.
Place = Database | Path | str
Together = Callable[[], AbstractContextManager[None]]
