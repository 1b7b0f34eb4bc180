"""Closing a round, so that a hand that races with it is counted or refused, never acknowledged and dropped.

Hands do not touch the root, so marking the root is not enough. After the mark, every game is sealed: written
again on the version that was checked. A hand that got in first fails the seal and is read in; one that comes
second fails on the seal, reads again and meets the mark. Anyone can take up a close that was cut short.
"""

from dataclasses import replace

from core.game.game import Game
from core.refusals import GamesUnfinished
from core.round import Close
from core.tournament.lifecycle import check_closable, close_round
from functions.storage.keys import Seating
from functions.storage.root import Closing
from functions.storage.unit_of_work import Session
from infra.store.batches import in_batches


def close(session: Session, number: int, terms: Close) -> None:
    """Leaves the closed round in the session, for the caller to commit."""
    check_closable(session.tournament, session.games(session.tournament.round(number)), terms)
    closing = Closing(session.version + 1, number, terms)
    session.root = replace(session.root, closing=closing)
    session.commit()
    _complete(session, closing)


def take_up(session: Session, closing: Closing) -> None:
    """Complete a close that someone began, or abandon it if a game has opened again since."""
    try:
        _complete(session, closing)
    except GamesUnfinished:
        session.root = replace(session.root, closing=None)
    session.commit()


def _complete(session: Session, closing: Closing) -> None:
    games = session.games(session.tournament.round(closing.round))
    check_closable(session.tournament, games, closing.close)
    sealed = _seal(session, games, closing)
    tournament = close_round(session.tournament, closing.round, sealed, closing.close)
    session.root = replace(session.root, tournament=tournament, closing=None)


def _seal(session: Session, games: list[Game], closing: Closing) -> list[Game]:
    sealed, seals = [], []
    for game in games:
        seating = Seating(closing.round, game.table)
        file = session.file(seating)
        if file.as_of < closing.attempt:
            game = game.sealed()
            seals.append(session.write_file(seating, replace(file, log=game.log, as_of=closing.attempt)))
        sealed.append(game)
    for batch in in_batches(seals):
        session.shelf.store.write(batch)
    return sealed
