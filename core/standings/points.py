"""What each round adds to a team's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.settings import StandingsRules
from core.standings.byes import bye_value, mean, totals
from core.standings.card import Card, Verdict


@dataclass(frozen=True, slots=True)
class Contender:
    card: Card
    by_round: dict[int, int]
    points: int


def contenders(cards: Sequence[Card], rules: StandingsRules) -> list[Contender]:
    field_mean = mean([total for card in cards for total in totals(card, rules)])
    return [_contender(card, rules, field_mean) for card in cards]


def _contender(card: Card, rules: StandingsRules, field_mean: Fraction) -> Contender:
    by_round = {game.round: game.total(rules) for game in card.games}
    walkovers = [game.round for game in card.games if game.by_forfeit and game.verdict is Verdict.WIN]
    if card.byes or walkovers:
        bye = bye_value(totals(card, rules), field_mean)
        by_round |= dict.fromkeys(card.byes, bye)
        by_round |= {round: max(by_round[round], bye) for round in walkovers}
    return Contender(card, by_round, sum(by_round.values()) + card.adjustment)
