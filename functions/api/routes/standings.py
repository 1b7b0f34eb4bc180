from typing import Annotated, Literal

from pydantic import Field

from core.limits import MAX_ROUNDS, MAX_TABLE
from functions.api.replies import Reply
from functions.api.router import TOURNAMENT, Router
from functions.api.views.standings import FeedView, StandingsView
from functions.api.views.standings_csv import standings_csv
from functions.services.execution.context import ANYONE
from functions.services.feed import FeedService
from functions.services.standings import StandingsService

route = Router("Standings and events", TOURNAMENT)

OfStage = Annotated[int | None, Field(ge=1, le=MAX_ROUNDS, description="Ranks on that stage's games alone.")]
AfterRound = Annotated[
    int | None, Field(ge=1, le=MAX_ROUNDS, description="As things stood after that round.")
]
AtTable = Annotated[
    int | None, Field(ge=1, le=MAX_TABLE, description="Leaves out the bids and hands of other tables.")
]


@route("GET /standings", "Read the standings", ANYONE, shows=StandingsView)
def get_standings(
    service: StandingsService,
    format: Literal["json", "csv"] = "json",
    stage: OfStage = None,
    round: AfterRound = None,
) -> Reply:
    """`?format=csv` gives the same rows in the same order, for a spreadsheet."""
    ranked = service.standings(stage, round)
    standings = ranked.standings
    replies: dict[str, Reply] = ranked.rendered
    if format not in replies:
        view = StandingsView.of(standings)
        reply = standings_csv(view, standings.tournament) if format == "csv" else view.reply()
        replies[format] = reply.for_caching()
    return replies[format]


@route("GET /events", "Follow the events", ANYONE)
def get_events(
    service: FeedService, after: str | None = None, bids: bool = False, table: AtTable = None
) -> FeedView:
    """Following `cursor` gives every event once. No `after` starts at the start, `latest` at the end.

    `?bids=true` adds the `bids.placed` events. On a laptop, `Accept: text/event-stream` gives them all as
    server-sent events, each with its cursor as its `id`.
    """
    return FeedView.model_validate(service.events(after, bids).for_table(table), from_attributes=True)
