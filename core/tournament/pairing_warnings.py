"""What an organizer should know of a round's pairing."""

from collections import Counter
from collections.abc import Iterator

from core.draw.field import Field
from core.draw.lineup import Pair, pair
from core.notice import Notice
from core.round import Round
from core.stages.plan import StagePlan
from core.tournament.field import candidates, field_of
from core.tournament.tournament import Tournament


def warnings_from(tournament: Tournament, first: int) -> tuple[Notice, ...]:
    """Of the round numbered `first`, and of those after it in its stage."""
    if first > tournament.last_round or not any(round.number >= first for round in tournament.rounds):
        return ()
    plan = tournament.span_of(first)
    field, format = field_of(tournament, plan), plan.stage.format
    met: set[Pair] = set()
    byes = Counter(field.walkovers)
    notices = list(_level_at_the_cut(tournament, plan))
    for round in tournament.rounds:
        if format.starts_over and round.number < plan.first:
            continue
        if first <= round.number <= plan.last:
            if not (plan.stage.rematches or format.is_knockout):
                notices += _rematches(tournament, round, met)
            if not format.starts_over:
                notices += _early_byes(tournament, field, round, byes)
            notices += _clashes(tournament, field, round)
        met.update(pair(match.ns, match.ew) for match in round.pairing.matches)
        byes.update(round.pairing.byes)
    if all(map(tournament.find_round, plan.rounds)):
        notices += format.warnings({id: tournament.roster.team(id).name for id in field.teams}, met)
    return tuple(notices)


def _level_at_the_cut(tournament: Tournament, plan: StagePlan) -> Iterator[Notice]:
    cut = plan.stage.teams
    places = candidates(tournament, plan) if cut and not tournament.has_reached(plan) else []
    if cut and len(places) > cut and places[cut - 1].rank == places[cut].rank:
        last_in, first_out = (
            tournament.roster.team(each.team.card.team) for each in places[cut - 1 : cut + 1]
        )
        yield Notice(
            "level_at_cut",
            f"{last_in.name} makes the cut and {first_out.name} does not, though they are level. "
            f"Settle it with a tiebreak ruling before round {plan.first} starts.",
            plan.first,
            team=first_out.id,
        )


def _rematches(tournament: Tournament, round: Round, met: set[Pair]) -> Iterator[Notice]:
    for match in round.pairing.matches:
        if pair(match.ns, match.ew) in met:
            ns, ew = map(tournament.roster.team, (match.ns, match.ew))
            yield Notice(
                "rematch",
                f"{ns.name} and {ew.name} meet again in round {round.number}.",
                round.number,
                match.table,
            )


def _early_byes(tournament: Tournament, field: Field, round: Round, had: Counter[int]) -> Iterator[Notice]:
    fewest = min((had[team] + (team in round.pairing.byes) for team in field.teams), default=0)
    for team in round.pairing.byes:
        if had[team] > fewest:
            name = tournament.roster.team(team).name
            yield Notice(
                "early_bye",
                f"{name} has another bye in round {round.number}, ahead of its turn.",
                round.number,
                team=team,
            )


def _clashes(tournament: Tournament, field: Field, round: Round) -> Iterator[Notice]:
    for match in round.pairing.matches:
        ns, ew = map(tournament.roster.team, (match.ns, match.ew))
        if field.share_a_group(ns.id, ew.id):
            yield Notice(
                "same_group",
                f'{ns.name} and {ew.name}, both of "{ns.group}", meet in round {round.number}.',
                round.number,
                match.table,
            )
        for team in (ns, ew):
            if field.fixed_tables.get(team.id, match.table) != match.table:
                yield Notice(
                    "fixed_table",
                    f"{team.name} is fixed at table {team.fixed_table}, "
                    f"but plays at table {match.table} in round {round.number}.",
                    round.number,
                    match.table,
                    team.id,
                )
