from core.seats import Side
from functions.api.bodies.fields import Body
from functions.api.router import GAME, Router
from functions.api.views.games import GameView
from functions.services.context import STAFF, TABLE, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Games", GAME)


class Confirmation(Body):
    side: Side


@route("POST /call", "Call the director to the table", TABLE)
def call_director(deps: Dependencies, context: RequestContext) -> GameView:
    return GameView.of(deps.games.call_director(context))


@route("DELETE /call", "Clear a table's call", STAFF)
def clear_call(deps: Dependencies, context: RequestContext) -> GameView:
    return GameView.of(deps.games.clear_call(context))


@route("POST /confirm", "Confirm the final score, for one side", TABLE)
def confirm_score(deps: Dependencies, context: RequestContext, confirmation: Confirmation) -> GameView:
    """Send `If-Match`, so that a side confirms only the score that it saw. A correction undoes it."""
    return GameView.of(deps.games.confirm(context, confirmation.side))
