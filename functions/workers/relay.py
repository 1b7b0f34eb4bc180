"""From stored changes to timers, the feed, the public's results and the bus.

A stream record is only a hint that an item changed: the relay reads the item itself. So records may come
late, twice or out of order, and one that is lost is made good by the item's next: for a game,
by the close's seal at the latest.
"""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.keys import Seating
from functions.workers.publishing import publish, to_bus
from functions.workers.relay_batch import Intake, keys_to_read
from functions.workers.webhook_delivery import Courier
from infra.bus import Bus
from infra.store.port import Key
from infra.timers.port import Timer, Timers

GAMES_A_STEP = 1_024

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Backlog:
    seatings: Sequence[Seating]
    # The number of the repair that these games are read for, if any.
    repair: int = 0


@dataclass(frozen=True)
class Relay:
    clerk: Clerk
    timers: Timers
    bus: Bus
    courier: Courier
    # The longest that a function may still be writing after it last read the root.
    in_flight: timedelta

    def follow(self, changed: Iterable[Key]) -> set[Key]:
        """Gives back the keys to try again. One tournament's failure holds up no other."""
        by_tournament: dict[str, dict[Key, Seating | None]] = {}
        for key in changed:
            id, seating = keys.owner(key)
            by_tournament.setdefault(id, {})[key] = seating
        # First, since a time-out leaves no other trace of which tournaments to repair.
        log.info("Relaying %s", ", ".join(by_tournament))
        failed: set[Key] = set()
        for id, hints in by_tournament.items():
            try:
                self.catch_up(id, [seating for seating in hints.values() if seating])
            except Exception:
                log.exception("Could not relay tournament %s", id)
                failed |= hints.keys()
        return failed

    def catch_up(self, id: str, seatings: Sequence[Seating]) -> None:
        """Relay the root and these games."""
        left: Backlog | None = Backlog(seatings)
        while left is not None:
            left = self.clerk.patience.keep_trying(partial(self._step, id, left))

    def _step(self, id: str, backlog: Backlog) -> Backlog | None:
        """Gives what is left for another step."""
        seatings = backlog.seatings
        session = self.clerk.open(id, keys_to_read(id, seatings[:GAMES_A_STEP]))
        if session is None:
            return None
        if deletion := session.root.deletion:
            self.timers.arm(Timer(id, deletion.at + self.in_flight), session.now)
            return None
        intake = Intake(session)
        if session.root.repairs > max(intake.head.repairs, backlog.repair):
            return Backlog(session.every_seating(), session.root.repairs)
        intake.take_news()
        taken = 0
        while taken < min(len(seatings), GAMES_A_STEP) and not intake.is_full:
            intake.take_game(seatings[taken])
            taken += 1
        is_done = taken == len(seatings) and not intake.is_full
        if backlog.repair and is_done:
            intake.end_repair(backlog.repair)
        # Timers before the commit and the bus after it: a crash anywhere repeats work, and loses none.
        wakeups = {Timer(id, due) for due in session.root.wakeups if due not in intake.head.armed}
        for timer in sorted(wakeups | intake.table_timers(), key=lambda timer: timer.due):
            self.timers.arm(timer, session.now)
        intake.commit()
        publish(session, {"bus": to_bus(self.bus), "webhooks": self.courier.take_pages})
        return None if is_done else Backlog(seatings[taken:], backlog.repair)
