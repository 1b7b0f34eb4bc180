from functions.api.router import GAME, Router
from functions.api.views.log import LogView
from functions.services.execution.context import STAFF
from functions.services.games import GameService

route = Router("Games", GAME)


@route("GET /log", "Read all that was ever done to a game", STAFF)
def get_log(service: GameService, after: str | None = None) -> LogView:
    return LogView.of(service.get().value, after)
