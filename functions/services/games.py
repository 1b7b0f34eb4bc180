"""Hands, corrections, and the end of a game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from core.actor import Stamp
from core.game import extra_time
from core.game.corrections import correct_hand, remove_hand
from core.game.game import Game
from core.game.held import accept_held, drop_held, hold, holds_late_hands, is_held
from core.game.play import dealer_warnings, finish, place_bids, record_hand, take_back_finish
from core.game.signals import call_director, clear_call, confirm
from core.hand import Hand
from core.refusals import GameOver, HandConflict, RoundClosed
from core.seats import Side, Sides
from core.tournament.game_rulings import without_leavers
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.keys import Seating
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session

T = TypeVar("T")
Teams = Sides[int | None]


@dataclass(frozen=True)
class Games:
    clerk: Clerk

    def get(self, call: Call) -> Answer[Game]:
        key = keys.game(call.tournament, Seating(call.round, call.table))
        return self.clerk.read(
            call, lambda session: Answer.of(session, session.game(call.round, call.table)), [key]
        )

    def record_hand(self, call: Call, hand: Hand, teams: Teams, reason: str | None) -> Answer[Game]:
        def record(session: Session, game: Game) -> tuple[Game, Done]:
            stamp = session.stamp(reason)
            try:
                after = record_hand(game, hand, teams, stamp)
            except (RoundClosed, GameOver) as too_late:
                if holds_late_hands(game, stamp):
                    _hold(session, hold(game, hand, stamp), hand, too_late)
                raise
            return after, Done(warnings=dealer_warnings(game.record, hand), is_new=after is not game)

        return change_game(self.clerk, call, record, show_game(call))

    def place_bids(self, call: Call, hand: Hand, teams: Teams) -> Answer[Game]:
        def place(session: Session, game: Game) -> tuple[Game, Done]:
            return place_bids(game, hand, teams, session.stamp()), Done(
                warnings=dealer_warnings(game.record, hand)
            )

        return change_game(self.clerk, call, place, show_game(call))

    def correct_hand(self, call: Call, hand: Hand, teams: Teams, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, lambda game, stamp: correct_hand(game, hand, teams, stamp))

    def remove_hand(self, call: Call, number: int, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, lambda game, stamp: remove_hand(game, number, stamp))

    def finish(self, call: Call, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, finish)

    def take_back_finish(self, call: Call, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, take_back_finish)

    def accept_held(self, call: Call, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, accept_held)

    def drop_held(self, call: Call, place: int | None, reason: str | None) -> Answer[Game]:
        return self._change(call, reason, lambda game, stamp: drop_held(game, place, stamp))

    def call_director(self, call: Call) -> Answer[Game]:
        return self._change(call, None, call_director)

    def clear_call(self, call: Call) -> Answer[Game]:
        return self._change(call, None, clear_call)

    def confirm(self, call: Call, side: Side) -> Answer[Game]:
        return self._change(call, None, lambda game, stamp: confirm(game, side, stamp))

    def _change(self, call: Call, reason: str | None, act: Callable[[Game, Stamp], Game]) -> Answer[Game]:
        return change_game(
            self.clerk,
            call,
            lambda session, game: (act(game, session.stamp(reason)), Done()),
            show_game(call),
        )


def change_game(
    clerk: Clerk,
    call: Call,
    act: Callable[[Session, Game], tuple[Game, Done]],
    show: Callable[[Session, Done], T],
) -> T:
    """What goes with every change: a table's passed deadline first, and then any forfeit that is due."""

    def decide(session: Session, game: Game) -> Done:
        before = session.tournament
        try:
            after, done = act(session, extra_time.catch_up(game, session.now))
        except HandConflict as conflict:
            raise HandConflict(conflict.detail, game=Answer.of(session, game)) from None
        session.save(without_leavers(session.tournament, after, session.stamp()))
        if game.round.close and session.tournament is not before:
            # Imported here, since it brings in the draw, which a hand in an open round never needs.
            from core.tournament.consequences import after_change

            session.tournament, warnings = after_change(before, session.tournament, session.now)
            return replace(done, warnings=(*done.warnings, *warnings))
        return done

    return clerk.change_game(call, decide, show)


def show_game(call: Call) -> Callable[[Session, Done], Answer[Game]]:
    return lambda session, done: Answer.of(session, session.game(call.round, call.table), done)


def _hold(session: Session, game: Game, hand: Hand, refusal: RoundClosed | GameOver) -> None:
    """The one refusal that writes. It leaves no receipt, since holding a hand twice changes nothing."""
    session.save(game)
    session.commit()
    if is_held(game, hand):
        raise type(refusal)(f"{refusal.detail} The hand is kept for the organizer to decide on.", held=True)
