"""What happens when a timer rings. A timer only says when to look; what is due is read from the store."""

from dataclasses import dataclass
from datetime import timedelta

from core.game import extra_time
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.keys import Seating
from functions.storage.root import Deletion
from infra.store.batches import in_batches
from infra.store.port import Delete
from infra.timers.port import Timer, Timers

ERASED_A_STEP = 500


@dataclass(frozen=True)
class Timekeeper:
    clerk: Clerk
    timers: Timers
    in_flight: timedelta

    def ring(self, timer: Timer) -> None:
        self.clerk.patience.keep_trying(lambda: self._attempt(timer))

    def _attempt(self, timer: Timer) -> None:
        now = self.clerk.now()
        if now < timer.due:
            self.timers.arm(timer, now)
            return
        session = self.clerk.open(timer.tournament)
        if session is None:
            return
        if deletion := session.root.deletion:
            if now >= deletion.at + self.in_flight:
                self._erase(timer.tournament, deletion)
            return
        self.clerk.settle(session)
        if (
            timer.round
            and timer.table
            and timer.table in session.tournament.round(timer.round).pairing.by_table
        ):
            session.save(extra_time.catch_up(session.game(timer.round, timer.table), session.now))
        session.commit()

    def _erase(self, id: str, deletion: Deletion) -> None:
        """The root goes last, so that an erasure cut short can be taken up again."""
        store, root = self.clerk.store, keys.root(id)
        games = (
            Seating(round, table) for round, last in deletion.tables.items() for table in range(1, last + 1)
        )
        for batch in in_batches(Delete(keys.game(id, seating)) for seating in games):
            store.write(batch)
        for partition in (keys.deliveries_partition(id), root.partition):
            while rest := [
                item.key for item in store.query(partition, limit=ERASED_A_STEP) if item.key != root
            ]:
                for batch in in_batches(map(Delete, rest)):
                    store.write(batch)
        store.write([Delete(root)])
