"""Closing a round, so that a hand that races with it is counted or refused, never acknowledged and dropped.

Hands do not touch the root, so marking the root is not enough. After the mark, every game is sealed: written
again on the version that was checked. A hand that got in first fails the seal and is read in; one that comes
second fails on the seal, reads again and meets the mark. Anyone can take up a close that was cut short.
"""

from dataclasses import replace

from core.actor import Actor, Role
from core.game.game import Game
from core.refusals import GameDamaged, GamesUnfinished
from core.result import EndedBy
from core.round import Close
from core.tournament.closable import check_closable, is_unplayed
from core.tournament.lifecycle import close_round, plan_close
from core.tournament.stopping import cut_short
from functions.storage.keys import GameId
from functions.storage.root import Closing
from functions.storage.unit_of_work import UnitOfWork
from infra.store.batches import write_in_batches


def close(uow: UnitOfWork, number: int, terms: Close) -> None:
    """Leaves the closed round in the unit of work, for the caller to commit."""
    check_closable(uow.tournament, uow.tournament.round(number), uow.games(number), terms)
    closing = Closing(uow.version + 1, number, terms)
    uow.root = replace(uow.root, closing=closing)
    uow.commit()
    _complete(uow, closing)


def close_open_rounds(uow: UnitOfWork, *, force: bool = False) -> None:
    """In order, and none of them unless all can be."""
    rounds = uow.tournament.open_rounds
    for round in rounds[1:]:
        terms = Close(uow.now, EndedBy.ORGANIZER, force)
        check_closable(uow.tournament, round, uow.games(round.number), terms)
    for round in rounds:
        close(uow, round.number, plan_close(uow.tournament, round.number, uow.now, force=force))


def end_stage(uow: UnitOfWork) -> None:
    """For a called stage with no game at a table. One in the queue with hands ends as it stands."""
    games = [game for round in uow.tournament.open_rounds for game in uow.games(round.number)]
    uow.tournament = cut_short(uow.tournament, games, uow.now)
    close_open_rounds(uow, force=any(not (game.is_final or is_unplayed(game)) for game in games))


def resume_close(uow: UnitOfWork, closing: Closing) -> None:
    """Complete a close that someone began, or abandon it if a game has opened again or been damaged since."""
    # Whoever happens to find it is not the one who closed the round.
    uow.caller = Actor(Role.CLOCK)
    try:
        _complete(uow, closing)
    except (GamesUnfinished, GameDamaged):
        uow.root = replace(uow.root, closing=None)
    uow.commit()


def _complete(uow: UnitOfWork, closing: Closing) -> None:
    games = uow.games(closing.round)
    check_closable(uow.tournament, uow.tournament.round(closing.round), games, closing.close)
    sealed = _seal(uow, games, closing)
    tournament = close_round(uow.tournament, closing.round, sealed, closing.close)
    uow.root = replace(uow.root, tournament=tournament, closing=None)


def _seal(uow: UnitOfWork, games: list[Game], closing: Closing) -> list[Game]:
    sealed, seals = [], []
    for game in games:
        stored = uow.stored(GameId(closing.round, game.table))
        if stored is None or stored.as_of < closing.attempt:
            game = game.sealed()
            seals.append(uow.put_game(game, as_of=closing.attempt))
        sealed.append(game)
    write_in_batches(uow.items.store, seals)
    uow.items.mark_written(seals)
    return sealed
