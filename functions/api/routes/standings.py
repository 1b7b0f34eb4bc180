from typing import Literal
from weakref import WeakKeyDictionary

from core.limits import MAX_ROUNDS
from core.standings.ranking import Standings
from functions.api.replies import Reply
from functions.api.router import TOURNAMENT, Router
from functions.api.views.standings import FeedView, StandingsView
from functions.api.views.standings_csv import standings_csv
from functions.services.context import ANYONE, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Standings and events", TOURNAMENT)

# Each lasts as long as the desk keeps those standings, so a poll renders nothing.
_rendered: WeakKeyDictionary[Standings, dict[str, Reply]] = WeakKeyDictionary()


@route("GET /standings", "Read the standings", ANYONE, shows=StandingsView)
def get_standings(
    deps: Dependencies, context: RequestContext, format: Literal["json", "csv"] = "json"
) -> Reply:
    """`?format=csv` gives the same rows in the same order, for a spreadsheet."""
    standings = deps.scoreboard.standings(context)
    replies = _rendered.setdefault(standings, {})
    if format not in replies:
        view = StandingsView.of(standings)
        reply = (
            standings_csv(view, min(standings.tournament.last_round, MAX_ROUNDS))
            if format == "csv"
            else view.reply()
        )
        replies[format] = reply.to_keep()
    return replies[format]


@route("GET /events", "Follow the events", ANYONE)
def get_events(deps: Dependencies, context: RequestContext, after: str | None = None) -> FeedView:
    """Following `cursor` gives every event once. No `after` starts at the start, `latest` at the end."""
    return FeedView.model_validate(deps.feed.read(context, after), from_attributes=True)
