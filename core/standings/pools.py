"""Ranking teams within their pools, and across pools that have played different numbers of games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from core.result import ResultsByRound
from core.stages.plan import StagePlan
from core.standings.points import Contender
from core.standings.ranking import Key, Place, PoolPlace, in_order, teams_of
from core.standings.tiebreaks import RANKING_KEYS, RankingKey, with_no_game_last
from core.tournament.tournament import Tournament


def pool_standings(
    tournament: Tournament, live: ResultsByRound, plan: StagePlan, *, alone: bool = False
) -> dict[str | None, tuple[Place, ...]]:
    """By pool, with None for teams that have none. No later stage counts nor, if `alone`, an earlier."""
    fresh_starts = (each.first for each in tournament.plan[: plan.number] if not each.stage.carry)
    rounds = range(plan.first if alone else max(fresh_starts, default=1), plan.last + 1)
    pools = tournament.pools_in(plan)
    teams: dict[str | None, list[Contender]] = defaultdict(list, {name: [] for name in pools.teams})
    for team in teams_of(tournament, live, rounds, plan):
        teams[pools.by_team.get(team.card.team)].append(team)
    keys = [(name, RANKING_KEYS[name]) for name in _key_names(tournament)]
    return {name: in_order(tournament, its_teams, keys) for name, its_teams in teams.items()}


def pool_places(tournament: Tournament, live: ResultsByRound, stage: int | None) -> dict[int, PoolPlace]:
    """In the latest pools drawn by the stage so numbered. A stage's own standings count no other's games."""
    plan = next(filter(tournament.pools_in, reversed(tournament.plan[:stage])), None)
    pools = pool_standings(tournament, live, plan, alone=plan.number == stage) if plan else {}
    return {place.id: PoolPlace(name, place.rank) for name in pools if name for place in pools[name]}


def across_pools(tournament: Tournament, places: Iterable[Place]) -> tuple[Place, ...]:
    """By the tournament's ranking keys, with each sum taken per game."""
    keys: list[Key] = [(name, _PER_GAME.get(name, RANKING_KEYS[name])) for name in _key_names(tournament)]
    return in_order(tournament, [place.team for place in sorted(places, key=lambda place: place.id)], keys)


def _key_names(tournament: Tournament) -> tuple[str, ...]:
    return (*tournament.settings.standings.ranking, "tiebreak")


def _difference_per_game(level: Sequence[Contender]) -> list[Fraction]:
    cards = (team.card.contested for team in level)
    return with_no_game_last(
        [(sum(game.score - game.against for game in card), len(card)) if card else None for card in cards]
    )


_PER_GAME: dict[str, RankingKey] = {
    "points": RANKING_KEYS["points_per_game"],
    "wins": RANKING_KEYS["win_rate"],
    "point_difference": _difference_per_game,
    "points_against": RANKING_KEYS["points_against_per_game"],
    "opponent_wins": RANKING_KEYS["opponent_win_rate"],
}
