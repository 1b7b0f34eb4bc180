"""What a bye or a sit-out is worth.

Worth nothing, a bye would put a team out of the running; worth the team's own mean, it would magnify its
luck. So it is the midpoint of the team's mean and the field's. A person who sits out earns their own mean.
"""

from collections.abc import Sequence
from fractions import Fraction

from core.settings import StandingsRules
from core.standings.card import Card


def totals(card: Card, rules: StandingsRules) -> list[int]:
    """What the team earned at the cards: penalties are put back, and forfeits left out."""
    return [game.total(rules) + game.penalty_points for game in card.games if not game.by_forfeit]


def mean(figures: Sequence[int]) -> Fraction:
    return Fraction(sum(figures), len(figures) or 1)


def bye_value(own: Sequence[int], field_mean: Fraction) -> int:
    return _rounded_away_from_zero((mean(own) + field_mean) / 2 if own else field_mean)


def sit_out_value(own: Sequence[int], field_mean: Fraction) -> int:
    return _rounded_away_from_zero(mean(own) if own else field_mean)


def _rounded_away_from_zero(value: Fraction) -> int:
    whole = int(abs(value) + Fraction(1, 2))
    return whole if value >= 0 else -whole
