"""Hands, corrections, and the end of a game."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from core.actor import Stamp
from core.game import extra_time
from core.game.corrections import correct_hand, remove_hand
from core.game.game import Game
from core.game.held import accept_held, drop_held, submit_hand
from core.game.play import dealer_warnings, finish, place_bids, take_back_finish
from core.game.signals import call_director, clear_call, confirm
from core.hand import Hand
from core.refusals import HandConflict
from core.seats import Side, Sides
from core.tournament.game_rulings import without_leavers
from functions.services.context import RequestContext
from functions.services.dependencies import Service
from functions.services.result import ServiceResult
from functions.services.runner import CommandRunner, Decision
from functions.storage import keys
from functions.storage.keys import GameId
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork

T = TypeVar("T")
Teams = Sides[int | None]


class GameService(Service):
    def get(self, context: RequestContext) -> ServiceResult[Game]:
        key = keys.game(context.tournament, GameId(context.round, context.table))
        return self.runner.read(
            context, lambda uow: ServiceResult.of(uow, uow.game(context.round, context.table)), [key]
        )

    def record_hand(
        self, context: RequestContext, hand: Hand, teams: Teams, reason: str | None
    ) -> ServiceResult[Game]:
        def record(uow: UnitOfWork, game: Game) -> tuple[Game, Decision]:
            after, refusal = submit_hand(game, hand, teams, uow.stamp(reason))
            return after, refusal or WriteResult(
                warnings=dealer_warnings(game.record, hand), is_new=after is not game
            )

        return change_game(self.runner, context, record, show_game(context))

    def place_bids(self, context: RequestContext, hand: Hand, teams: Teams) -> ServiceResult[Game]:
        def place(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            return place_bids(game, hand, teams, uow.stamp()), WriteResult(
                warnings=dealer_warnings(game.record, hand)
            )

        return change_game(self.runner, context, place, show_game(context))

    def correct_hand(
        self, context: RequestContext, hand: Hand, teams: Teams, reason: str | None
    ) -> ServiceResult[Game]:
        return self._change(context, reason, lambda game, stamp: correct_hand(game, hand, teams, stamp))

    def remove_hand(self, context: RequestContext, number: int, reason: str | None) -> ServiceResult[Game]:
        return self._change(context, reason, lambda game, stamp: remove_hand(game, number, stamp))

    def finish(self, context: RequestContext, reason: str | None) -> ServiceResult[Game]:
        return self._change(context, reason, finish)

    def take_back_finish(self, context: RequestContext, reason: str | None) -> ServiceResult[Game]:
        return self._change(context, reason, take_back_finish)

    def accept_held(self, context: RequestContext, reason: str | None) -> ServiceResult[Game]:
        return self._change(context, reason, accept_held)

    def drop_held(
        self, context: RequestContext, place: int | None, reason: str | None
    ) -> ServiceResult[Game]:
        return self._change(context, reason, lambda game, stamp: drop_held(game, place, stamp))

    def call_director(self, context: RequestContext) -> ServiceResult[Game]:
        return self._change(context, None, call_director)

    def clear_call(self, context: RequestContext) -> ServiceResult[Game]:
        return self._change(context, None, clear_call)

    def confirm(self, context: RequestContext, side: Side) -> ServiceResult[Game]:
        return self._change(context, None, lambda game, stamp: confirm(game, side, stamp))

    def _change(
        self, context: RequestContext, reason: str | None, act: Callable[[Game, Stamp], Game]
    ) -> ServiceResult[Game]:
        return change_game(
            self.runner,
            context,
            lambda uow, game: (act(game, uow.stamp(reason)), WriteResult()),
            show_game(context),
        )


def change_game(
    runner: CommandRunner,
    context: RequestContext,
    act: Callable[[UnitOfWork, Game], tuple[Game, Decision]],
    show: Callable[[UnitOfWork, WriteResult], T],
) -> T:
    """What goes with every change: a table's passed deadline first, and then any forfeit that is due."""

    def decide(uow: UnitOfWork, game: Game) -> Decision:
        before = uow.tournament
        try:
            after, done = act(uow, extra_time.catch_up(game, uow.now))
        except HandConflict as conflict:
            raise HandConflict(conflict.detail, game=ServiceResult.of(uow, game)) from None
        uow.save(without_leavers(uow.tournament, after, uow.stamp()))
        if game.round.close and uow.tournament is not before and isinstance(done, WriteResult):
            # Imported here, since it brings in the draw, which a hand in an open round never needs.
            from core.tournament.consequences import after_change

            uow.tournament, warnings = after_change(before, uow.tournament, uow.now)
            return replace(done, warnings=(*done.warnings, *warnings))
        return done

    return runner.change_game(context, decide, show)


def show_game(context: RequestContext) -> Callable[[UnitOfWork, WriteResult], ServiceResult[Game]]:
    return lambda uow, done: ServiceResult.of(uow, uow.game(context.round, context.table), done)
