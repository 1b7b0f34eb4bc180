"""The rounds still to play, for a field that has played some.

The number of games is fixed, so the fewest rematches means the most first meetings. Those are fitted in
over all the rounds together, and then whoever is left over in a round plays a rematch.
"""

from dataclasses import replace

from core.draw.circle import round_the_circle
from core.draw.field import Field
from core.draw.lineup import Lineup
from core.draw.lots import Chance
from core.draw.matching import cheapest_games
from core.draw.redraw.exact import SMALL_FIELD, perfected
from core.draw.redraw.local_search import climb


def with_fewest_rematches(field: Field, rounds: int, chance: Chance) -> list[Lineup]:
    if not field.played:
        return round_the_circle(field.teams, rounds, chance)
    first_meetings = climb(field, rounds, chance)
    if len(field.teams) <= SMALL_FIELD:
        first_meetings = perfected(field, first_meetings)
    return _filled_with_rematches(field, first_meetings, chance)


def _filled_with_rematches(field: Field, lineups: list[Lineup], chance: Chance) -> list[Lineup]:
    left_over = [lineup.left_over(field.teams) for lineup in lineups]
    if not any(left_over):
        return lineups
    meetings = field.meetings()
    meetings.update(game for lineup in lineups for game in lineup.games)
    filled = []
    for lineup, teams in zip(lineups, left_over, strict=True):
        # Pairs that have met least often go first.
        rematches = cheapest_games(teams, lambda game: meetings[game], chance)
        meetings.update(rematches)
        filled.append(replace(lineup, games=lineup.games + rematches))
    return filled
