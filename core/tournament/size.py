"""Whether the field suits the stages: enough teams to begin, and not too many for the limits."""

from collections.abc import Container

from core.limits import MAX_GAMES, MAX_ROUNDS
from core.refusals import Invalid, TooFewTeams
from core.stages.plan import StagePlan
from core.tournament.tournament import Tournament


def check_field_size(tournament: Tournament) -> None:
    """Once play has begun, a draw never fails."""
    if tournament.current_round:
        return
    teams, stage = len(tournament.active_teams), tournament.settings.stages[0]
    if teams < 2:
        raise TooFewTeams(f"A draw needs at least 2 teams, and there are {teams}. Register more teams.")
    stage.format.check_field(stage, teams)


def check_limits(tournament: Tournament, to_draw: Container[int]) -> None:
    """Of all the stages, so that no later one is found to be too large in mid-play."""
    if tournament.last_round > MAX_ROUNDS:
        raise Invalid(
            f"{len(tournament.playing):,} teams would need {tournament.last_round:,} rounds; a tournament "
            f"holds {MAX_ROUNDS}. In `stages`, play fewer rounds or choose another draw."
        )
    games = sum(_games_in(tournament, stage_plan, to_draw) for stage_plan in tournament.plan)
    if games > MAX_GAMES:
        raise Invalid(
            f"That would make {games:,} games; a tournament holds {MAX_GAMES:,}. Play fewer rounds."
        )


def _games_in(tournament: Tournament, stage_plan: StagePlan, to_draw: Container[int]) -> int:
    format = stage_plan.stage.format
    if format.is_knockout:
        return format.games(stage_plan.size, len(stage_plan.rounds))
    kept = {
        round.number: len(round.pairing.matches)
        for round in tournament.rounds
        if round.number in stage_plan.rounds and round.number not in to_draw
    }
    expected = [each for each in stage_plan.rounds if each not in kept]
    if stage_plan.number == 1 and not format.counts_undrawn_games:
        expected = [each for each in expected if each in to_draw]
    still_in = min(
        len(tournament.playing), stage_plan.stage.teams or len(stage_plan.admitted or tournament.playing)
    )
    teams = still_in if tournament.has_reached(stage_plan) else stage_plan.size
    return sum(kept.values()) + format.games(teams, len(expected))
