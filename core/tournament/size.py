"""Whether the field suits the stages: enough teams to begin, and not too many for the limits."""

from collections.abc import Container

from core.draw.at_random import rounds_without_rematch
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
    most = rounds_without_rematch(teams)
    if stage.rounds and stage.rounds > most and not stage.rematches and stage.draw != "manual":
        other_way = ' or "rematches" to true' if stage.draw == "random" else ""
        raise TooFewTeams(
            f"{teams} teams cannot play {stage.rounds} rounds without a rematch. Register more teams, "
            f'or in `stages` set "rounds" to {most}{other_way}.'
        )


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
    if stage_plan.stage.is_knockout:
        return max(
            stage_plan.size - 1 if stage_plan.stage.draw == "single_elimination" else 2 * stage_plan.size - 1,
            0,
        )
    kept = {
        round.number: len(round.pairing.matches)
        for round in tournament.rounds
        if round.number in stage_plan.rounds and round.number not in to_draw
    }
    teams = min(
        len(tournament.playing), stage_plan.stage.teams or len(stage_plan.admitted or tournament.playing)
    )
    expected = [each for each in stage_plan.rounds if each not in kept]
    if stage_plan.number == 1 and stage_plan.stage.draw in ("random", "manual"):
        # These may yet be paired by hand, with fewer games, and each is counted then.
        expected = [each for each in expected if each in to_draw]
    return sum(kept.values()) + (teams if tournament.has_reached(stage_plan) else stage_plan.size) // 2 * len(
        expected
    )
