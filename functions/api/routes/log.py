from functions.api.router import GAME, Router
from functions.api.views.log import LogView
from functions.services.context import STAFF, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Games", GAME)


@route("GET /log", "Read all that was ever done to a game", STAFF)
def get_log(deps: Dependencies, context: RequestContext, after: str | None = None) -> LogView:
    return LogView.of(deps.games.get(context).value, after)
