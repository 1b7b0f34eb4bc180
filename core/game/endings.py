"""The ways in which a hand can end a game, tried in order after each one."""

from collections.abc import Callable
from dataclasses import dataclass

from core.game.log import HandRecorded
from core.game.tally import Tally
from core.result import EndedBy, Outcome
from core.seats import Side, Sides
from core.settings import Rules


@dataclass(frozen=True, slots=True)
class Position:
    """A game just after a hand, with that hand's penalties counted."""

    last: HandRecorded
    tallies: Sides[Tally]
    rules: Rules
    # Whether an official has admitted a hand after this one.
    is_followed: bool


def leader(tallies: Sides[Tally]) -> Side | None:
    if tallies.ns.score == tallies.ew.score:
        return None
    return Side.NS if tallies.ns.score > tallies.ew.score else Side.EW


def target_reached(game: Position) -> Outcome | None:
    ahead = leader(game.tallies)
    if ahead and game.rules.target is not None and game.tallies[ahead].score >= game.rules.target:
        return Outcome(EndedBy.TARGET, ahead)
    return None


def buzzer_hand_played(game: Position) -> Outcome | None:
    if game.last.after_buzzer and not game.is_followed:
        return Outcome(EndedBy.TIME, leader(game.tallies))
    return None


ENDINGS: tuple[Callable[[Position], Outcome | None], ...] = (target_reached, buzzer_hand_played)


def ending(game: Position) -> Outcome | None:
    return next((outcome for rule in ENDINGS if (outcome := rule(game))), None)
