from core.tournament.game_rulings import check_table_may_rule
from functions.api.bodies.fields import ReasonGiven
from functions.api.bodies.game_rulings import NewGameRuling
from functions.api.bodies.teams import NewTeamRuling
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.games import GameView
from functions.api.views.rulings import GameRuling, RulingList, TeamRuling
from functions.api.views.teams import ChangedTeam
from functions.services.execution.context import ORGANIZER, STAFF, TABLE
from functions.services.rulings import RulingService

route = Router("Rulings", TOURNAMENT)


@route(
    "POST /rounds/<round>/games/<table>/rulings",
    "Rule on a game",
    STAFF | TABLE,
    proviso=check_table_may_rule,
)
def rule_on_game(service: RulingService, ruling: NewGameRuling) -> Made[GameRuling]:
    """A monitor may give only a `penalty`, and a scorer or, with `table_results`, a table only a `result`."""
    result = service.on_game(ruling.root.request(), ruling.root.reason)
    return Made(GameRuling.of(result), result.is_new)


@route("DELETE /rounds/<round>/games/<table>/rulings/<ruling>", "Take back a ruling on a game", ORGANIZER)
def take_back_game_ruling(service: RulingService, ruling: int, reason: ReasonGiven = None) -> GameView:
    return GameView.of(service.take_back_on_game(ruling, reason))


@route("POST /teams/<team>/rulings", "Rule on a team", ORGANIZER)
def rule_on_team(service: RulingService, team: int, ruling: NewTeamRuling) -> Made[TeamRuling]:
    """A team that leaves forfeits its unfinished game, and the rounds not started are drawn again."""
    result = service.on_team(team, ruling.root.terms(), ruling.root.reason)
    return Made(TeamRuling.of(result, team), result.is_new)


@route("DELETE /teams/<team>/rulings/<ruling>", "Take back a ruling on a team", ORGANIZER)
def take_back_team_ruling(
    service: RulingService, team: int, ruling: int, reason: ReasonGiven = None
) -> ChangedTeam:
    """Any forfeit that came with it goes too."""
    return ChangedTeam.after(service.take_back_on_team(team, ruling, reason), team)


@route("GET /rulings", "List officials' rulings, taken back or not", ORGANIZER)
def list_rulings(service: RulingService, after: str | None = None) -> RulingList:
    """A result that a table sent is in its game's log instead."""
    return RulingList.of(service.page(after))
