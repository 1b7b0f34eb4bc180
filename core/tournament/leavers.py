"""The forfeits of teams or people that are withdrawn or disqualified. Each is an entry in the game's log."""

from collections.abc import Callable
from dataclasses import replace

from core.actor import Stamp
from core.game.game import Game
from core.game.log import Ruled, RulingTakenBack
from core.game.sheet import is_over_for
from core.game.terms import Forfeit
from core.seats import Side
from core.tournament.rulings import Ruling
from core.tournament.tournament import Tournament


def forfeits_of_leavers(tournament: Tournament, game: Game) -> dict[Side, Ruled]:
    return {
        ruled.terms.sides[0]: ruled
        for ruled in game.record.rulings
        if isinstance(ruled.terms, Forfeit) and tournament.rulings.ruling(ruled.ruling).takes_team_out
    }


def without_leavers(tournament: Tournament, game: Game, stamp: Stamp) -> Game:
    """A team that has left forfeits an unfinished game, even one that a change has just opened again."""
    for side in Side if game.round.is_open and tournament.rulings.departed else ():
        departures = map(tournament.rulings.departure, _needed(tournament, game, side))
        departure = min(filter(None, departures), key=lambda ruling: ruling.id, default=None)
        if departure and not _is_over(tournament, game, side, lambda ruling: True):
            game = _with_forfeit(tournament, game, side, departure, stamp)
    return game


def as_if_never_ruled(tournament: Tournament, before: Game, after: Game, stamp: Stamp) -> Game:
    """A ruling just taken back may have been all that spared a leaver its forfeit, or all that caused it."""
    for side in Side:
        if not (departure := _departure_from(tournament, after, side)):
            continue
        was_due, is_due = (_is_forfeit_due(tournament, game, side, departure) for game in (before, after))
        forfeit = forfeits_of_leavers(tournament, after).get(side)
        # In format 1, the other side's forfeit spared a leaver its own.
        if is_due and (not was_due or before.record.forfeited != after.record.forfeited):
            after = _with_forfeit(tournament, after, side, departure, stamp)
        elif forfeit and was_due and not is_due and tournament.rulings.ruling(forfeit.ruling).is_on_team:
            after = after.after(RulingTakenBack(forfeit.ruling), stamp)
    return after


def with_remaining_departure(tournament: Tournament, game: Game, side: Side, stamp: Stamp) -> Game:
    """The side's forfeit has gone with its ruling. Another by which it left that round takes over."""
    departure = _departure_from(tournament, game, side)
    if departure and _is_forfeit_due(tournament, game, side, departure):
        return _with_forfeit(tournament, game, side, departure, stamp)
    return game


def _departure_from(tournament: Tournament, game: Game, side: Side) -> Ruling | None:
    """The first ruling in force by which a member of the side left during this game's round."""
    rulings = (each for member in _needed(tournament, game, side) for each in tournament.rulings.on(member))
    departures = (each for each in rulings if each.takes_team_out and game.round.number in each.rounds)
    return min(departures, key=lambda ruling: ruling.id, default=None)


def _needed(tournament: Tournament, game: Game, side: Side) -> list[int]:
    """The members that it cannot play without: those who have no stand-in."""
    members = game.log.match.members(side)
    return [each for each in members if not tournament.rulings.stand_in(each, game.round.number)]


def _is_forfeit_due(tournament: Tournament, game: Game, side: Side, departure: Ruling) -> bool:
    """Whether the game was unfinished when the team left, or was so again before its round closed."""
    close = game.round.close
    return not (
        _is_over(tournament, game, side, lambda ruling: ruling.id <= departure.id)
        and _is_over(tournament, game, side, lambda ruling: close is None or ruling.stamp.at <= close.at)
    )


def _is_over(tournament: Tournament, game: Game, side: Side, counts: Callable[[Ruling], bool]) -> bool:
    """By its table's play and the rulings that count, without the close or either side's leaving."""
    forfeits, book = forfeits_of_leavers(tournament, game).values(), tournament.rulings
    counted = (
        each
        for each in game.record.rulings
        if each.is_from_table or (each not in forfeits and counts(book.ruling(each.ruling)))
    )
    return is_over_for(side, replace(game.record, rulings=tuple(counted)), game.round.rules)


def _with_forfeit(tournament: Tournament, game: Game, side: Side, departure: Ruling, stamp: Stamp) -> Game:
    if side in forfeits_of_leavers(tournament, game):
        return game
    partner = next((each for each in game.log.match.members(side) if each != departure.team), None)
    return game.after(Ruled(departure.id, Forfeit((side,), excused=partner)), stamp)
