from functions.api.bodies.registration import NewTeams
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.registration import EnteredTeams
from functions.desk.call import ORGANIZER, Call
from functions.desk.desk import Desk

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("POST", "Register teams, all or none", ORGANIZER)
def register_teams(desk: Desk, call: Call, new: NewTeams) -> Made[EnteredTeams]:
    answer = desk.registration.register(call, [team.signup() for team in new.teams])
    return Made(EnteredTeams.of(answer), answer.is_new)
