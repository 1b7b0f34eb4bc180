from core.seats import Side
from functions.api.bodies.fields import Body
from functions.api.router import GAME, Router
from functions.api.views.games import GameView
from functions.services.context import STAFF, TABLE, RequestContext
from functions.services.games import GameService

route = Router("Games", GAME)


class Confirmation(Body):
    side: Side


@route("POST /call", "Call the director to the table", TABLE)
def call_director(service: GameService, context: RequestContext) -> GameView:
    return GameView.of(service.call_director(context))


@route("DELETE /call", "Clear a table's call", STAFF)
def clear_call(service: GameService, context: RequestContext) -> GameView:
    return GameView.of(service.clear_call(context))


@route("POST /confirm", "Confirm the final score, for one side", TABLE)
def confirm_score(service: GameService, context: RequestContext, confirmation: Confirmation) -> GameView:
    """Send `If-Match`, so that a side confirms only the score that it saw. A correction undoes it."""
    return GameView.of(service.confirm(context, confirmation.side))
