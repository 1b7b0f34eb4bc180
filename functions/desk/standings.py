"""Standings: ranked on read, and again only when something has changed."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from core.result import Results
from core.standings.ranking import Standings, standings
from functions.desk import keys
from functions.desk.board import live_results
from functions.desk.call import Call
from functions.desk.clerk import Clerk
from functions.desk.session import Session

_TEAMS_CACHED = 10_000


def _new_cache() -> LRUCache[str, tuple[Results, Standings]]:
    return LRUCache(_TEAMS_CACHED, getsizeof=lambda cached: len(cached[1].places) + 10)


@dataclass(frozen=True)
class Scoreboard:
    clerk: Clerk
    _public: LRUCache[str, tuple[Results, Standings]] = field(default_factory=_new_cache)

    def standings(self, call: Call) -> Standings:
        return self.clerk.read(call, self._rank, also=[keys.board(call.tournament)])

    def _rank(self, session: Session) -> Standings:
        tournament, live = session.tournament, live_results(session)
        if session.caller.is_official:
            return standings(tournament, live)
        # Both values are cached by the items that they come from, so the same objects mean no change.
        cached = self._public.get(tournament.id)
        if not (cached and cached[0] is live and cached[1].tournament is tournament):
            cached = self._public[tournament.id] = (live, standings(tournament, live))
        return cached[1]
