"""Standings: ranked on read, and again only when something has changed."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cachetools import LRUCache

from core.standings.ranking import Standings, standings
from functions.services.context import Call
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.live_results import live_results
from functions.storage.unit_of_work import Session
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
class Scoreboard:
    clerk: Clerk
    # For each team, how long the public's standings stay up while hands come in.
    linger: timedelta = timedelta()
    _public: LRUCache[str, _Ranked] = field(default_factory=_new_cache)

    def standings(self, call: Call) -> Standings:
        return self.clerk.read(call, self._rank, also=[keys.board(call.tournament)])

    def _rank(self, session: Session) -> Standings:
        tournament = session.tournament
        if session.caller.is_official:
            return standings(tournament, live_results(session))
        last = self._public.get(tournament.id)
        if not (last and self._will_do(last, session)):
            ranked = standings(tournament, live_results(session))
            last = self._public[tournament.id] = _Ranked(ranked, _board(session), session.now)
        return last.standings

    def _will_do(self, last: _Ranked, session: Session) -> bool:
        is_recent = last.at <= session.now < last.at + self.linger * len(last.standings.places)
        # The tournament is cached by its root, so the same object means no change.
        return last.standings.tournament is session.tournament and (
            is_recent or last.board == _board(session)
        )


def _board(session: Session) -> Item | None:
    return session.shelf.item(keys.board(session.tournament.id))
