"""How a roster is to be read, for a tournament's teams or a season's members."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core import text_patterns
from core.refusals import InvalidField
from core.roster_import.choices import Choices
from functions.api.incoming import Incoming
from functions.api.router import Query
from functions.api.uploads import file_in
from functions.services.roster_file import RosterFile


@dataclass(frozen=True, slots=True)
class RosterQuery(Query):
    dry_run: bool = False
    pair_singles: bool = False
    team_column: str | None = None
    player1_column: str | None = None
    player2_column: str | None = None
    players_column: str | None = None
    order_column: str | None = None
    status_column: str | None = None
    group_column: str | None = None
    fixed_table_column: str | None = None
    seed_column: str | None = None
    contact_column: str | None = None
    paid_column: str | None = None
    header_row: Annotated[int | None, Field(ge=0)] = None
    sheet: str | None = None
    encoding: str | None = None
    skip_rows: Annotated[str | None, Field(pattern=text_patterns.ROW_NUMBERS)] = None

    def file(self, request: Incoming) -> RosterFile:
        columns = {name: text for name, text in request.query.items() if name.endswith("_column")}
        skipped = frozenset(map(int, self.skip_rows.split(",") if self.skip_rows else ()))
        choices = Choices(columns, self.header_row, self.sheet, self.pair_singles, skipped)
        return RosterFile(file_in(request), choices, self.encoding)

    def check_suits_json(self, request: Incoming) -> None:
        harmless = {"dry_run"} if self.pair_singles else {"dry_run", "pair_singles"}
        if for_files := request.query.keys() - harmless:
            raise InvalidField(min(for_files), "This parameter is for a file, and the body is JSON.")
