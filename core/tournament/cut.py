"""Who goes on to a stage, and which teams are level for its last places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from core.draw.pool_mates import with_pool_mates_apart
from core.stages.plan import StagePlan
from core.standings.pools import across_pools, pool_standings
from core.standings.ranking import Place, standings
from core.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Tie:
    """Level teams, not all of which can go on. A tiebreak ruling settles it."""

    # As things stand, the first of them go on.
    teams: tuple[int, ...]
    # How many of them go on.
    places: int
    # The pool whose share is at stake. None for a plain cut, and for the best of the others.
    pool: str | None = None


@dataclass(frozen=True, slots=True)
class Cut:
    """Each is best first."""

    going: tuple[Place, ...]
    staying: tuple[Place, ...]
    ties: tuple[Tie, ...]


def cut_for(tournament: Tournament, plan: StagePlan) -> Cut:
    """By the closed rounds. Once the stage has started, its own teams are all that can be in it."""
    eligible = tournament.playing if plan.admitted is None else tournament.playing & plan.admitted
    if plan.stage.per_pool and not tournament.has_reached(plan):
        return _by_pool(tournament, plan, plan.stage.per_pool, eligible)
    places = [place for place in standings(tournament, {}).places if place.id in eligible]
    size = plan.cut or len(places)
    return Cut(tuple(places[:size]), tuple(places[size:]), tuple(_tie_at(places, size)))


def seeds_from(tournament: Tournament, plan: StagePlan, cut: Cut) -> list[int]:
    """Top seed first."""
    seeds = [place.id for place in cut.going]
    if not (plan.stage.per_pool and plan.stage.is_knockout):
        return seeds
    return with_pool_mates_apart(seeds, tournament.pools_in(tournament.plan[plan.number - 2]).by_team)


def _by_pool(tournament: Tournament, plan: StagePlan, share: int, eligible: frozenset[int]) -> Cut:
    """The pools' winners, then their runners-up, and so on. The best of the others take any places left."""
    in_pools = pool_standings(tournament, {}, tournament.plan[plan.number - 2])
    pools = {name: [place for place in places if place.id in eligible] for name, places in in_pools.items()}
    rows = zip_longest(*(places[:share] for name, places in pools.items() if name))
    going = [place for row in rows for place in across_pools(tournament, filter(None, row))]
    left = (place for name, places in pools.items() for place in places[share if name else 0 :])
    others, room = across_pools(tournament, left), plan.size - len(going)
    ties = (tie for name, places in pools.items() if name for tie in _tie_at(places, share, name))
    return Cut((*going, *others[:room]), tuple(others[room:]), (*ties, *_tie_at(others, room)))


def _tie_at(places: Sequence[Place], size: int, pool: str | None = None) -> Iterator[Tie]:
    if 0 < size < len(places) and (rank := places[size].rank) == places[size - 1].rank:
        level = tuple(place.id for place in places if place.rank == rank)
        yield Tie(level, sum(place.rank == rank for place in places[:size]), pool)
