from functions.api.bodies.rounds import CloseRequest, DrawRequest, Extension, HandPairing
from functions.api.router import TOURNAMENT, Router
from functions.api.views.bracket import BracketView
from functions.api.views.rounds import ChangedRound, DrawView, RoundList, RoundView
from functions.services.context import ANYONE, ORGANIZER, Call
from functions.services.dependencies import Desk

route = Router("Rounds", TOURNAMENT)


@route("POST /draw", "Draw afresh every round that can be drawn now", ORGANIZER)
def draw(desk: Desk, call: Call, request: DrawRequest) -> DrawView:
    answer = desk.rounds.draw(call, request.seed)
    page = RoundList.of(answer.value.rounds, answer)
    return DrawView(**dict(page), seed=answer.value.seed, warnings=answer.warnings)


@route("GET /rounds", "List the rounds drawn", ANYONE)
def list_rounds(desk: Desk, call: Call, after: str | None = None) -> RoundList:
    answer = desk.rounds.all(call, after)
    return RoundList.of(answer.value, answer)


@route("GET /rounds/<round>", "Read a round", ANYONE)
def get_round(desk: Desk, call: Call) -> RoundView:
    answer = desk.rounds.get(call)
    return RoundView.of(answer.value, answer)


@route("GET /bracket", "Read the knockout bracket", ANYONE)
def get_bracket(desk: Desk, call: Call, after: str | None = None) -> BracketView:
    """Which game feeds which, with teams and winners as far as they are known."""
    return BracketView.of(desk.rounds.bracket(call), after)


@route("PUT /rounds/<round>/games", "Pair a whole round by hand", ORGANIZER)
def pair_round(desk: Desk, call: Call, request: HandPairing) -> ChangedRound:
    """A team in neither list scores nothing. In a round under way, a game with a hand must stay as it is."""
    return ChangedRound.after(desk.rounds.pair(call, request.pairing()))


@route("POST /rounds/<round>/start", "Start a round's clock", ORGANIZER)
def start_round(desk: Desk, call: Call) -> ChangedRound:
    """Draws the round if it is not drawn, and closes the one before if all its games are final."""
    return ChangedRound.after(desk.rounds.start(call))


@route("POST /rounds/<round>/pause", "Pause the clock", ORGANIZER)
def pause_round(desk: Desk, call: Call) -> ChangedRound:
    return ChangedRound.after(desk.rounds.pause(call))


@route("POST /rounds/<round>/resume", "Resume the clock", ORGANIZER)
def resume_round(desk: Desk, call: Call) -> ChangedRound:
    return ChangedRound.after(desk.rounds.resume(call))


@route("POST /rounds/<round>/extend", "Add time, or take some off", ORGANIZER)
def extend_round(desk: Desk, call: Call, extension: Extension) -> ChangedRound:
    """Added to `ends_at`, or to now if that has passed. A game that is already final stays so."""
    return ChangedRound.after(desk.rounds.extend(call, extension.seconds))


@route("POST /rounds/<round>/close", "Close a round", ORGANIZER)
def close_round(desk: Desk, call: Call, request: CloseRequest) -> ChangedRound:
    """Draws the next round if it was waiting for these results. Closing the last finishes the tournament."""
    return ChangedRound.after(desk.rounds.close(call, request.force, request.break_seconds))
