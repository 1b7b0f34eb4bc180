"""A table's token, and the games that come to it."""

from dataclasses import dataclass

from core.game.game import Game
from core.round import Round
from functions.services.auth import table_holder, with_new_token
from functions.services.context import RequestContext
from functions.services.dependencies import Service
from functions.services.result import ServiceResult
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class TableToken:
    tournament: str
    table: int
    token: str


@dataclass(frozen=True, slots=True)
class AtTable:
    game: Game | None
    next_game: Game | None


class TableService(Service):
    def cards(self, context: RequestContext, count: int | None) -> list[TableToken]:
        """For the tables drawn, or for the first `count`."""

        def look(uow: UnitOfWork) -> list[TableToken]:
            drawn = sorted({table for round in uow.tournament.rounds for table in round.pairing.by_table})
            return [self._card(uow, table) for table in (range(1, count + 1) if count else drawn)]

        return self.runner.read(context, look)

    def replace_token(self, context: RequestContext) -> TableToken:
        def decide(uow: UnitOfWork) -> None:
            uow.root = with_new_token(uow.root, table_holder(context.table))

        return self.runner.change(context, decide, lambda uow, done: self._card(uow, context.table))

    def get(self, context: RequestContext) -> ServiceResult[AtTable]:
        def look(uow: UnitOfWork) -> ServiceResult[AtTable]:
            coming = (round for round in uow.tournament.rounds if not round.has_started)
            following = next((round for round in coming if context.table in round.pairing.by_table), None)
            game, next_game = (
                _game(uow, each, context.table) for each in (uow.tournament.current_round, following)
            )
            return ServiceResult.of(uow, AtTable(game, next_game))

        return self.runner.read(context, look)

    def _card(self, uow: UnitOfWork, table: int) -> TableToken:
        return TableToken(uow.tournament.id, table, self.runner.tokens.token(uow.root, table_holder(table)))


def _game(uow: UnitOfWork, round: Round | None, table: int) -> Game | None:
    return uow.game(round.number, table) if round and table in round.pairing.by_table else None
