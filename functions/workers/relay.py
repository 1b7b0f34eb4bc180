"""From stored changes to timers, the feed, the public's results and the bus.

A stream record is only a hint that an item changed: the relay reads the item itself. So records may come
late, twice or out of order, and one that is lost is made good by the item's next: for a game,
by the close's seal at the latest.
"""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from functions.services.execution.dependencies import Dependencies
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from functions.storage.keys import GameId
from functions.storage.signup_inbox import Inbox
from functions.workers.publishing import publish, to_bus
from functions.workers.relay_batch import RelayBatch, keys_to_read
from functions.workers.webhook_delivery import WebhookDelivery
from infra.store.port import Key
from infra.timers.port import Timer

GAMES_A_STEP = 1_024

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Backlog:
    game_ids: Sequence[GameId]
    # The number of the repair that these games are read for, if any.
    repair: int = 0


@dataclass(frozen=True)
class Relay:
    deps: Dependencies

    def follow(self, changed: Iterable[Key]) -> set[Key]:
        """Gives back the keys to try again. One tournament's failure holds up no other."""
        by_tournament: dict[str, dict[Key, GameId | None]] = {}
        for key in changed:
            id, game_id = keys.owner(key)
            by_tournament.setdefault(id, {})[key] = game_id
        # First, since a time-out leaves no other trace of which tournaments to repair.
        log.info("Relaying %s", ", ".join(by_tournament))
        failed: set[Key] = set()
        for id, hints in by_tournament.items():
            try:
                if keys.signup_inbox(id) in hints:
                    self.deps.runner.retries.keep_trying(partial(self._time_fold, id))
                if hints.keys() - {keys.signup_inbox(id)}:
                    self.catch_up(id, [game_id for game_id in hints.values() if game_id])
            except Exception:
                log.exception("Could not relay tournament %s", id)
                failed |= hints.keys()
        return failed

    def catch_up(self, id: str, game_ids: Sequence[GameId]) -> None:
        """Relay the root and these games."""
        left: Backlog | None = Backlog(game_ids)
        while left is not None:
            left = self.deps.runner.retries.keep_trying(partial(self._step, id, left))

    def _time_fold(self, id: str) -> None:
        """Sign-ups have no events. They only need a timer, which folds them into the roster."""
        inbox = ItemCache(self.deps.runner.store).value_if_intact(keys.signup_inbox(id), Inbox)
        if inbox and inbox.due:
            self.deps.timers.arm(Timer(id, inbox.due), self.deps.runner.now())

    def _step(self, id: str, backlog: Backlog) -> Backlog | None:
        """Gives what is left for another step."""
        game_ids = backlog.game_ids
        uow = self.deps.runner.open(id, keys_to_read(id, game_ids[:GAMES_A_STEP]))
        if uow is None:
            return None
        if deletion := uow.root.deletion:
            self.deps.timers.arm(Timer(id, deletion.at + self.deps.in_flight), uow.now)
            return None
        batch = RelayBatch(uow)
        if uow.root.repairs > max(batch.head.repairs, backlog.repair):
            self._time_fold(id)
            return Backlog(uow.every_game_id(), uow.root.repairs)
        batch.take_outbox()
        taken = 0
        while taken < min(len(game_ids), GAMES_A_STEP) and not batch.is_full:
            batch.take_game(game_ids[taken])
            taken += 1
        is_done = taken == len(game_ids) and not batch.is_full
        if backlog.repair and is_done:
            batch.end_repair(backlog.repair)
        # Timers before the commit and the bus after it: a crash anywhere repeats work, and loses none.
        wakeups = {Timer(id, due) for due in uow.root.wakeups if due not in batch.head.armed}
        if batch.has_new_root_to_call_for:
            wakeups.add(Timer(id, uow.now))
        timers = wakeups | batch.table_timers(is_repair=backlog.repair > 0)
        for timer in sorted(timers, key=lambda timer: timer.due):
            self.deps.timers.arm(timer, uow.now)
        batch.commit()
        # These read what the commit has listed. They follow from the games alone, so a replay arms them too.
        for timer in batch.calling_timers():
            self.deps.timers.arm(timer, uow.now)
        publish(uow, {"bus": to_bus(self.deps.bus), "webhooks": WebhookDelivery(self.deps).take_pages})
        return None if is_done else Backlog(game_ids[taken:], backlog.repair)
