"""What each round adds to a team's points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.settings import Settings, StandingsRules
from core.standings.averages import Averages
from core.standings.byes import bye_value, mean, sit_out_value, totals
from core.standings.card import Card, Verdict


@dataclass(frozen=True, slots=True)
class Contender:
    card: Card
    by_round: dict[int, int]
    points: int
    opponents_half_wins: int
    averages: Averages


def contenders(cards: Sequence[Card], settings: Settings) -> list[Contender]:
    rules, average = settings.standings, sit_out_value if settings.is_individual else bye_value
    field_mean = mean([total for card in cards for total in totals(card, rules)])
    by_team = {card.team: card for card in cards}
    half_wins = {card.team: card.half_wins - 2 * card.adjusted_wins for card in cards}

    def contender(card: Card) -> Contender:
        by_round = _by_round(card, rules, average, field_mean)
        opponents = sum([half_wins[each] for game in card.games for each in game.opponents])
        points = sum(by_round.values()) + card.adjustment
        return Contender(card, by_round, points, opponents, Averages(card, by_round, by_team))

    return [contender(card) for card in cards]


def _by_round(
    card: Card, rules: StandingsRules, average: Callable[[Sequence[int], Fraction], int], field_mean: Fraction
) -> dict[int, int]:
    by_round = {game.round: game.total(rules) for game in card.games}
    walkovers = [game.round for game in card.games if game.by_forfeit and game.verdict is Verdict.WIN]
    if card.byes or card.sit_outs or walkovers:
        bye = average(totals(card, rules), field_mean) if rules.bye == "average" else rules.bye
        by_round |= dict.fromkeys(card.byes + card.sit_outs, bye)
        by_round |= {round: max(by_round[round], bye) for round in walkovers}
    return by_round
