"""Deliveries as SQLite rows, each of which stays until its try has been recorded."""

from collections.abc import Sequence
from datetime import datetime

from infra.database import Database, Place
from infra.timers.message import sortable
from infra.webhooks.queue import Delivery, body_of, delivery_from


class SqliteDeliveries:
    """May be given the same file as the store."""

    def __init__(self, place: Place) -> None:
        self._database = Database.at(place)

    def add(self, deliveries: Sequence[Delivery], now: datetime) -> None:
        self.replace([], deliveries)

    def replace(self, old: Sequence[Delivery], new: Sequence[Delivery]) -> None:
        if not (old or new):
            return
        with self._database.writing() as connection:
            connection.executemany(
                "DELETE FROM deliveries WHERE lane = ? AND due = ? AND message = ?", map(_row, old)
            )
            connection.executemany(
                "INSERT OR IGNORE INTO deliveries (lane, due, message) VALUES (?, ?, ?)", map(_row, new)
            )

    def due(self, now: datetime, a_lane: int) -> list[Delivery]:
        """Each webhook's earliest few, so that one's backlog hides no other's."""
        with self._database.reading() as connection:
            lanes = connection.execute("SELECT DISTINCT lane FROM deliveries").fetchall()
            return [
                delivery_from(message)
                for (lane,) in lanes
                for (message,) in connection.execute(
                    "SELECT message FROM deliveries WHERE lane = ? AND due <= ? ORDER BY due, rowid LIMIT ?",
                    (lane, sortable(now), a_lane),
                )
            ]

    def close(self) -> None:
        self._database.close()


def _row(delivery: Delivery) -> tuple[str, str, str]:
    return delivery.lane, sortable(delivery.due), body_of(delivery)
