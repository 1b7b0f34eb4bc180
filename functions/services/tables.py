"""A table's token, and the games that come to it."""

from dataclasses import dataclass

from core.game.game import Game
from core.round import Round
from functions.services.auth import table_holder, with_new_token
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage.unit_of_work import Session


@dataclass(frozen=True, slots=True)
class TableCard:
    tournament: str
    table: int
    token: str


@dataclass(frozen=True, slots=True)
class AtTable:
    game: Game | None
    next_game: Game | None


@dataclass(frozen=True)
class Tables:
    clerk: Clerk

    def cards(self, call: Call, count: int | None) -> list[TableCard]:
        """For the tables drawn, or for the first `count`."""

        def look(session: Session) -> list[TableCard]:
            drawn = sorted({table for round in session.tournament.rounds for table in round.pairing.by_table})
            return [self._card(session, table) for table in (range(1, count + 1) if count else drawn)]

        return self.clerk.read(call, look)

    def replace_token(self, call: Call) -> TableCard:
        def decide(session: Session) -> None:
            session.root = with_new_token(session.root, table_holder(call.table))

        return self.clerk.change(call, decide, lambda session, done: self._card(session, call.table))

    def get(self, call: Call) -> Answer[AtTable]:
        def look(session: Session) -> Answer[AtTable]:
            coming = (round for round in session.tournament.rounds if not round.has_started)
            following = next((round for round in coming if call.table in round.pairing.by_table), None)
            game, next_game = (
                _game(session, each, call.table) for each in (session.tournament.current_round, following)
            )
            return Answer.of(session, AtTable(game, next_game))

        return self.clerk.read(call, look)

    def _card(self, session: Session, table: int) -> TableCard:
        return TableCard(
            session.tournament.id, table, self.clerk.access.token(session.root, table_holder(table))
        )


def _game(session: Session, round: Round | None, table: int) -> Game | None:
    return session.game(round.number, table) if round and table in round.pairing.by_table else None
