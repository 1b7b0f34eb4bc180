from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from infra.database import Database
from infra.webhooks.queue import Delivery, delivery_from
from infra.webhooks.sqlite import SqliteDeliveries
from infra.webhooks.sqs import SqsDeliveries

NOON = datetime(2027, 3, 6, 12, tzinfo=UTC)
DELIVERY = Delivery("spring", 1, page=1, index=0, queued_at=NOON, due=NOON)


class FlakySqs:
    """Fails the first entry of its first call."""

    def __init__(self):
        self.taken = []

    def send_message_batch(self, QueueUrl, Entries):
        assert len(Entries) <= 10
        failed = 0 if self.taken else 1
        self.taken += Entries[failed:]
        return {"Failed": [{"Id": entry["Id"]} for entry in Entries[:failed]]}


def test_sqs_gets_every_delivery_once_with_its_delay_of_900_seconds_at_most():
    sqs = FlakySqs()
    deliveries = [replace(DELIVERY, due=NOON + timedelta(seconds=100 * n)) for n in range(12)]
    SqsDeliveries(sqs, "url", sleep=lambda seconds: None).add(deliveries, NOON)
    assert sorted(entry["DelaySeconds"] for entry in sqs.taken) == [*range(0, 901, 100), 900, 900]
    assert {delivery_from(entry["MessageBody"]) for entry in sqs.taken} == set(deliveries)


def test_a_file_from_before_webhooks_gains_their_queue(tmp_path):
    with closing(Database(tmp_path / "old.db")) as database, database.writing() as connection:
        connection.execute("DROP TABLE deliveries")
        connection.execute("PRAGMA user_version = 1")
    with closing(SqliteDeliveries(tmp_path / "old.db")) as queue:
        queue.add([DELIVERY], NOON)
        assert queue.due(NOON, 8) == [DELIVERY]
