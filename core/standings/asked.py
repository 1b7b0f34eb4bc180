"""The standings of one stage, or as they stood after an earlier round, as far as their reader may see."""

from dataclasses import replace

from core.refusals import NotFound
from core.result import ResultsByRound
from core.stages.plan import StagePlan
from core.standings.periods import after_round
from core.standings.pools import pool_places
from core.standings.ranking import Standings, stage_standings, standings
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility


def standings_asked_for(
    tournament: Tournament, live: ResultsByRound, stage: int | None, round: int | None, visibility: Visibility
) -> Standings:
    if round is not None:
        tournament.require_planned(round)
        if round >= tournament.next_round:
            raise NotFound(f"Round {round} has not started.")
        tournament = after_round(tournament, round)
    plan = None if stage is None else _stage_reached(tournament, stage, round)
    if hidden_from := visibility.hidden_from if visibility.hides_standings(tournament) else None:
        tournament = after_round(tournament, hidden_from - 1)
    ranked = stage_standings(tournament, live, plan) if plan else standings(tournament, live)
    return replace(ranked, in_pools=pool_places(tournament, live, stage), hidden_from=hidden_from)


def _stage_reached(tournament: Tournament, stage: int, round: int | None) -> StagePlan:
    if stage > len(tournament.plan):
        raise NotFound(f"There is no stage {stage}; the last is stage {len(tournament.plan)}.")
    plan = tournament.plan[stage - 1]
    if stage > 1 and not tournament.has_reached(plan):
        raise NotFound(
            f"Stage {stage} {f'had not started by round {round}' if round else 'has not started'}."
        )
    return plan
