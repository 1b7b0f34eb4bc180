"""Timers as SQLite rows, so that a deadline which passes while the server is down fires at its next start."""

from datetime import datetime

from infra.database import Database, Place
from infra.timers.message import body_of, sortable, timer_from
from infra.timers.port import Timer


class SqliteTimers:
    """May be given the same file as the store."""

    def __init__(self, place: Place) -> None:
        self._database = Database.at(place)

    def arm(self, timer: Timer, now: datetime) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO timers (due, message) VALUES (?, ?)", _row(timer))

    def due(self, now: datetime) -> list[Timer]:
        """The timers whose time has come, earliest first. Each comes again until it is `done`."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT message FROM timers WHERE due <= ? ORDER BY due", (sortable(now),)
            )
            return [timer_from(message) for (message,) in rows]

    def done(self, timer: Timer) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM timers WHERE due = ? AND message = ?", _row(timer))

    def close(self) -> None:
        self._database.close()


def _row(timer: Timer) -> tuple[str, str]:
    return sortable(timer.due), body_of(timer)
