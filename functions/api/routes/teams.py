from functions.api.bodies.teams import TeamPatch
from functions.api.router import TOURNAMENT, Router
from functions.api.views.teams import ChangedTeam, DeletedTeam, ScheduledTeam, TeamList, TeamView
from functions.services.execution.context import ANYONE, ORGANIZER, SCORER
from functions.services.teams import TeamService
from functions.services.tournaments import TournamentService

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("GET", "List the teams", ANYONE)
def list_teams(service: TournamentService) -> TeamList:
    tournament = service.get()
    return TeamList(teams=[TeamView.of(tournament, team) for team in tournament.roster.teams])


@route("GET /<team>", "Read a team, with its schedule", ANYONE)
def get_team(service: TournamentService, team: int) -> ScheduledTeam:
    return ScheduledTeam.with_id(service.get(), team)


@route("PATCH /<team>", "Change a team, or check it in", SCORER)
def amend_team(service: TeamService, team: int, patch: TeamPatch) -> ChangedTeam:
    """A scorer may change only `absent`."""
    return ChangedTeam.after(service.amend(team, patch.over), team)


@route("DELETE /<team>", "Delete a team that has not played", ORGANIZER)
def delete_team(service: TeamService, team: int) -> DeletedTeam:
    return DeletedTeam(warnings=service.delete(team).warnings)
