from functions.api.bodies.teams import TeamPatch
from functions.api.router import TOURNAMENT, Router
from functions.api.views.teams import ChangedTeam, ScheduledTeam, TeamList, TeamView
from functions.api.views.view import Empty
from functions.services.context import ANYONE, ORGANIZER, SCORER, Call
from functions.services.dependencies import Desk

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("GET", "List the teams", ANYONE)
def list_teams(desk: Desk, call: Call) -> TeamList:
    tournament = desk.tournaments.get(call)
    return TeamList(teams=[TeamView.of(tournament, team) for team in tournament.roster.teams])


@route("GET /<team>", "Read a team, with its schedule", ANYONE)
def get_team(desk: Desk, call: Call, team: int) -> ScheduledTeam:
    return ScheduledTeam.with_id(desk.tournaments.get(call), team)


@route("PATCH /<team>", "Change a team, or check it in", SCORER)
def amend_team(desk: Desk, call: Call, team: int, patch: TeamPatch) -> ChangedTeam:
    """A scorer may change only `absent`."""
    return ChangedTeam.after(desk.teams.amend(call, team, patch.over), team)


@route("DELETE /<team>", "Delete a team that has not played", ORGANIZER)
def delete_team(desk: Desk, call: Call, team: int) -> Empty:
    desk.teams.delete(call, team)
    return Empty()
