"""The forfeits of teams that are withdrawn or disqualified. Each is an entry in the game's log."""

from dataclasses import replace

from core.actor import Stamp
from core.game.game import Game
from core.game.log import Ruled, RulingTakenBack
from core.game.sheet import add_up
from core.game.terms import Forfeit
from core.seats import Side
from core.tournament.tournament import Tournament


def forfeits_of_leavers(tournament: Tournament, game: Game) -> dict[Side, Ruled]:
    return {
        ruled.terms.sides[0]: ruled
        for ruled in game.record.rulings
        if isinstance(ruled.terms, Forfeit) and tournament.rulings.ruling(ruled.ruling).takes_team_out
    }


def without_leavers(tournament: Tournament, game: Game, stamp: Stamp) -> Game:
    """A team that has left forfeits an unfinished game, even one that a change has just opened again."""
    if not game.round.is_open:
        return game
    rulings = {side: tournament.rulings.departure(game.log.match.team(side)) for side in Side}
    return _forfeited(tournament, game, {side: each.id for side, each in rulings.items() if each}, stamp)


def as_if_never_ruled(tournament: Tournament, before: Game, after: Game, stamp: Stamp) -> Game:
    """A ruling just taken back may have been all that spared a leaver its forfeit, or all that caused it."""
    was_over, is_over = (_is_over_anyway(tournament, game) for game in (before, after))
    if is_over and not was_over:
        for ruled in forfeits_of_leavers(tournament, after).values():
            if tournament.rulings.ruling(ruled.ruling).is_on_team:
                after = after.after(RulingTakenBack(ruled.ruling), stamp)
    elif was_over and after.round.close:
        left_in_its_round = {
            side: ruling.id
            for side in Side
            for ruling in tournament.rulings.on(after.log.match.team(side))
            if ruling.is_on_team and ruling.takes_team_out and ruling.round == after.round.number
        }
        return _forfeited(tournament, after, left_in_its_round, stamp)
    return after


def _forfeited(tournament: Tournament, game: Game, departures: dict[Side, int], stamp: Stamp) -> Game:
    if not departures or _is_over_anyway(tournament, game):
        return game
    for side, ruling in departures.items():
        if side not in forfeits_of_leavers(tournament, game):
            game = game.after(Ruled(ruling, Forfeit((side,))), stamp)
    return game


def _is_over_anyway(tournament: Tournament, game: Game) -> bool:
    """Without the round's close, and without the forfeit of any team that has left."""
    forfeits = forfeits_of_leavers(tournament, game).values()
    others = tuple(ruled for ruled in game.record.rulings if ruled not in forfeits)
    return add_up(replace(game.record, rulings=others), game.round.rules).outcome is not None
