"""Standings: ranked on read, and for the public again only when something has changed."""

from core.standings.asked import standings_asked_for
from core.tournament.visibility import Visibility
from functions.services.execution.service import Service
from functions.storage import keys
from functions.storage.live_results import live_results
from functions.storage.read_cache import Ranked
from functions.storage.unit_of_work import UnitOfWork


class StandingsService(Service):
    def standings(self, stage: int | None, round: int | None) -> Ranked:
        live = keys.live_results(self.context.tournament)
        return self.read(lambda uow: self._look(uow, stage, round), live).value

    def _look(self, uow: UnitOfWork, stage: int | None, round: int | None) -> Ranked:
        cached, id = uow.read_cache.standings, uow.tournament.id
        source = uow.items.item(keys.live_results(id))
        last = None if uow.caller.is_official else cached.get((id, stage, round))
        # The repository caches a tournament by its root, so the same object means no change.
        if last and last.tournament is uow.tournament:
            is_recent = last.at <= uow.now < last.at + self.deps.linger * len(last.standings.places)
            if is_recent or last.source == source:
                return last
        visibility = Visibility.of(uow.tournament, uow.caller)
        standings = standings_asked_for(uow.tournament, live_results(uow), stage, round, visibility)
        ranked = Ranked(standings, uow.tournament, source, uow.now)
        if not uow.caller.is_official:
            cached[id, stage, round] = ranked
        return ranked
