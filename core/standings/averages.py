"""Figures per game, which compare teams that have played different numbers of games."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import lcm

from core.standings.card import Card

# A numerator and a denominator. Only ranking needs them as a `Fraction`, which is slow to make.
Ratio = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Averages:
    """Byes, sit-outs and walkovers are left out. Each figure is None for a team with no other game."""

    card: Card
    by_round: Mapping[int, int]
    # Every team's, for its opponents.
    cards: Mapping[int, Card]

    @property
    def points_per_game(self) -> Ratio | None:
        earned = sum(self.by_round[game.round] for game in self.card.contested)
        return self._per_game(earned + self.card.adjustment)

    @property
    def win_rate(self) -> Ratio | None:
        """No ruling makes it more than every game won, or less than none."""
        half_wins = self.card.contested_half_wins + 2 * self.card.adjusted_wins
        return self._per_game(min(max(half_wins, 0), 2 * len(self.card.contested)), in_parts=2)

    @property
    def opponent_win_rate(self) -> Ratio | None:
        """A win that an opponent was given by a ruling did not make it harder to beat."""
        met = [self.cards[each] for game in self.card.contested for each in game.opponents]
        # A person may have no game that counts, having left their only one to a stand-in.
        opponents = [each for each in met if each.contested]
        # Over a common denominator, since adding fractions one by one is slow in a large field.
        games = lcm(*(len(each.contested) for each in opponents))
        half_wins = sum(each.contested_half_wins * games // len(each.contested) for each in opponents)
        return (half_wins, 2 * games * len(opponents)) if opponents else None

    @property
    def points_against_per_game(self) -> Ratio | None:
        return self._per_game(sum(game.against for game in self.card.contested))

    def _per_game(self, total: int, in_parts: int = 1) -> Ratio | None:
        games = len(self.card.contested)
        return (total, in_parts * games) if games else None
