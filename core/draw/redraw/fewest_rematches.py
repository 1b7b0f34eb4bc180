"""The rounds still to play, for a field that has played some.

The number of games is fixed, so the fewest rematches means the most first meetings. Those are fitted in
over all the rounds together, and then whoever is left over in a round plays a rematch.
"""

from dataclasses import replace

from core.draw.circle import circle_method
from core.draw.field import Field
from core.draw.lineup import Lineup
from core.draw.lots import Lots
from core.draw.matching import cheapest_games
from core.draw.redraw.exact import SMALL_FIELD, exact_search
from core.draw.redraw.local_search import local_search


def with_fewest_rematches(field: Field, rounds: int, lots: Lots) -> list[Lineup]:
    if not field.played:
        return circle_method(field.teams, rounds, lots)
    first_meetings = local_search(field, rounds, lots)
    if len(field.teams) <= SMALL_FIELD:
        first_meetings = exact_search(field, first_meetings)
    return _filled_with_rematches(field, first_meetings, lots)


def _filled_with_rematches(field: Field, lineups: list[Lineup], lots: Lots) -> list[Lineup]:
    left_over = [lineup.left_over(field.teams) for lineup in lineups]
    if not any(left_over):
        return lineups
    meetings = field.meetings()
    meetings.update(game for lineup in lineups for game in lineup.games)
    filled = []
    for lineup, teams in zip(lineups, left_over, strict=True):
        # Pairs that have met least often go first.
        rematches = cheapest_games(teams, lambda game: meetings[game], lots)
        meetings.update(rematches)
        filled.append(replace(lineup, games=lineup.games + rematches))
    return filled
