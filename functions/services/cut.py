"""Ties for the last places in a stage, and drawing lots to settle them."""

from collections.abc import Collection, Sequence

from core.tournament.cut import Tie
from core.tournament.drawing import draw_warnings
from core.tournament.lots_at_cut import draw_lots, ties_to_settle
from core.tournament.visibility import Visibility
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.services.ids import new_seed
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


class CutService(Service):
    def ties(self) -> ServiceResult[Sequence[Tie] | None]:
        """None if the standings are hidden from the caller."""

        def look(uow: UnitOfWork) -> Sequence[Tie] | None:
            is_hidden = Visibility.of(uow.tournament, uow.caller).hides_standings(uow.tournament)
            return None if is_hidden else ties_to_settle(uow.tournament)

        return self.read(look)

    def draw_lots(self, teams: Collection[int]) -> ServiceResult[Sequence[int]]:
        """Gives the teams that go through."""
        seed = new_seed()

        def decide(uow: UnitOfWork) -> WriteResult:
            stamp = uow.stamp("Drawn by lot, for a place at the cut")
            uow.tournament, through = draw_lots(uow.tournament, teams, seed, stamp)
            return WriteResult(teams=through)

        return self.change(decide, lambda uow, done: done.teams, draw_warnings)
