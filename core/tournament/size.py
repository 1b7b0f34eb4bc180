"""Whether the field suits the stages: enough teams to begin, and not too many for the limits."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import zip_longest

from core.limits import MAX_GAMES, MAX_ROUNDS
from core.refusals import Invalid, TooFewTeams
from core.stages.plan import StagePlan, lay_out
from core.tournament.tournament import Tournament


def check_field_size(tournament: Tournament) -> None:
    """Once play has begun, a draw never fails."""
    if tournament.current_round:
        return
    teams, stage = len(tournament.active_teams), tournament.settings.stages[0]
    if teams < (least := tournament.settings.per_game):
        detail = f"A draw needs at least {least} teams, and there are {teams}. Register more teams."
        raise TooFewTeams(tournament.settings.words(detail))
    _check_pools(tournament)
    stage.format.check_field(stage, teams)


def _check_pools(tournament: Tournament) -> None:
    """Each needs two teams, and as many as it is to send on."""
    for plan, following in zip_longest(tournament.plan, tournament.plan[1:]):
        share = (following.stage.per_pool if following else None) or 0
        if (pools := plan.stage.pools) and plan.size < (needed := pools * max(share, 2)):
            to_send = f" to send {share:,} from each" * (share > 2)
            raise TooFewTeams(
                f"{pools:,} pools need at least {needed:,} teams{to_send}, and there are {plan.size:,}. "
                "Register more teams, or play fewer pools."
            )


def check_limits(tournament: Tournament, to_draw: Container[int]) -> None:
    """Of all the stages, so that no later one is found to be too large in mid-play."""
    if tournament.last_round > MAX_ROUNDS:
        raise Invalid(
            f"{len(tournament.playing):,} teams would need {tournament.last_round:,} rounds; a tournament "
            f"holds {MAX_ROUNDS}. Play {_less(tournament)} or choose another draw."
        )
    games = sum(_games_in(tournament, plan, to_draw) for plan in tournament.plan)
    if games > MAX_GAMES:
        raise Invalid(
            f"That would make {games:,} games; a tournament holds {MAX_GAMES:,}. Play {_less(tournament)}."
        )


@dataclass(frozen=True, slots=True)
class Room:
    rounds: int
    games: int


def room_to_grow(tournament: Tournament) -> Room:
    """What the limits leave for a stage with no set length, if every team entered plays in those after it."""
    plans = lay_out(tournament.settings.stages, tournament.started_rounds, tournament.roster.by_id.keys())
    games = sum(_games_in(tournament, plan, ()) for plan in plans)
    return Room(max(MAX_ROUNDS - max(plans[-1].last, tournament.last_round), 0), max(MAX_GAMES - games, 0))


def _less(tournament: Tournament) -> str:
    return "shorter matches" if tournament.settings.stages[-1].best_of > 1 else "fewer rounds"


def _games_in(tournament: Tournament, plan: StagePlan, to_draw: Container[int]) -> int:
    format = plan.stage.format
    if format.is_knockout:
        return plan.stage.bracket(plan.size).games
    kept = {
        round.number: len(round.pairing.matches)
        for round in tournament.rounds
        if round.number in plan.rounds and round.number not in to_draw
    }
    expected = [each for each in plan.rounds if each not in kept]
    if plan.number == 1 and not format.counts_undrawn_games:
        expected = [each for each in expected if each in to_draw]
    still_in = min(len(tournament.playing), plan.cut or len(plan.admitted or tournament.playing))
    teams = still_in if tournament.has_reached(plan) else plan.size
    sides = teams // 2 if tournament.settings.is_individual else teams
    return sum(kept.values()) + format.games(sides, len(expected))
