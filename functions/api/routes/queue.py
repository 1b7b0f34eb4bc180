from core.tournament.stopping import resume_calling, stop_calling
from functions.api.bodies.queue import Placing
from functions.api.replies import Reply
from functions.api.router import TOURNAMENT, Router
from functions.api.views.games import GameView
from functions.api.views.queue import QueueView
from functions.services.execution.context import ANYONE, ORGANIZER
from functions.services.queue import QueueService

route = Router("Queue", TOURNAMENT)


@route("GET /queue", "Read who is at each table, and who is next", ANYONE, shows=QueueView)
def get_queue(service: QueueService) -> Reply:
    """For a stage with `tables`. Only games whose teams are known are listed."""
    report = service.queue()
    replies: dict[str, Reply] = report.rendered
    if "json" not in replies:
        replies["json"] = QueueView.of(report).reply().for_caching()
    return replies["json"]


@route("PUT /rounds/<round>/games/<table>/place", "Call a game by hand, move it, or send it back", ORGANIZER)
def place_game(service: QueueService, placing: Placing) -> GameView:
    """A game that is moved keeps its clock. Only one with no hand can go back to the queue."""
    return GameView.of(service.place(placing.at_table, placing.held))


@route("POST /queue/stop", "Call no more games, and so end the stage", ORGANIZER)
def stop_queue(service: QueueService) -> QueueView:
    """The games under way are played out. Those never called are then dropped, and are not byes."""
    return QueueView.of(service.set_calling(stop_calling))


@route("POST /queue/resume", "Take back a stop, while games are still under way", ORGANIZER)
def resume_queue(service: QueueService) -> QueueView:
    return QueueView.of(service.set_calling(resume_calling))
