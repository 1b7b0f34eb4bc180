"""Putting a stage's teams into pools. They follow the field until the stage starts, and then never shift."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.draw.into_pools import draw_pools, join_pools
from core.phrases import listed
from core.refusals import InvalidField, WrongState
from core.stages.plan import StagePlan
from core.stages.pools import Pools, pool_names
from core.tournament.field import field_of, seeds_given, standing_in, teams_in
from core.tournament.roster import Team
from core.tournament.tournament import Tournament


def pools_for(tournament: Tournament, plan: StagePlan, seed: str, *, afresh: bool = False) -> Pools:
    """The stage's pools, brought into line with who is playing."""
    if not plan.stage.pools:
        return Pools()
    drawn, field = tournament.pools_in(plan), field_of(tournament, plan)
    by_hand = _set_by_hand(tournament, plan, plan.stage.pools)
    if tournament.has_reached(plan):
        return join_pools(field, drawn, by_hand)
    if plan.number == 1:
        seeds = seeds_given(tournament)
    else:
        seeds = [team for team, _ in standing_in(tournament, plan)]
    before = {} if afresh else drawn.by_team
    return draw_pools(field, plan.stage.pools, seed, by_hand=by_hand, seeds=seeds, before=before)


def with_pools_settled(tournament: Tournament) -> Tournament:
    """In a stage under way, each late team joins a pool. A pool set by hand has then served its turn."""
    if not (plan := _pools_under_way(tournament)):
        return tournament
    pools, roster = pools_for(tournament, plan, ""), tournament.roster
    if pools != tournament.pools_in(plan):
        tournament = tournament.with_round(replace(tournament.round(plan.first), pools=pools))
    teams = tuple(
        replace(team, pool=None) if team.pool and team.id in pools.by_team else team for team in roster.teams
    )
    return tournament if teams == roster.teams else replace(tournament, roster=replace(roster, teams=teams))


def with_pool_checked(tournament: Tournament, team: Team, field: str = "pool") -> Team:
    """The team, whose `pool` has just been set by hand, as it is to be stored."""
    under_way = _pools_under_way(tournament)
    coming = next((plan for plan in _pooled(tournament) if not tournament.has_reached(plan)), None)
    drawn = tournament.latest_pools.by_team.get(team.id)
    if drawn and (under_way or not coming):
        if team.pool not in (None, drawn):
            raise WrongState(f"The pools have started, so {team.name} stays in pool {drawn}.")
        return replace(team, pool=None)
    if team.pool is None:
        return team
    if not (plan := under_way or coming):
        raise InvalidField(field, "No stage to come has pools. Set a stage's `pools` first.")
    if team.pool not in (names := pool_names(plan.stage.pools or 0)):
        choice = listed(names, "and") if len(names) <= 3 else f"A to {names[-1]}"
        raise InvalidField(field, f"There is no pool {team.pool}. The pools are {choice}.")
    return team


def idle_in(tournament: Tournament, number: int) -> set[int]:
    """The teams whose pools, being smaller than another, have had all their rounds before this one."""
    plan = tournament.span_of(number)
    founders = set(tournament.round(plan.first).entrants) if tournament.pools_in(plan) else set()
    return {
        team
        for teams in tournament.pools_in(plan).members
        if number >= plan.first + plan.stage.length(len(founders.intersection(teams)))
        for team in teams
    }


def _pooled(tournament: Tournament) -> Sequence[StagePlan]:
    return [plan for plan in tournament.plan if plan.stage.pools]


def _pools_under_way(tournament: Tournament) -> StagePlan | None:
    number = next((round.number for round in tournament.open_rounds), tournament.next_round)
    started = (plan for plan in _pooled(tournament) if tournament.has_reached(plan))
    return next((plan for plan in started if number in plan.rounds), None)


def _set_by_hand(tournament: Tournament, plan: StagePlan, pools: int) -> dict[int, str]:
    """After a cut, no more than fill a pool: the stage's length was fixed before its teams were known."""
    is_limited = plan.cut and not tournament.has_reached(plan)
    room = -(-plan.size // pools) if is_limited else len(tournament.playing)
    taken: Counter[str] = Counter()
    by_hand = {}
    for team in teams_in(tournament, plan):
        if team.pool and taken[team.pool] < room:
            taken[team.pool] += 1
            by_hand[team.id] = team.pool
    return by_hand
