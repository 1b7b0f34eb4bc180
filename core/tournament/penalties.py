"""What a penalty comes to: whom it is against, its step on the ladder, and its hand."""

from dataclasses import dataclass

from core.game.game import Game
from core.game.terms import Penalty
from core.refusals import InvalidField
from core.seats import Side
from core.settings import PenaltyStep
from core.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Charge:
    """A penalty as it is asked for: an offence, which has a ladder, or a one-off step."""

    side: Side
    offence: str | PenaltyStep
    hand: int | None = None
    monitor_name: str | None = None
    # One of the side's two people, who alone is to pay.
    member: int | None = None


def penalty_for(tournament: Tournament, game: Game, charge: Charge) -> Penalty:
    offenders = _offenders(tournament, game, charge)
    if isinstance(charge.offence, str):
        step, offence = _next_step(tournament, game, offenders, charge.offence), charge.offence
    else:
        step, offence = charge.offence, None
    people = offenders if tournament.settings.is_individual else ()
    _check_can_bear(people, step)
    return Penalty(charge.side, _hand_of(game, charge.hand), step, offence, charge.monitor_name, people)


def _offenders(tournament: Tournament, game: Game, charge: Charge) -> tuple[int, ...]:
    members = game.log.match.members(charge.side)
    if charge.member is None:
        return members
    if not tournament.settings.is_individual:
        raise InvalidField("member", "This is for people who enter alone. A team's penalty is on the team.")
    if charge.member not in members:
        partners = tournament.roster.listed(members)
        raise InvalidField("member", f"The players {charge.side.label.lower()} are {partners}.")
    return (charge.member,)


def _next_step(tournament: Tournament, game: Game, offenders: tuple[int, ...], offence: str) -> PenaltyStep:
    """Two partners get the lower of their steps, so that neither pays for the other's past."""
    ladders = game.round.rules.ladders
    if offence not in ladders:
        raise InvalidField("offence", f"These rules know only: {', '.join(ladders) or 'one-off penalties'}.")
    earlier = min(tournament.rulings.offences(each, offence) for each in offenders)
    return ladders[offence][min(earlier, len(ladders[offence]) - 1)]


def _check_can_bear(people: tuple[int, ...], step: PenaltyStep) -> None:
    if len(people) == 1 and (step.books or step.set or step.opponents_make):
        raise InvalidField(
            "member",
            "This penalty changes how the hand is scored, so it would cost the partner too. "
            "Give it to the side, or take points from this player alone.",
        )
    if len(people) == 2 and step.disqualify:
        raise InvalidField(
            "member", "This penalty disqualifies. Name the player, or give it to each of them in turn."
        )


def _hand_of(game: Game, asked: int | None) -> int:
    """A penalty belongs to the hand being played or, in a finished game, the last."""
    counted = game.sheet.last_counted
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
