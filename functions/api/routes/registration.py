from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from core.refusals import InvalidField
from core.roster_import.layout import Choices
from functions.api.bodies.registration import NewTeams
from functions.api.incoming import Incoming
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.uploads import is_file, validated
from functions.api.views.registration import EnteredTeams
from functions.services.context import ORGANIZER, RequestContext
from functions.services.dependencies import Dependencies
from functions.services.registration import RosterFile

route = Router("Teams", f"{TOURNAMENT}/teams")


@route("POST", "Register teams, all or none", ORGANIZER, file_or=NewTeams)
def register_teams(
    deps: Dependencies,
    context: RequestContext,
    request: Incoming,
    dry_run: bool = False,
    pair_singles: bool = False,
    team_column: str | None = None,
    player1_column: str | None = None,
    player2_column: str | None = None,
    order_column: str | None = None,
    status_column: str | None = None,
    group_column: str | None = None,
    fixed_table_column: str | None = None,
    header_row: Annotated[int | None, Query(ge=0)] = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Made[EnteredTeams]:
    """The body is JSON, or a CSV or xlsx file, of which teams already entered are skipped.

    `dry_run` stores nothing. The other parameters are for a file; a column is named by heading or letter.
    """
    if is_file(request):
        # From the query itself, since Powertools cuts a value short at a comma.
        columns = {name: text for name, text in request.query.items() if name.endswith("_column")}
        choices = Choices(columns, header_row, request.query.get("sheet"), pair_singles)
        file = RosterFile(request.body, choices, encoding)
        result = deps.registration.register_file(context, file, dry_run)
    else:
        new = validated(NewTeams, request, authorize=lambda: deps.authorize(context))
        if for_files := request.query.keys() - {"dry_run"}:
            deps.authorize(context)
            raise InvalidField(min(for_files), "This parameter is for a file, and the body is JSON.")
        result = deps.registration.register(context, [team.signup() for team in new.teams], dry_run)
    return Made(EnteredTeams.of(result), result.is_new)
