"""Hands, corrections, and the end of a game."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from core.actor import Stamp
from core.consequences.games import game_warnings
from core.game import buzzer
from core.game.checks import Seated
from core.game.game import Game
from core.game.held import record_held, submit_hand
from core.game.log import GameLog
from core.game.play import dealer_warnings, place_bids, take_back_finish
from core.game.signals import confirm
from core.game.turnover import check_table
from core.hand import Hand
from core.notice import Notice
from core.refusals import HandConflict, Stale, WrongState
from core.seats import Side, Sides
from core.tournament.leavers import without_leavers
from functions.services.execution.result import ServiceResult
from functions.services.execution.runner import Decision
from functions.services.execution.service import Service, Show, as_result
from functions.services.execution.then_calling import then_calling
from functions.storage import keys
from functions.storage.keys import GameId
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork

T = TypeVar("T")
Teams = Sides[Seated]

STILL_FINAL = Notice("still_final", "The game is still over: a hand or a ruling ended it, not a finish.")


class GameService(Service):
    def get(self) -> ServiceResult[Game]:
        key = keys.game(self.context.tournament, GameId(self.context.round, self.context.table))
        return self.read(self.game_in, key)

    def record_hand(self, hand: Hand, teams: Teams, reason: str | None) -> ServiceResult[Game]:
        def record(uow: UnitOfWork, game: Game) -> tuple[Game, Decision]:
            after, refusal = submit_hand(game, hand, teams, uow.stamp(reason))
            is_new = after.record.next_hand > game.record.next_hand
            done = WriteResult(warnings=dealer_warnings(game.record, hand), is_new=is_new)
            return after, refusal or done

        return self.change_game(record, self.game_in)

    def place_bids(self, hand: Hand, teams: Teams) -> ServiceResult[Game]:
        def place(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            done = WriteResult(warnings=dealer_warnings(game.record, hand))
            return place_bids(game, hand, teams, uow.stamp()), done

        return self.change_game(place, self.game_in)

    def apply(self, action: Callable[[Game, Stamp], Game], reason: str | None = None) -> ServiceResult[Game]:
        """For any action of `core.game` that needs only the game, and who does it."""
        return self.change_game(
            lambda uow, game: (action(game, uow.stamp(reason)), WriteResult()), self.game_in
        )

    def reopen(self, records_held: bool, reason: str | None) -> ServiceResult[Game]:
        def reopen(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            game = take_back_finish(game, uow.stamp(reason))
            if game.is_final:
                return game, WriteResult(warnings=(STILL_FINAL,))
            return record_held(game, uow.stamp()) if records_held else game, WriteResult()

        return self.change_game(reopen, self.game_in)

    def confirm(self, side: Side) -> ServiceResult[Game]:
        def act(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            return confirm(game, side, uow.stamp()), WriteResult()

        # The other side's confirmation does not change the score that this one saw.
        return self.change_game(act, self.game_in, GameLog.has_only_signals_since)

    def change_game(
        self,
        act: Callable[[UnitOfWork, Game], tuple[Game, Decision]],
        show: Show[T],
        is_as_seen: Callable[[GameLog, int], bool] = GameLog.is_as_seen_at,
        replaces_hands: bool = False,
    ) -> ServiceResult[T]:
        """What goes with every change: a table's passed deadline first, and then any forfeit that is due."""

        def decide(uow: UnitOfWork, game: Game) -> Decision:
            if not replaces_hands:
                game.intact()
            check_table(game, uow.caller)
            seen = self.context.if_match
            if seen is not None and not any(is_as_seen(game.log, version) for version in seen):
                raise Stale("The game has changed since you read it. Read it again first.")
            try:
                after, done = act(uow, buzzer.catch_up(game, uow.now))
            except HandConflict as conflict:
                raise HandConflict(
                    conflict.detail, **conflict.facts, game=ServiceResult.of(uow, game)
                ) from None
            uow.save(after := without_leavers(uow.tournament, _still_known(after), uow.stamp()))
            if isinstance(done, WriteResult) and (warnings := game_warnings(uow.tournament, game, after)):
                return replace(done, warnings=(*warnings, *done.warnings))
            return done

        return self.runner.change_game(
            self.context, decide, then_calling(self.deps, as_result(show), sweep=False)
        )

    def game_in(self, uow: UnitOfWork, done: WriteResult | None = None) -> Game:
        find = uow.game if done is None else uow.game_written
        return find(self.context.round, self.context.table).intact()


def _still_known(game: Game) -> Game:
    if game.record.is_damaged:
        raise WrongState("This ruling stands in for a damaged record. Enter the right result first.")
    return game
