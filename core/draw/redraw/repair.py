"""Fitting planned rounds to a field: fewest rematches, then fewest clashes, then fewest changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from core.draw.byes import keep_byes
from core.draw.field import Field
from core.draw.lineup import Lineup, Pair
from core.draw.lots import Lots
from core.draw.redraw.costs import REMATCH, GameCost
from core.draw.redraw.fewest_rematches import with_fewest_rematches
from core.draw.redraw.local_search import local_search
from core.draw.redraw.repair_round import MATCHED_WHOLE, repair_round
from core.pairing import Match, Pairing

ATTEMPTS = 4


@dataclass(frozen=True)
class ScheduleRepair:
    field: Field
    planned: Sequence[Lineup]
    lots: Lots
    rematches: bool = False

    def best(self) -> list[Lineup]:
        """Repairs go a round at a time and can reach a dead end, so a fresh start competes with them."""
        field, rounds = self.field, len(self.planned)
        is_small = len(field.teams) <= MATCHED_WHOLE
        tries = [self._from(self.planned) for _ in range(ATTEMPTS if is_small else 1)]
        if min(map(self._total_cost, tries)) >= REMATCH:
            tries.append(self._from(with_fewest_rematches(field, rounds, self.lots)))
        if is_small and any(
            field.clash(*game) for each in min(tries, key=self._total_cost) for game in each.games
        ):
            tries.append(self._from(local_search(_as_if_clashes_had_met(field), rounds, self.lots)))
        return min(tries, key=self._total_cost)

    def _from(self, start: Sequence[Lineup]) -> list[Lineup]:
        lineups = list(map(self._still_possible, start, keep_byes(self.field, start, self.lots)))
        meetings = self.field.meetings()
        meetings.update(game for lineup in lineups for game in lineup.games)
        # Twice over, since repairing a later round can free a game that an earlier one needs.
        for index in 2 * list(range(len(lineups))):
            lineup = lineups[index]
            meetings.subtract(lineup.games)
            waiting = lineup.left_over(self.field.teams)
            games = repair_round(lineup.games, waiting, self._game_cost(index, meetings), self.lots)
            meetings.update(games)
            lineups[index] = Lineup(games, lineup.bye)
        return lineups

    def _still_possible(self, lineup: Lineup, bye: int | None) -> Lineup:
        playing = set(self.field.teams) - {bye}
        return Lineup(tuple(game for game in lineup.games if playing.issuperset(game)), bye)

    def _game_cost(self, index: int, meetings: Counter[Pair]) -> GameCost:
        return GameCost(self.field, Counter() if self.rematches else meetings, set(self.planned[index].games))

    def _total_cost(self, lineups: Sequence[Lineup]) -> int:
        meetings, cost = self.field.meetings(), 0
        for index, lineup in enumerate(lineups):
            cost += sum(map(self._game_cost(index, meetings), lineup.games))
            meetings.update(lineup.games)
        return cost


def _as_if_clashes_had_met(field: Field) -> Field:
    clashes = (Match(0, *game) for game in combinations(field.teams, 2) if field.clash(*game))
    return replace(field, played=(*field.played, Pairing(tuple(clashes))))
