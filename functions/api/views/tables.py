from dataclasses import replace

from pydantic import Field

from core.notice import Notice
from core.pairing import Entry
from core.tournament.tournament import TournamentStatus
from functions.api.views.games import GameView
from functions.api.views.rounds import RoundHeading
from functions.api.views.teams import ScheduledTeam
from functions.api.views.view import View
from functions.services.execution.result import ServiceResult
from functions.services.tables import AtTable, TableToken


class TableCardView(View):
    table: int
    token: str
    url: str

    @staticmethod
    def of(card: TableToken, site: str) -> "TableCardView":
        # In the fragment, which a browser never sends, so that no log holds the token.
        url = f"{site}/table#tournament={card.tournament}&table={card.table}&token={card.token}"
        return TableCardView(table=card.table, token=card.token, url=url)


class TableList(View):
    tables: list[TableCardView]


class TournamentInBrief(View):
    name: str
    status: TournamentStatus
    entry: Entry
    last_round: int


class TableDetails(View):
    tournament: TournamentInBrief
    round: RoundHeading | None
    teams: list[ScheduledTeam] = Field(
        description="If there is a game: north-south and east-west, or north, south, east and west."
    )
    pool: str | None = Field(description="The game's, if its stage has pools.")
    final_rules: list[str] = Field(description="The keys of the round's rules that are the final's own.")

    @staticmethod
    def of(result: ServiceResult[AtTable]) -> "TableDetails":
        tournament, game = result.tournament, result.value.game
        brief = TournamentInBrief(
            name=tournament.name,
            status=tournament.status,
            entry=tournament.settings.entry,
            last_round=tournament.length,
        )
        if game is None:
            return TableDetails(tournament=brief, round=None, teams=[], pool=None, final_rules=[])
        plan = tournament.span_of(game.round.number)
        return TableDetails(
            tournament=brief,
            round=RoundHeading.of_round(game.round, tournament, result.now),
            teams=[ScheduledTeam.with_id(tournament, id) for id in game.result.entrants],
            pool=tournament.pools_in(plan).by_team.get(game.result.ns.team),
            final_rules=tournament.settings.own_to_final(plan.stage, game.round.rules),
        )


class TableView(View):
    game: GameView | None
    next_game: GameView | None
    called: bool = Field(description="Whether games are called to tables, in this stage or the coming one.")
    closed: bool = Field(description="No game is called to it.")
    details: TableDetails | None = Field(description="Only with `?details=true`.")

    @staticmethod
    def of(result: ServiceResult[AtTable], details: bool) -> "TableView":
        games = result.value.game, result.value.next_game
        game, next_game = (GameView.of(result.about(each)) if each else None for each in games)
        return TableView(
            game=game,
            next_game=next_game,
            called=result.value.called,
            closed=result.value.closed,
            details=TableDetails.of(result) if details else None,
        )


class ChangedTable(TableView):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[AtTable]) -> "ChangedTable":
        table = TableView.of(replace(result, warnings=()), details=False)
        return ChangedTable(**dict(table), warnings=result.warnings)
