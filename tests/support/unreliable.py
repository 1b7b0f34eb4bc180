"""A hall on either store, whose writes fail and whose timers and stream records go astray."""

from collections import Counter
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

import boto3
from moto import mock_aws

from functions.api.app import Api
from functions.workers.relay import Relay
from functions.workers.timers import TimerService
from infra.failures import Conflict, Unavailable
from infra.store.dynamo import DynamoStore
from infra.store.port import Delete
from tests.support.aws import TABLE, TABLE_SHAPE, dummy_account
from tests.support.hall import ADMIN_KEY, Client, Hall
from tests.support.interleaving import Crash

# What the function is told, and whether its write had landed by then.
WRITE_FAULTS = {
    "conflict": (Conflict, False),
    "outage": (Unavailable, False),
    "lost answer": (Unavailable, True),
    "write sent twice": (Conflict, True),
    "crash": (Crash, True),
}
TIMER_FAULTS = ("lost timer", "late timer", "doubled timer")
RECORD_FAULTS = ("lost record", "late record", "doubled record")
FAULTS = {*WRITE_FAULTS, *TIMER_FAULTS, *RECORD_FAULTS}


class UnreliableHall(Hall):
    """It stands between the functions and the store, and is itself their stream and their timer queue."""

    def __init__(self, dice, store=None):
        super().__init__()
        self.dice, self.fault_rate, self.struck = dice, 0, Counter()
        self._store = store or self.store
        # Each with the time at which it will be delivered.
        self._timers, self._records = [], []
        # Run before one of the coming store calls.
        self.interruption = None
        self.timers.arm = self._arm
        self.api = Api(self.another_function(self))
        self.admin = Client(self.api, token=ADMIN_KEY)
        self._relay = Relay(self.another_function(self))
        self._clock = TimerService(self.another_function(self))

    def read(self, keys):
        self._interrupt()
        return self._store.read(keys)

    def query(self, *arguments, **options):
        return self._store.query(*arguments, **options)

    def write(self, changes):
        self._interrupt()
        error, lands = WRITE_FAULTS.get(self._fault(*WRITE_FAULTS), (None, True))
        if lands:
            self._store.write(changes)
            for change in changes:
                if not isinstance(change, Delete) and change.item.watched:
                    self._records += self._deliveries(change.item.key, self.now, *RECORD_FAULTS)
        if error:
            raise error

    def settle(self):
        """Deliver all that is due. What fails is delivered again, as Lambda would."""
        for _ in range(200):
            records, timers = self._take_due(self._records), self._take_due(self._timers)
            if not (records or timers):
                return
            if records:
                self._until_done(self._follow, records)
            for timer in timers:
                self._until_done(self._clock.handle, timer)
        raise AssertionError("The relay and the timers never come to rest.")

    def pass_time(self, seconds):
        """Unlike `wait`, it delivers each timer and record on time."""
        until = self.now + timedelta(seconds=seconds)
        self.settle()
        while self.now < until:
            self.now = min([until, *(at for at, _ in self._timers + self._records)])
            self.settle()

    def deliver_what_is_late(self):
        self._records[:] = [(self.now, key) for _, key in self._records]
        self._timers[:] = [(timer.due, timer) for _, timer in self._timers]
        self.settle()

    @contextmanager
    def without_faults(self):
        rate, self.fault_rate = self.fault_rate, 0
        yield
        self.fault_rate = rate

    def _arm(self, timer, now):
        self._timers += self._deliveries(timer, timer.due, *TIMER_FAULTS)

    def _deliveries(self, message, due, lost, late, doubled):
        fault = self._fault(lost, late, doubled)
        delays = {None: [0], lost: [], late: [200], doubled: [0, 30]}[fault]
        return [(due + timedelta(seconds=delay), message) for delay in delays]

    def _take_due(self, pending):
        due = [message for at, message in pending if at <= self.now]
        pending[:] = [(at, message) for at, message in pending if at > self.now]
        return self.dice.sample(due, len(due))

    def _follow(self, keys):
        assert not self._relay.follow(keys), "The relay failed. Its log says why."

    def _until_done(self, handle, message):
        while True:
            with suppress(Crash):
                return handle(message)

    def _fault(self, *faults):
        if self.dice.random() >= self.fault_rate:
            return None
        self.struck[fault := self.dice.choice(faults)] += 1
        return fault

    def _interrupt(self):
        if self.interruption and self.dice.random() < 0.2:
            interruption, self.interruption = self.interruption, None
            with self.without_faults():
                interruption()


@contextmanager
def on_sqlite(dice):
    with closing(UnreliableHall(dice)) as hall:
        yield hall


@contextmanager
def on_dynamodb(dice):
    with dummy_account(), mock_aws():
        client = boto3.client("dynamodb")
        client.create_table(TableName=TABLE, **TABLE_SHAPE)
        with closing(UnreliableHall(dice, DynamoStore(client, TABLE))) as hall:
            yield hall
