from functions.api.arguments import body_as
from functions.api.bodies.registration import NewTeams
from functions.api.incoming import Incoming
from functions.api.roster_query import RosterQuery
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.uploads import is_file
from functions.api.views.registration import EnteredTeams
from functions.services.execution.context import SCORER
from functions.services.registration import RegistrationService

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("POST", "Register teams, all or none", SCORER, file_or=NewTeams)
def register_teams(service: RegistrationService, request: Incoming, query: RosterQuery) -> Made[EnteredTeams]:
    """The body is JSON, or a CSV or xlsx file, of which teams already entered are skipped.

    `dry_run` stores nothing. The other parameters are for a file; a column is named by heading or letter.
    """
    if is_file(request):
        result = service.register_file(query.file(request), query.dry_run)
    else:
        service.authorize()
        new = body_as(NewTeams, request)
        query.check_suits_json(request)
        result = service.register([team.signup() for team in new.teams], query.dry_run)
    return Made(EnteredTeams.of(result), result.is_new)
