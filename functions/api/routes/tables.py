from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from core.limits import MAX_TABLE
from functions.api.router import TOURNAMENT, Router, Site
from functions.api.views.tables import TableCardView, TableList, TableView
from functions.services.context import ANYONE, ORGANIZER, Call
from functions.services.dependencies import Desk

route = Router("Tables", f"{TOURNAMENT}/tables")

Count = Annotated[int | None, Query(ge=1, le=MAX_TABLE, description="The first so many, drawn or not.")]


@route("GET", "List the tables' tokens and links", ORGANIZER)
def list_tables(desk: Desk, call: Call, site: Site, count: Count = None) -> TableList:
    return TableList(tables=[TableCardView.of(card, site.url) for card in desk.tables.cards(call, count)])


@route("GET /<table>", "Read a table's game, and its next", ANYONE)
def get_table(desk: Desk, call: Call) -> TableView:
    return TableView.of(desk.tables.get(call))


@route("POST /<table>/token", "Replace a table's token", ORGANIZER)
def replace_table_token(desk: Desk, call: Call, site: Site) -> TableCardView:
    return TableCardView.of(desk.tables.replace_token(call), site.url)
