"""Settling a tie at a cut, between one stage and the next."""

from collections.abc import Collection

from core.actor import Stamp
from core.draw.lots import Lots
from core.refusals import WrongState
from core.tournament.cut import Tie, cut_for
from core.tournament.rulings import Tiebreak
from core.tournament.team_rulings import rule_on_team
from core.tournament.tournament import Tournament


def ties_to_settle(tournament: Tournament) -> list[Tie]:
    """A tie among the best of the others waits for any pool's tie that decides who is in it."""
    plan = tournament.stage_to_pair
    if tournament.finished or plan is None or plan.number == 1 or tournament.has_reached(plan):
        return []
    ties = cut_for(tournament, plan).ties
    in_pools = {team for tie in ties if tie.pool for team in tie.teams}
    return [tie for tie in ties if tie.pool or in_pools.isdisjoint(tie.teams)]


def draw_lots(
    tournament: Tournament, teams: Collection[int], seed: str, stamp: Stamp
) -> tuple[Tournament, tuple[int, ...]]:
    """With the teams that go through, each of which is given a tiebreak ruling."""
    tie = next((tie for tie in ties_to_settle(tournament) if set(tie.teams) == set(teams)), None)
    if tie is None:
        raise WrongState(
            tournament.settings.words(
                "These teams are not level at the cut now. The tie may have been settled already."
            )
        )
    through = tuple(Lots(seed).shuffled(sorted(tie.teams))[: tie.places])
    terms = Tiebreak(lapses_at_round=tournament.next_round)
    for team in through:
        tournament, _ = rule_on_team(tournament, team, terms, (), stamp)
    return tournament, through
