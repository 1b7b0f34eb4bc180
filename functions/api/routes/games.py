from typing import Annotated

from pydantic import Field

from functions.api.bodies.fields import ReasonGiven
from functions.api.bodies.hands import HandInPlace, PostedBids, PostedHand, WithReason
from functions.api.router import GAME, Made, Router
from functions.api.views.games import GameView
from functions.services.context import ANYONE, ORGANIZER, SCORER, TABLE, RequestContext
from functions.services.games import GameService

route = Router("Games", GAME)

Place = Annotated[
    int | None, Field(ge=1, le=1_000, description="Only the one at this place in `held`, from 1.")
]


@route("POST /hands", "Record a hand", TABLE)
def record_hand(service: GameService, context: RequestContext, posted: PostedHand) -> Made[GameView]:
    """Safe to send again. With a `reason`, an official's hand is taken after the buzzer or the close too."""
    result = service.record_hand(context, posted.hand(), posted.teams, posted.reason)
    return Made(GameView.of(result), result.is_new)


@route("GET", "Read a game", ANYONE)
def get_game(service: GameService, context: RequestContext) -> GameView:
    return GameView.of(service.get(context))


@route("PUT /bids", "Have a hand's bids checked before play", TABLE)
def place_bids(service: GameService, context: RequestContext, posted: PostedBids) -> GameView:
    return GameView.of(service.place_bids(context, posted.hand(), posted.teams))


@route("PUT /hands/<hand>", "Correct a hand", TABLE)
def correct_hand(service: GameService, context: RequestContext, hand: int, posted: HandInPlace) -> GameView:
    """A table may correct its latest hand until the round closes; an official, any hand, with a `reason`."""
    return GameView.of(service.correct_hand(context, posted.in_place(hand), posted.teams, posted.reason))


@route("DELETE /hands/<hand>", "Remove the last hand", TABLE)
def remove_hand(
    service: GameService, context: RequestContext, hand: int, reason: ReasonGiven = None
) -> GameView:
    return GameView.of(service.remove_hand(context, hand, reason))


@route("POST /finish", "End a game as it stands", TABLE)
def finish_game(service: GameService, context: RequestContext, given: WithReason) -> GameView:
    """A table may do so only once time is up."""
    return GameView.of(service.finish(context, given.reason))


@route("DELETE /finish", "Take back a finish, while the round is open", TABLE)
def take_back_finish(service: GameService, context: RequestContext, reason: ReasonGiven = None) -> GameView:
    return GameView.of(service.take_back_finish(context, reason))


@route("POST /held", "Accept the hands that came too late", SCORER)
def accept_held(service: GameService, context: RequestContext, given: WithReason) -> GameView:
    return GameView.of(service.accept_held(context, given.reason))


@route("DELETE /held", "Drop the hands that came too late", ORGANIZER)
def drop_held(
    service: GameService, context: RequestContext, place: Place = None, reason: ReasonGiven = None
) -> GameView:
    return GameView.of(service.drop_held(context, place, reason))
