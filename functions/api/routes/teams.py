from functions.api.bodies.teams import Disqualification, NewTeams
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.rulings import TeamRuling
from functions.api.views.teams import EnteredTeams, ScheduledTeam, TeamList, TeamView
from functions.desk.call import ANYONE, ORGANIZER, Call
from functions.desk.desk import Desk

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("POST", "Register teams, all or none", ORGANIZER)
def register_teams(desk: Desk, call: Call, new: NewTeams) -> Made[EnteredTeams]:
    answer = desk.teams.register(call, [team.signup() for team in new.teams])
    return Made(EnteredTeams.of(answer), answer.is_new)


@route("GET", "List the teams", ANYONE)
def list_teams(desk: Desk, call: Call) -> TeamList:
    tournament = desk.tournaments.get(call)
    return TeamList(teams=[TeamView.of(tournament, team) for team in tournament.roster.teams])


@route("GET /<team>", "Read a team, with its schedule", ANYONE)
def get_team(desk: Desk, call: Call, team: int) -> ScheduledTeam:
    return ScheduledTeam.with_id(desk.tournaments.get(call), team)


@route("POST /<team>/rulings", "Rule on a team", ORGANIZER)
def rule_on_team(desk: Desk, call: Call, team: int, ruling: Disqualification) -> Made[TeamRuling]:
    """A disqualified team forfeits its unfinished game, and the rounds not started are drawn again."""
    answer = desk.teams.disqualify(call, team, ruling.reason)
    return Made(TeamRuling.of(answer, team), answer.is_new)
