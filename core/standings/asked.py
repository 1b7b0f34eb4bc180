"""The standings of one stage, or as they stood after an earlier round."""

from dataclasses import replace

from core.refusals import NotFound
from core.result import ResultsByRound
from core.standings.periods import after_round
from core.standings.pools import pool_places
from core.standings.ranking import Standings, stage_standings, standings
from core.tournament.tournament import Tournament


def standings_asked_for(
    tournament: Tournament, live: ResultsByRound, stage: int | None, round: int | None
) -> Standings:
    if round is not None:
        tournament.require_planned(round)
        if round >= tournament.next_round:
            raise NotFound(f"Round {round} has not started.")
        tournament = after_round(tournament, round)
    ranked = standings(tournament, live) if stage is None else _of_stage(tournament, live, stage, round)
    return replace(ranked, in_pools=pool_places(tournament, live, stage))


def _of_stage(tournament: Tournament, live: ResultsByRound, stage: int, round: int | None) -> Standings:
    if stage > len(tournament.plan):
        raise NotFound(f"There is no stage {stage}; the last is stage {len(tournament.plan)}.")
    plan = tournament.plan[stage - 1]
    if stage > 1 and not tournament.has_reached(plan):
        raise NotFound(
            f"Stage {stage} {f'had not started by round {round}' if round else 'has not started'}."
        )
    return stage_standings(tournament, live, plan)
