from typing import Annotated

from pydantic import Field

from core.limits import MAX_TABLE
from functions.api.bodies.queue import TableChange
from functions.api.router import TOURNAMENT, Router
from functions.api.site import Site
from functions.api.views.tables import ChangedTable, TableCardView, TableList, TableView
from functions.services.execution.context import ANYONE, ORGANIZER
from functions.services.tables import TableService

route = Router("Tables", f"{TOURNAMENT}/tables")

Count = Annotated[int | None, Field(ge=1, le=MAX_TABLE, description="The first so many, drawn or not.")]
AtLeast = Annotated[
    int | None,
    Field(ge=1, le=MAX_TABLE, description="Every table drawn or fixed for a team, and spares up to so many."),
]


@route("GET", "List the tables' tokens and links", ORGANIZER)
def list_tables(
    service: TableService, site: Site, count: Count = None, at_least: AtLeast = None
) -> TableList:
    return TableList(tables=[TableCardView.of(card, site.url) for card in service.cards(count, at_least)])


@route("GET /<table>", "Read a table's game, and its next", ANYONE, quick=True)
def get_table(service: TableService, details: bool = False) -> TableView:
    """With `details`, it has all else that a table's screen needs: the round, its rules and the teams."""
    return TableView.of(service.get(), details)


@route("PATCH /<table>", "Take a table out of use, or put it back", ORGANIZER)
def amend_table(service: TableService, change: TableChange) -> ChangedTable:
    """For a stage with `tables`. A game that is there is played out."""
    return ChangedTable.after(service.set_closed(change.closed))


@route("POST /<table>/token", "Replace a table's token", ORGANIZER)
def replace_table_token(service: TableService, site: Site) -> TableCardView:
    return TableCardView.of(service.replace_token(), site.url)
