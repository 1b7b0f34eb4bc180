from core.seats import Side
from functions.api.bodies.fields import Body
from functions.api.router import GAME, Router
from functions.api.views.games import GameView
from functions.services.context import STAFF, TABLE, Call
from functions.services.dependencies import Desk

route = Router("Games", GAME)


class Confirmation(Body):
    side: Side


@route("POST /call", "Call the director to the table", TABLE)
def call_director(desk: Desk, call: Call) -> GameView:
    return GameView.of(desk.games.call_director(call))


@route("DELETE /call", "Clear a table's call", STAFF)
def clear_call(desk: Desk, call: Call) -> GameView:
    return GameView.of(desk.games.clear_call(call))


@route("POST /confirm", "Confirm the final score, for one side", TABLE)
def confirm_score(desk: Desk, call: Call, confirmation: Confirmation) -> GameView:
    """Send `If-Match`, so that a side confirms only the score that it saw. A correction undoes it."""
    return GameView.of(desk.games.confirm(call, confirmation.side))
