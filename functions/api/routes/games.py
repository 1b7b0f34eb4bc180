from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from functions.api.bodies.fields import ReasonGiven
from functions.api.bodies.hands import HandInPlace, PostedBids, PostedHand, WithReason
from functions.api.router import GAME, Made, Router
from functions.api.views.games import GameView
from functions.services.context import ANYONE, ORGANIZER, SCORER, TABLE, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Games", GAME)

Place = Annotated[
    int | None, Query(ge=1, le=1_000, description="Only the one at this place in `held`, from 1.")
]


@route("POST /hands", "Record a hand", TABLE)
def record_hand(deps: Dependencies, context: RequestContext, posted: PostedHand) -> Made[GameView]:
    """Safe to send again. With a `reason`, an official's hand is taken after the buzzer or the close too."""
    result = deps.games.record_hand(context, posted.hand(), posted.teams, posted.reason)
    return Made(GameView.of(result), result.is_new)


@route("GET", "Read a game", ANYONE)
def get_game(deps: Dependencies, context: RequestContext) -> GameView:
    return GameView.of(deps.games.get(context))


@route("PUT /bids", "Have a hand's bids checked before play", TABLE)
def place_bids(deps: Dependencies, context: RequestContext, posted: PostedBids) -> GameView:
    return GameView.of(deps.games.place_bids(context, posted.hand(), posted.teams))


@route("PUT /hands/<hand>", "Correct a hand", TABLE)
def correct_hand(deps: Dependencies, context: RequestContext, hand: int, posted: HandInPlace) -> GameView:
    """A table may correct its latest hand until the round closes; an official, any hand, with a `reason`."""
    return GameView.of(deps.games.correct_hand(context, posted.in_place(hand), posted.teams, posted.reason))


@route("DELETE /hands/<hand>", "Remove the last hand", TABLE)
def remove_hand(
    deps: Dependencies, context: RequestContext, hand: int, reason: ReasonGiven = None
) -> GameView:
    return GameView.of(deps.games.remove_hand(context, hand, reason))


@route("POST /finish", "End a game as it stands", TABLE)
def finish_game(deps: Dependencies, context: RequestContext, given: WithReason) -> GameView:
    """A table may do so only once time is up."""
    return GameView.of(deps.games.finish(context, given.reason))


@route("DELETE /finish", "Take back a finish, while the round is open", TABLE)
def take_back_finish(deps: Dependencies, context: RequestContext, reason: ReasonGiven = None) -> GameView:
    return GameView.of(deps.games.take_back_finish(context, reason))


@route("POST /held", "Accept the hands that came too late", SCORER)
def accept_held(deps: Dependencies, context: RequestContext, given: WithReason) -> GameView:
    return GameView.of(deps.games.accept_held(context, given.reason))


@route("DELETE /held", "Drop the hands that came too late", ORGANIZER)
def drop_held(
    deps: Dependencies, context: RequestContext, place: Place = None, reason: ReasonGiven = None
) -> GameView:
    return GameView.of(deps.games.drop_held(context, place, reason))
