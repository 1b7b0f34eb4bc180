"""What an organizer should know of a round's pairing."""

from collections import Counter
from collections.abc import Iterator

from core.draw.by_pool import fields_by_pool
from core.draw.field import Field
from core.draw.lineup import Pair, pair
from core.notice import Notice
from core.pairing import Match
from core.round import Round
from core.stages.plan import StagePlan
from core.tournament.cut import cut_for
from core.tournament.field import field_of
from core.tournament.tournament import Tournament


def warnings_from(tournament: Tournament, first: int) -> tuple[Notice, ...]:
    """Of the round numbered `first`, and of those after it in its stage."""
    if first > tournament.last_round or not any(round.number >= first for round in tournament.rounds):
        return ()
    plan = tournament.span_of(first)
    field, format = field_of(tournament, plan), plan.stage.format
    pools = tournament.pools_in(plan)
    # Teams are compared only with those that they could play.
    fields = list(fields_by_pool(field, pools).values()) or [field]
    met: set[Pair] = set()
    byes = Counter(field.walkovers)
    notices = [*_level_at_the_cut(tournament, plan), *_uneven_pools(tournament, plan)]
    for round in tournament.rounds:
        if format.starts_over and round.number < plan.first:
            continue
        if first <= round.number <= plan.last:
            if not (plan.stage.rematches or format.is_knockout or format.moves_winners_up):
                notices += _rematches(tournament, field, round, met)
            if not format.starts_over:
                notices += (
                    notice for each in fields for notice in _early_byes(tournament, each, round, byes)
                )
            notices += _clashes(tournament, plan, field, round)
        met.update(pair(*two) for match in round.pairing.matches for two in _kept_apart(match))
        byes.update(round.pairing.byes)
    if all(map(tournament.find_round, plan.rounds)):
        for each in fields:
            notices += format.warnings({id: tournament.roster.team(id).name for id in each.teams}, met)
    return tuple(notices)


def _level_at_the_cut(tournament: Tournament, plan: StagePlan) -> Iterator[Notice]:
    for tie in cut_for(tournament, plan).ties if plan.cut and not tournament.has_reached(plan) else ():
        last_in, first_out = map(tournament.roster.team, tie.teams[tie.places - 1 : tie.places + 1])
        yield Notice(
            "level_at_cut",
            f"{last_in.name} makes the cut and {first_out.name} does not, though they are level. "
            f"Settle it with a tiebreak ruling before round {plan.first} starts.",
            plan.first,
            team=first_out.id,
        )


def _uneven_pools(tournament: Tournament, plan: StagePlan) -> Iterator[Notice]:
    """Only pools set by hand can make them so."""
    sizes = {name: len(teams) for name, teams in tournament.pools_in(plan).teams.items()}
    if sizes and not tournament.has_reached(plan) and max(sizes.values()) - min(sizes.values()) > 1:
        large, small = max(sizes, key=sizes.__getitem__), min(sizes, key=sizes.__getitem__)
        detail = (
            f"Pool {large} has {sizes[large]} teams and pool {small} has {sizes[small]}. "
            "To even them out, change the pools that were set by hand."
        )
        yield Notice("uneven_pools", detail, plan.first)


def _kept_apart(match: Match) -> tuple[Pair, ...]:
    """Those whom a draw avoids putting together twice: two teams as opponents, or two people as partners."""
    if match.ns_partner and match.ew_partner:
        return (match.ns, match.ns_partner), (match.ew, match.ew_partner)
    return ((match.ns, match.ew),)


def _together(match: Match) -> str:
    return "are partners" if match.ns_partner else "meet"


def _rematches(tournament: Tournament, field: Field, round: Round, met: set[Pair]) -> Iterator[Notice]:
    for match in round.pairing.matches:
        for two in _kept_apart(match):
            if pair(*two) in met and not (match.ns_partner and _have_had_everyone(field, two, met)):
                detail = f"{tournament.roster.listed(two)} {_together(match)} again in round {round.number}."
                yield Notice("rematch", detail, round.number, match.table)


def _have_had_everyone(field: Field, partners: Pair, met: set[Pair]) -> bool:
    return all(pair(one, other) in met for one in partners for other in field.teams if other != one)


def _early_byes(tournament: Tournament, field: Field, round: Round, had: Counter[int]) -> Iterator[Notice]:
    fewest = min((had[team] + (team in round.pairing.byes) for team in field.teams), default=0)
    for team in round.pairing.byes:
        if had[team] > fewest and team in field.teams:
            name = tournament.roster.team(team).name
            yield Notice(
                "early_bye",
                tournament.settings.words(
                    "{name} has another bye in round {round}, ahead of {its} turn.",
                    name=name,
                    round=round.number,
                ),
                round.number,
                team=team,
            )


def _clashes(tournament: Tournament, plan: StagePlan, field: Field, round: Round) -> Iterator[Notice]:
    for match in round.pairing.matches:
        for two in _kept_apart(match):
            if field.share_a_group(*two):
                names, group = tournament.roster.listed(two), tournament.roster.team(two[0]).group
                detail = f'{names}, both of "{group}", {_together(match)} in round {round.number}.'
                yield Notice("same_group", detail, round.number, match.table)
        # A called game is given its table only at the call.
        for team in () if plan.stage.is_called else map(tournament.roster.team, match.entrants):
            if field.fixed_tables.get(team.id, match.table) != match.table:
                yield Notice(
                    "fixed_table",
                    f"{team.name} is fixed at table {team.fixed_table}, "
                    f"but plays at table {match.table} in round {round.number}.",
                    round.number,
                    match.table,
                    team.id,
                )
