from functions.api.bodies.teams import TeamPatch
from functions.api.router import TOURNAMENT, Router
from functions.api.views.teams import ChangedTeam, ScheduledTeam, TeamList, TeamView
from functions.api.views.view import Empty
from functions.services.context import ANYONE, ORGANIZER, SCORER, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("GET", "List the teams", ANYONE)
def list_teams(deps: Dependencies, context: RequestContext) -> TeamList:
    tournament = deps.tournaments.get(context)
    return TeamList(teams=[TeamView.of(tournament, team) for team in tournament.roster.teams])


@route("GET /<team>", "Read a team, with its schedule", ANYONE)
def get_team(deps: Dependencies, context: RequestContext, team: int) -> ScheduledTeam:
    return ScheduledTeam.with_id(deps.tournaments.get(context), team)


@route("PATCH /<team>", "Change a team, or check it in", SCORER)
def amend_team(deps: Dependencies, context: RequestContext, team: int, patch: TeamPatch) -> ChangedTeam:
    """A scorer may change only `absent`."""
    return ChangedTeam.after(deps.teams.amend(context, team, patch.over), team)


@route("DELETE /<team>", "Delete a team that has not played", ORGANIZER)
def delete_team(deps: Dependencies, context: RequestContext, team: int) -> Empty:
    deps.teams.delete(context, team)
    return Empty()
