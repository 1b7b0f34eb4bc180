"""A final score that a table sends for its own game, where the hall scores on paper.

It is a paper result, but only the game's log holds it, so that a whole room can send at the buzzer.
"""

from datetime import datetime

from core.actor import Stamp
from core.game.game import Game
from core.game.log import TABLE_RULINGS_FROM, Ruled
from core.game.play import was_finished_by_the_organizer
from core.game.sheet import needs_extra_hand
from core.game.terms import PaperResult
from core.game.turnover import has_left
from core.refusals import OrganizerOnly, Refusal, RoundClosed, WrongGame, WrongState
from core.result import EndedBy

_TAKE_IT = "Take the score to the organizer."


def send_result(game: Game, ns: int, ew: int, stamp: Stamp) -> tuple[Game, int]:
    """The game, and the ruling's id. The score that already stands changes nothing."""
    game.require_started()
    terms, standing = PaperResult(ns, ew, keep_penalties=True), game.record.table_result
    if standing and standing.terms == terms and not _is_ruled_on(game):
        return game, standing.ruling
    if refusal := why_not(game, stamp.at, stamp.by.table):
        raise refusal
    id = TABLE_RULINGS_FROM + game.log.version
    game = game.after(Ruled(id, terms), stamp)
    if needs_extra_hand(game.sheet.tallies, game.round.rules):
        raise WrongState(
            f"This game needs a winner, and that leaves it level at {game.result.ns.score}. "
            "Play another hand, and send the score with that."
        )
    return game, id


def why_not(game: Game, now: datetime, table: int | None = None) -> Refusal | None:
    """What keeps a table from sending a score for a game that has started, if anything does."""
    if _is_ruled_on(game):
        return OrganizerOnly(f"An official has settled this game. {_TAKE_IT}")
    if game.round.close:
        return RoundClosed(f"Round {game.round.number} is closed. {_TAKE_IT}")
    if gone := has_left(game, now, table):
        return WrongGame(f"{gone} {_TAKE_IT}")
    return None


def _is_ruled_on(game: Game) -> bool:
    record, outcome = game.record, game.sheet.outcome
    return bool(
        (record.paper_result and not record.table_result)
        or (outcome and outcome.ended_by is EndedBy.FORFEIT)
        or (record.finished and was_finished_by_the_organizer(game))
    )
