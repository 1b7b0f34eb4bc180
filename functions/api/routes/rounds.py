from functools import partial

from core.tournament import timing
from functions.api.bodies.rounds import CloseRequest, DrawRequest, Extension, HandPairing
from functions.api.router import TOURNAMENT, Router
from functions.api.views.bracket import BracketView
from functions.api.views.rounds import ChangedRound, DrawView, RoundList, RoundView
from functions.services.execution.context import ANYONE, ORGANIZER
from functions.services.rounds import RoundService

route = Router("Rounds", TOURNAMENT)


@route("POST /draw", "Draw afresh every round that can be drawn now", ORGANIZER)
def draw(service: RoundService, request: DrawRequest) -> DrawView:
    result = service.draw(request.seed)
    page = RoundList.of(result.value.rounds, result)
    return DrawView(**dict(page), seed=result.value.seed, warnings=result.warnings)


@route("GET /rounds", "List the rounds drawn", ANYONE)
def list_rounds(service: RoundService, after: str | None = None) -> RoundList:
    result = service.all(after)
    return RoundList.of(result.value, result)


@route("GET /rounds/<round>", "Read a round", ANYONE)
def get_round(service: RoundService) -> RoundView:
    result = service.get()
    return RoundView.of(result.value, result)


@route("GET /bracket", "Read the knockout bracket", ANYONE)
def get_bracket(service: RoundService, after: str | None = None) -> BracketView:
    """Which game feeds which, with teams and winners as far as they are known."""
    return BracketView.of(service.bracket(), after)


@route("PUT /rounds/<round>/games", "Pair a whole round by hand", ORGANIZER)
def pair_round(service: RoundService, request: HandPairing) -> ChangedRound:
    """A team in neither list scores nothing. In a round under way, a game with a hand must stay as it is."""
    return ChangedRound.after(service.pair(request.pairing()))


@route("POST /rounds/<round>/start", "Start a round's clock", ORGANIZER)
def start_round(service: RoundService) -> ChangedRound:
    """Draws the round if it is not drawn, and closes the one before if all its games are final."""
    return ChangedRound.after(service.start())


@route("POST /rounds/<round>/pause", "Pause the clock", ORGANIZER)
def pause_round(service: RoundService) -> ChangedRound:
    return ChangedRound.after(service.move_clock(timing.pause))


@route("POST /rounds/<round>/resume", "Resume the clock", ORGANIZER)
def resume_round(service: RoundService) -> ChangedRound:
    return ChangedRound.after(service.move_clock(timing.resume))


@route("POST /rounds/<round>/extend", "Add time, or take some off", ORGANIZER)
def extend_round(service: RoundService, extension: Extension) -> ChangedRound:
    """Added to `ends_at`, or to now if that has passed. A game that is already final stays so."""
    return ChangedRound.after(service.move_clock(partial(timing.extend, seconds=extension.seconds)))


@route("POST /rounds/<round>/close", "Close a round", ORGANIZER)
def close_round(service: RoundService, request: CloseRequest) -> ChangedRound:
    """Draws the next round if it was waiting for these results. Closing the last finishes the tournament."""
    return ChangedRound.after(service.close(request.force, request.break_seconds))
