from functions.api.router import GAME, Router
from functions.api.views.log import LogView
from functions.services.context import STAFF, Call
from functions.services.dependencies import Desk

route = Router("Games", GAME)


@route("GET /log", "Read all that was ever done to a game", STAFF)
def get_log(desk: Desk, call: Call, after: str | None = None) -> LogView:
    return LogView.of(desk.games.get(call).value, after)
