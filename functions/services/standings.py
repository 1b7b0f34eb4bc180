"""Standings: ranked on read, and for the public again only when something has changed."""

from core.standings.ranking import standings
from functions.services.execution.service import Service
from functions.storage import keys
from functions.storage.live_results import live_results
from functions.storage.read_cache import Ranked
from functions.storage.unit_of_work import UnitOfWork


class StandingsService(Service):
    def standings(self) -> Ranked:
        return self.read(self._look, keys.live_results(self.context.tournament)).value

    def _look(self, uow: UnitOfWork) -> Ranked:
        cached, id = uow.read_cache.standings, uow.tournament.id
        source = uow.items.item(keys.live_results(id))
        last = None if uow.caller.is_official else cached.get(id)
        # The repository caches a tournament by its root, so the same object means no change.
        if last and last.standings.tournament is uow.tournament:
            is_recent = last.at <= uow.now < last.at + self.deps.linger * len(last.standings.places)
            if is_recent or last.source == source:
                return last
        ranked = Ranked(standings(uow.tournament, live_results(uow)), source, uow.now)
        if not uow.caller.is_official:
            cached[id] = ranked
        return ranked
