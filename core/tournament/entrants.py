"""Who may still join a stage whose teams are fixed, while its first round is under way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.pairing import Pairing
from core.round import Round
from core.stages.bracket import halvings
from core.stages.knockout import Knockout
from core.stages.plan import StagePlan
from core.stages.round_by_round import RoundByRound
from core.tournament.cut import cut_for, seeds_from
from core.tournament.tournament import Tournament


def order_at_the_cut(tournament: Tournament, plan: StagePlan) -> list[int]:
    """The teams that could play in the stage, best first, by the rounds before it as they now stand."""
    then = tournament.without_rounds_after(plan.first - 1)
    cut = cut_for(then, as_it_was := then.plan[plan.number - 1])
    return [*seeds_from(then, as_it_was, cut), *(place.id for place in cut.staying)]


def wrong_side_of_the_cut(
    tournament: Tournament, plan: StagePlan, order: Sequence[int]
) -> tuple[list[int], list[int]]:
    """The teams that should be in the stage and are not, and those that are in it in their place."""
    entrants = tournament.playing.intersection(tournament.round(plan.first).entrants)
    above, below = order[: len(entrants)], order[len(entrants) :]
    return [team for team in above if team not in entrants], [team for team in below if team in entrants]


def teams_with_spare_byes(tournament: Tournament, plan: StagePlan) -> list[int]:
    """Those with a first-round bye that a late team may take up, in a knockout that no cut leads to."""
    opening = tournament.find_round(plan.first)
    has_cut = any(each.cut for each in tournament.plan)
    if has_cut or not (plan.stage.is_knockout and opening and opening.is_open):
        return []
    return [
        team
        for team in reversed(opening.entrants)
        if team in opening.pairing.byes and team in tournament.playing
    ]


def corrected_round(knockout: Knockout, round: Round) -> Round | None:
    """As it would be drawn now, from today's results and teams. None if it would be another round instead."""
    if not isinstance(knockout, RoundByRound):
        return None
    then = replace(knockout, started=knockout.started[: round.number - knockout.plan.first])
    is_same_round = then.started and then.next_round == knockout.plan.bracket_round(round)
    pairing = then.next_pairing if is_same_round else None
    return replace(round, pairing=pairing, through=then.through) if pairing else None


def entrants_for(tournament: Tournament, plan: StagePlan, round: Round, pairing: Pairing) -> tuple[int, ...]:
    """The round's entrants, with any newcomers that this pairing rightly seats."""
    newcomers = pairing.teams.difference(round.entrants)
    if not (round.is_open and round.entrants and plan.stage.selects and newcomers):
        return round.entrants
    if opponents := teams_with_spare_byes(tournament, plan):
        choices = _with_late_teams(round, pairing, opponents)
    else:
        choices = _with_true_qualifiers(tournament, plan, round, pairing)
    fitting = (seeds for seeds in choices if not plan.stage.is_knockout or _opens(plan, seeds, pairing))
    return next(fitting, round.entrants)


def _with_late_teams(round: Round, pairing: Pairing, opponents: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """A late team is the last seed, so its opponent changes seeds with the lowest that has a bye."""
    seeds, last = list(round.entrants), 2 ** halvings(len(round.entrants)) - 1
    for team in opponents:
        if (late := pairing.opponent_of(team)) and late not in seeds:
            was, due = seeds.index(team), last - len(seeds)
            seeds[was], seeds[due] = seeds[due], seeds[was]
            seeds.append(late)
    yield tuple(seeds)


def _with_true_qualifiers(
    tournament: Tournament, plan: StagePlan, round: Round, pairing: Pairing
) -> Iterator[tuple[int, ...]]:
    """Each in the seat of the team that it replaces, or else all seeded afresh."""
    if plan.number == 1:
        return
    order = order_at_the_cut(tournament, plan)
    missed, below_cut = wrong_side_of_the_cut(tournament, plan, order)
    coming = [team for team in missed if team in pairing.teams]
    going = [team for team in below_cut if team not in pairing.teams]
    if len(coming) != len(going):
        return
    replacements = {
        team: seated for team in going if (seated := _in_the_seat_of(team, round.pairing, pairing)) in coming
    }
    others = iter(team for team in coming if team not in replacements.values())
    if len(set(replacements.values())) == len(replacements):
        seeds = tuple(
            replacements.get(team) or next(others) if team in going else team for team in round.entrants
        )
        yield seeds
        yield tuple(team for team in order if team in seeds)


def _in_the_seat_of(team: int, before: Pairing, after: Pairing) -> int | None:
    opponent = before.opponent_of(team)
    return opponent and after.opponent_of(opponent)


def _opens(plan: StagePlan, seeds: Sequence[int], pairing: Pairing) -> bool:
    """Whether a bracket with those seeds begins with that pairing."""
    due = RoundByRound(plan, seeds, (), set(seeds)).pairing(1)
    return len(seeds) >= plan.size and due is not None and due.has_games_of(pairing)
