"""Standings: ranked on read, and again only when something has changed."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cachetools import LRUCache

from core.standings.ranking import Standings, standings
from functions.services.context import RequestContext
from functions.services.runner import CommandRunner
from functions.storage import keys
from functions.storage.live_results import live_results
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Item

_TEAMS_CACHED = 10_000


@dataclass(frozen=True, slots=True)
class _Ranked:
    standings: Standings
    board: Item | None
    at: datetime


def _new_cache() -> LRUCache[str, _Ranked]:
    return LRUCache(_TEAMS_CACHED, getsizeof=lambda ranked: len(ranked.standings.places) + 10)


@dataclass(frozen=True)
class StandingsService:
    runner: CommandRunner
    # For each team, how long the public's standings stay up while hands come in.
    linger: timedelta = timedelta()
    _public: LRUCache[str, _Ranked] = field(default_factory=_new_cache)

    def standings(self, context: RequestContext) -> Standings:
        return self.runner.read(context, self._rank, also=[keys.live_results(context.tournament)])

    def _rank(self, uow: UnitOfWork) -> Standings:
        tournament = uow.tournament
        if uow.caller.is_official:
            return standings(tournament, live_results(uow))
        last = self._public.get(tournament.id)
        if not (last and self._will_do(last, uow)):
            ranked = standings(tournament, live_results(uow))
            last = self._public[tournament.id] = _Ranked(ranked, _board(uow), uow.now)
        return last.standings

    def _will_do(self, last: _Ranked, uow: UnitOfWork) -> bool:
        is_recent = last.at <= uow.now < last.at + self.linger * len(last.standings.places)
        # The tournament is cached by its root, so the same object means no change.
        return last.standings.tournament is uow.tournament and (is_recent or last.board == _board(uow))


def _board(uow: UnitOfWork) -> Item | None:
    return uow.cache.item(keys.live_results(uow.tournament.id))
