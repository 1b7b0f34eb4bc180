from functions.api.router import TOURNAMENT, Router
from functions.api.views.day_log import DayLogView
from functions.services.day_log import DayLogService
from functions.services.execution.context import STAFF

route = Router("Tournaments", TOURNAMENT)


@route("GET /log", "Read the log of the day", STAFF)
def get_day_log(service: DayLogService, after: str | None = None) -> DayLogView:
    """Every ruling, correction, draw and change to the clock, the teams or the settings, in plain words."""
    return DayLogView.of(service.page(after))
