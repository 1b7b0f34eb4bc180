from functions.api.views.games import GameView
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


class TableView(View):
    game: GameView | None
    next_game: GameView | None

    @staticmethod
    def of(result: ServiceResult[AtTable]) -> "TableView":
        games = result.value.game, result.value.next_game
        game, next_game = (GameView.of(result.about(each)) if each else None for each in games)
        return TableView(game=game, next_game=next_game)
