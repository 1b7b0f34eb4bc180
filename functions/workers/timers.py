"""What happens when a timer is due. A timer only says when to look; what is due is read from the store."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.game import buzzer
from core.game.turnover import is_due
from core.tournament.tournament import Tournament
from functions.services.execution.dependencies import Dependencies
from functions.storage import keys
from functions.storage.keys import GameId
from functions.storage.root import Deletion
from functions.storage.unit_of_work import UnitOfWork
from infra.store.batches import write_in_batches
from infra.store.port import Delete
from infra.timers.port import Timer

ERASED_A_STEP = 500


@dataclass(frozen=True)
class TimerService:
    deps: Dependencies

    def handle(self, timer: Timer) -> None:
        self.deps.runner.retries.keep_trying(lambda: self._attempt(timer))

    def _attempt(self, timer: Timer) -> None:
        now = self.deps.runner.now()
        if now < timer.due:
            self.deps.timers.arm(timer, now)
            return
        uow = self.deps.runner.open(
            timer.tournament, [] if timer.round else [keys.signup_inbox(timer.tournament)]
        )
        if uow is None:
            return
        if deletion := uow.root.deletion:
            if now >= deletion.at + self.deps.in_flight:
                self._erase(uow.tournament, deletion)
            return
        self.deps.runner.settle(uow)
        if timer.round and timer.table:
            self._look_at_game(uow, GameId(timer.round, timer.table))
        else:
            self._fold_signups(uow)
            self._call(uow, ())
        uow.commit()

    def _look_at_game(self, uow: UnitOfWork, game_id: GameId) -> None:
        if game_id.table not in uow.tournament.round(game_id.round).pairing.by_table:
            return
        if is_due(game := uow.game(*game_id), uow.now):
            self._call(uow, [game_id])
        else:
            uow.save(buzzer.catch_up(game, uow.now))

    def _fold_signups(self, uow: UnitOfWork) -> None:
        if uow.items.item(keys.signup_inbox(uow.tournament.id)):
            # Imported here, since it brings in the draw, which a round's clock does not need.
            from functions.services.signups.folding import fold_if_due

            fold_if_due(uow)

    def _call(self, uow: UnitOfWork, changed: Sequence[GameId]) -> None:
        if uow.tournament.called_stage:
            # Imported here, since it brings in the draw, which a round's clock does not need.
            from functions.services.calling import take_step

            take_step(self.deps, uow, changed, sweep=False)

    def _erase(self, tournament: Tournament, deletion: Deletion) -> None:
        """The root goes last, so that an erasure cut short can be taken up again."""
        id = tournament.id
        store, root = self.deps.runner.store, keys.root(id)
        games = (
            GameId(round, table) for round, last in deletion.tables.items() for table in range(1, last + 1)
        )
        write_in_batches(store, (Delete(keys.game(id, game_id)) for game_id in games))
        for partition in (keys.deliveries_partition(id), root.partition):
            while rest := [
                item.key for item in store.query(partition, limit=ERASED_A_STEP) if item.key != root
            ]:
                write_in_batches(store, map(Delete, rest))
        # A season's import lists its nights before it commits.
        store.write([Delete(keys.listing(id, tournament.created_at)), Delete(root)])
