"""The ranking keys. Each gives a figure for every team that is still level; higher is better."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from core.limits import MAX_RULINGS
from core.standings.averages import Ratio
from core.standings.card import HALF_WINS
from core.standings.points import Contender

Figure = int | Fraction
RankingKey = Callable[[Sequence[Contender]], Sequence[Figure]]


def points(level: Sequence[Contender]) -> list[int]:
    return [team.points for team in level]


def wins(level: Sequence[Contender]) -> list[int]:
    return [team.card.half_wins for team in level]


def head_to_head(level: Sequence[Contender]) -> list[int]:
    """Wins among these teams, if all of them have met. Partners have not met, and each opponent counts."""
    cards = {team.card.team: team.card for team in level}
    figures = []
    for card in cards.values():
        met = [
            (opponent, game.verdict)
            for game in card.games
            for opponent in game.opponents
            # The game may not be on the card of a person who left it, or whose partner did.
            if opponent in cards and any(theirs.round == game.round for theirs in cards[opponent].games)
        ]
        if len(dict(met)) < len(cards) - 1:
            return [0] * len(level)
        figures.append(sum(HALF_WINS[verdict] for _, verdict in met))
    return figures


def point_difference(level: Sequence[Contender]) -> list[int]:
    """Of game scores, without bonuses or byes."""
    return [sum(game.score - game.against for game in team.card.games) for team in level]


def points_against(level: Sequence[Contender]) -> list[int]:
    return [-sum(game.against for game in team.card.games) for team in level]


def opponent_wins(level: Sequence[Contender]) -> list[int]:
    return [team.opponents_half_wins for team in level]


def points_per_game(level: Sequence[Contender]) -> list[Fraction]:
    return with_no_game_last([team.averages.points_per_game for team in level])


def win_rate(level: Sequence[Contender]) -> list[Fraction]:
    return with_no_game_last([team.averages.win_rate for team in level])


def opponent_win_rate(level: Sequence[Contender]) -> list[Fraction]:
    return with_no_game_last([team.averages.opponent_win_rate for team in level])


def points_against_per_game(level: Sequence[Contender]) -> list[Fraction]:
    against = (team.averages.points_against_per_game for team in level)
    return with_no_game_last([ratio and (-ratio[0], ratio[1]) for ratio in against])


def with_no_game_last(ratios: Sequence[Ratio | None]) -> list[Fraction]:
    figures = [Fraction(*ratio) if ratio else None for ratio in ratios]
    below_all = min((figure for figure in figures if figure is not None), default=Fraction()) - 1
    return [below_all if figure is None else figure for figure in figures]


def tiebreak(level: Sequence[Contender]) -> list[int]:
    """The organizer's word, after every other key. The earliest ruling ranks highest."""
    return [-(team.card.tiebreak or MAX_RULINGS + 1) for team in level]


# By the names that the `ranking` setting and the standings' `decided_by` give them.
RANKING_KEYS: dict[str, RankingKey] = {
    "points": points,
    "wins": wins,
    "head_to_head": head_to_head,
    "point_difference": point_difference,
    "points_against": points_against,
    "opponent_wins": opponent_wins,
    "points_per_game": points_per_game,
    "win_rate": win_rate,
    "opponent_win_rate": opponent_win_rate,
    "points_against_per_game": points_against_per_game,
    "tiebreak": tiebreak,
}
