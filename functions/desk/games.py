"""Hands, the end of a game, and rulings at the table."""

from collections.abc import Callable
from dataclasses import dataclass

from core.game.game import Game
from core.game.play import dealer_warnings, finish, record_hand
from core.hand import Hand
from core.refusals import HandConflict
from core.seats import Sides
from core.tournament.discipline import Charge, penalize
from core.tournament.rulings import Ruling
from functions.desk import keys
from functions.desk.answer import Answer
from functions.desk.call import Call
from functions.desk.clerk import Clerk
from functions.desk.keys import Seating
from functions.desk.receipts import Done
from functions.desk.session import Session


@dataclass(frozen=True)
class Games:
    clerk: Clerk

    def get(self, call: Call) -> Answer[Game]:
        key = keys.game(call.tournament, Seating(call.round, call.table))
        return self.clerk.read(call, lambda session: _show(session, call), also=[key])

    def record_hand(
        self, call: Call, hand: Hand, teams: Sides[int | None], reason: str | None
    ) -> Answer[Game]:
        def decide(session: Session, game: Game) -> Done:
            try:
                after = record_hand(game, hand, teams, session.stamp(reason))
            except HandConflict as conflict:
                raise HandConflict(conflict.detail, game=Answer.of(session, game)) from None
            session.save(after)
            return Done(warnings=dealer_warnings(game.record, hand), is_new=after is not game)

        return self._change(call, decide)

    def finish(self, call: Call) -> Answer[Game]:
        return self._change(call, lambda session, game: session.save(finish(game, session.stamp())))

    def penalize(self, call: Call, charge: Charge, reason: str) -> Answer[tuple[Ruling, Game]]:
        def decide(session: Session, game: Game) -> Done:
            ruling = session.tournament.rulings.next_id
            session.tournament, game = penalize(session.tournament, game, charge, session.stamp(reason))
            session.save(game)
            return Done(id=ruling)

        def show(session: Session, done: Done) -> Answer[tuple[Ruling, Game]]:
            ruling = session.tournament.rulings.ruling(done.id)
            return Answer.of(session, (ruling, session.game(call.round, call.table)), done)

        return self.clerk.change_game(call, decide, show)

    def _change(self, call: Call, decide: Callable[[Session, Game], Done | None]) -> Answer[Game]:
        return self.clerk.change_game(call, decide, lambda session, done: _show(session, call, done))


def _show(session: Session, call: Call, done: Done | None = None) -> Answer[Game]:
    return Answer.of(session, session.game(call.round, call.table), done)
