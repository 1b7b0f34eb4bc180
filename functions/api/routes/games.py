from functions.api.bodies.game_rulings import PenaltyRuling
from functions.api.bodies.hands import PostedHand
from functions.api.router import GAME, Made, Router
from functions.api.views.games import GameView
from functions.api.views.rulings import GameRuling
from functions.desk.call import ANYONE, ORGANIZER, TABLE, Call
from functions.desk.desk import Desk

route = Router("Games", GAME)


@route("POST /hands", "Record a hand", TABLE)
def record_hand(desk: Desk, call: Call, posted: PostedHand) -> Made[GameView]:
    """A hand already recorded answers 200 and changes nothing, so it is always safe to send one again."""
    answer = desk.games.record_hand(call, posted.hand(), posted.teams, posted.reason)
    return Made(GameView.of(answer), answer.is_new)


@route("GET", "Read a game", ANYONE)
def get_game(desk: Desk, call: Call) -> GameView:
    return GameView.of(desk.games.get(call))


@route("POST /finish", "End a game as it stands", TABLE)
def finish_game(desk: Desk, call: Call) -> GameView:
    """A table may do so only once time is up."""
    return GameView.of(desk.games.finish(call))


@route("POST /rulings", "Rule on a game", ORGANIZER)
def rule_on_game(desk: Desk, call: Call, ruling: PenaltyRuling) -> Made[GameRuling]:
    answer = desk.games.penalize(call, ruling.charge(), ruling.reason)
    return Made(GameRuling.of(answer), answer.is_new)
