from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from functions.api.bodies.fields import ReasonGiven
from functions.api.bodies.hands import HandInPlace, PostedBids, PostedHand, WithReason
from functions.api.router import GAME, Made, Router
from functions.api.views.games import GameView
from functions.services.context import ANYONE, ORGANIZER, SCORER, TABLE, Call
from functions.services.dependencies import Desk

route = Router("Games", GAME)

Place = Annotated[
    int | None, Query(ge=1, le=1_000, description="Only the one at this place in `held`, from 1.")
]


@route("POST /hands", "Record a hand", TABLE)
def record_hand(desk: Desk, call: Call, posted: PostedHand) -> Made[GameView]:
    """Safe to send again. With a `reason`, an official's hand is taken after the buzzer or the close too."""
    answer = desk.games.record_hand(call, posted.hand(), posted.teams, posted.reason)
    return Made(GameView.of(answer), answer.is_new)


@route("GET", "Read a game", ANYONE)
def get_game(desk: Desk, call: Call) -> GameView:
    return GameView.of(desk.games.get(call))


@route("PUT /bids", "Have a hand's bids checked before play", TABLE)
def place_bids(desk: Desk, call: Call, posted: PostedBids) -> GameView:
    return GameView.of(desk.games.place_bids(call, posted.hand(), posted.teams))


@route("PUT /hands/<hand>", "Correct a hand", TABLE)
def correct_hand(desk: Desk, call: Call, hand: int, posted: HandInPlace) -> GameView:
    """A table may correct its latest hand until the round closes; an official, any hand, with a `reason`."""
    return GameView.of(desk.games.correct_hand(call, posted.in_place(hand), posted.teams, posted.reason))


@route("DELETE /hands/<hand>", "Remove the last hand", TABLE)
def remove_hand(desk: Desk, call: Call, hand: int, reason: ReasonGiven = None) -> GameView:
    return GameView.of(desk.games.remove_hand(call, hand, reason))


@route("POST /finish", "End a game as it stands", TABLE)
def finish_game(desk: Desk, call: Call, given: WithReason) -> GameView:
    """A table may do so only once time is up."""
    return GameView.of(desk.games.finish(call, given.reason))


@route("DELETE /finish", "Take back a finish, while the round is open", TABLE)
def take_back_finish(desk: Desk, call: Call, reason: ReasonGiven = None) -> GameView:
    return GameView.of(desk.games.take_back_finish(call, reason))


@route("POST /held", "Accept the hands that came too late", SCORER)
def accept_held(desk: Desk, call: Call, given: WithReason) -> GameView:
    return GameView.of(desk.games.accept_held(call, given.reason))


@route("DELETE /held", "Drop the hands that came too late", ORGANIZER)
def drop_held(desk: Desk, call: Call, place: Place = None, reason: ReasonGiven = None) -> GameView:
    return GameView.of(desk.games.drop_held(call, place, reason))
