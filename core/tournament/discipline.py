"""Rulings that touch both a game and the tournament."""

from dataclasses import dataclass, replace

from core.actor import Stamp
from core.events import TeamEvent
from core.game.game import Game
from core.game.log import Forfeit, Penalty, Ruled
from core.refusals import InvalidField, WrongState
from core.seats import Side
from core.settings import PenaltyStep
from core.tournament.drawing import redraw
from core.tournament.rulings import Disqualify, Ruling
from core.tournament.tournament import TeamStatus, Tournament


@dataclass(frozen=True, slots=True)
class Charge:
    """A penalty as it is asked for, before its step and its hand are settled."""

    side: Side
    offence: str
    hand: int | None = None
    monitor_name: str | None = None


def penalize(tournament: Tournament, game: Game, charge: Charge, stamp: Stamp) -> tuple[Tournament, Game]:
    game.require_started()
    team = game.log.match.team(charge.side)
    step = _next_step(tournament, game, team, charge.offence)
    penalty = Penalty(charge.side, _hand_of(game, charge.hand), step, charge.offence, charge.monitor_name)
    ruling = Ruling(tournament.rulings.next_id, stamp, penalty, team, game.round.number, game.table)
    game = game.after(Ruled(ruling.id, penalty), stamp, "game.penalized")
    return _booked(tournament, ruling), without_leavers(tournament, game, stamp)


def disqualify(
    tournament: Tournament, team: int, game: Game | None, stamp: Stamp
) -> tuple[Tournament, Game | None]:
    """`game` is the team's in the round under way, which it forfeits unless it is final."""
    named = tournament.roster.team(team).named
    if tournament.status_of(team) is TeamStatus.DISQUALIFIED:
        raise WrongState(f"{named.name} is already disqualified.")
    ruling = Ruling(tournament.rulings.next_id, stamp, Disqualify(), team)
    tournament = _booked(tournament, ruling).announcing(TeamEvent("team.disqualified", stamp.at, named))
    return redraw(tournament, stamp.at), game and without_leavers(tournament, game, stamp)


def without_leavers(tournament: Tournament, game: Game, stamp: Stamp) -> Game:
    """A team that has left forfeits an unfinished game, even one that a change has just opened again."""
    if game.is_final:
        return game
    for side in Side:
        if ruling := tournament.rulings.departures.get(game.log.match.team(side)):
            game = game.after(Ruled(ruling.id, Forfeit((side,))), stamp)
    return game


def _booked(tournament: Tournament, ruling: Ruling) -> Tournament:
    return replace(tournament, rulings=tournament.rulings.adding(ruling))


def _next_step(tournament: Tournament, game: Game, team: int, offence: str) -> PenaltyStep:
    ladders = game.round.rules.penalties
    if offence not in ladders:
        raise InvalidField("offence", f"These rules know only: {', '.join(ladders)}.")
    ladder = ladders[offence]
    return ladder[min(tournament.rulings.offences(team, offence), len(ladder) - 1)]


def _hand_of(game: Game, asked: int | None) -> int:
    """A penalty belongs to the hand being played or, in a finished game, the last."""
    counted = game.sheet.hands_counted
    if asked is None:
        # A game stopped in mid-hand has that hand as its last, if a penalty shows that it was being played.
        is_begun = (
            any(penalty.hand > counted for penalty in game.record.penalties) and not game.sheet.played_out
        )
        return max(counted, 1) if game.is_final and not is_begun else counted + 1
    latest = counted if game.sheet.played_out else counted + 1
    if asked > latest:
        raise InvalidField("hand", f"This game has only got to hand {latest}.")
    return asked
