from collections.abc import Sequence

from pydantic import Field

from core.notice import Notice
from core.roster_import.layout import Layout
from core.roster_import.lines import Line
from core.roster_import.outline import Outline
from functions.api.views.teams import TeamList, TeamView
from functions.api.views.view import View
from functions.services.execution.result import ServiceResult
from functions.services.registration import Entered
from functions.services.roster_file import Reading


class SingleView(View):
    name: str
    row: int


class ColumnsView(View):
    """Each column that was read, by its heading or, with none, its letter."""

    header_row: int
    sheet: str | None
    team: str | None
    players: list[list[str]] = Field(description="For each player, the columns that make the name.")
    order: str | None
    status: str | None
    group: str | None
    fixed_table: str | None
    seed: str | None
    contact: list[str] = Field(default_factory=list)
    paid: list[str] = Field(default_factory=list)

    @staticmethod
    def of(layout: Layout) -> "ColumnsView":
        def title(column: int | None) -> str | None:
            return None if column is None else layout.title(column)

        names = layout.players if layout.partners is None else ((layout.partners,),)
        return ColumnsView(
            header_row=layout.header.number,
            sheet=layout.sheet_title,
            team=title(layout.team),
            players=[[layout.title(column) for column in name] for name in names],
            order=title(layout.order),
            status=title(layout.status),
            group=title(layout.group),
            fixed_table=title(layout.fixed_table),
            seed=title(layout.seed),
            contact=[layout.title(column.index) for column in layout.private.contacts],
            paid=[layout.title(column.index) for column in layout.private.paid],
        )


class RosterReport(View):
    warnings: tuple[Notice, ...]
    singles: list[SingleView] | None = Field(
        None, description="For a file: people with no partner.", exclude_if=lambda value: value is None
    )
    columns: ColumnsView | None = Field(
        None, description="For a file.", exclude_if=lambda value: value is None
    )
    outline: Outline | None = Field(
        None, description="For a file: what there is to choose from.", exclude_if=lambda value: value is None
    )

    @staticmethod
    def about(
        warnings: tuple[Notice, ...], reading: Reading | None, singles: Sequence[Line]
    ) -> "RosterReport":
        if reading is None:
            return RosterReport(warnings=warnings)
        return RosterReport(
            warnings=warnings,
            singles=[SingleView(name=line.players[0], row=line.row) for line in singles],
            columns=ColumnsView.of(reading.layout),
            outline=reading.outline,
        )


class EnteredTeams(RosterReport, TeamList):
    paid_cents: dict[int, int] | None = Field(
        None,
        description="For a file with payments: what each team has paid, by its id.",
        exclude_if=lambda value: value is None,
    )

    @staticmethod
    def of(result: ServiceResult[Entered]) -> "EnteredTeams":
        entered = result.value
        teams = [TeamView.of(result.tournament, team) for team in entered.teams]
        report = RosterReport.about(result.warnings, entered.reading, entered.singles)
        return EnteredTeams(teams=teams, paid_cents=entered.paid_cents, **dict(report))
