"""A table's token, and the games that come to it."""

from dataclasses import dataclass

from core.game.game import Game
from core.round import Round
from functions.services.auth import table_holder, with_new_token
from functions.services.result import ServiceResult
from functions.services.service import Service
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
    def cards(self, count: int | None) -> list[TableToken]:
        """For the tables drawn, or for the first `count`."""

        def look(uow: UnitOfWork) -> list[TableToken]:
            drawn = sorted({table for round in uow.tournament.rounds for table in round.pairing.by_table})
            return [self._card(uow, table) for table in (range(1, count + 1) if count else drawn)]

        return self.read(look).value

    def replace_token(self) -> TableToken:
        def decide(uow: UnitOfWork) -> None:
            uow.root = with_new_token(uow.root, table_holder(self.context.table))

        return self.change(decide, lambda uow, done: self._card(uow, self.context.table)).value

    def get(self) -> ServiceResult[AtTable]:
        def look(uow: UnitOfWork) -> AtTable:
            coming = (round for round in uow.tournament.rounds if not round.has_started)
            following = next(
                (round for round in coming if self.context.table in round.pairing.by_table), None
            )
            game, next_game = (
                _game(uow, each, self.context.table) for each in (uow.tournament.current_round, following)
            )
            return AtTable(game, next_game)

        return self.read(look)

    def _card(self, uow: UnitOfWork, table: int) -> TableToken:
        return TableToken(uow.tournament.id, table, self.runner.tokens.token(uow.root, table_holder(table)))


def _game(uow: UnitOfWork, round: Round | None, table: int) -> Game | None:
    return uow.game(round.number, table) if round and table in round.pairing.by_table else None
