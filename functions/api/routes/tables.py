from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from core.limits import MAX_TABLE
from functions.api.router import TOURNAMENT, Router, Site
from functions.api.views.tables import TableCardView, TableList, TableView
from functions.services.context import ANYONE, ORGANIZER, RequestContext
from functions.services.dependencies import Dependencies

route = Router("Tables", f"{TOURNAMENT}/tables")

Count = Annotated[int | None, Query(ge=1, le=MAX_TABLE, description="The first so many, drawn or not.")]


@route("GET", "List the tables' tokens and links", ORGANIZER)
def list_tables(deps: Dependencies, context: RequestContext, site: Site, count: Count = None) -> TableList:
    return TableList(tables=[TableCardView.of(card, site.url) for card in deps.tables.cards(context, count)])


@route("GET /<table>", "Read a table's game, and its next", ANYONE)
def get_table(deps: Dependencies, context: RequestContext) -> TableView:
    return TableView.of(deps.tables.get(context))


@route("POST /<table>/token", "Replace a table's token", ORGANIZER)
def replace_table_token(deps: Dependencies, context: RequestContext, site: Site) -> TableCardView:
    return TableCardView.of(deps.tables.replace_token(context), site.url)
