"""The `random` draw: all of a stage's rounds at once."""

from core.draw.byes import draw_byes
from core.draw.chance import Chance
from core.draw.circle import round_the_circle
from core.draw.field import Field
from core.draw.lineup import Lineup, pair
from core.draw.redraw import with_fewest_rematches
from core.draw.seating import seat
from core.pairing import Pairing


def draw_at_random(field: Field, rounds: int, seed: str, *, rematches: bool = False) -> tuple[Pairing, ...]:
    """The next rounds, with fair byes and, unless they are allowed, the fewest rematches. It never fails."""
    if not field.teams:
        return (Pairing(),) * rounds
    # A redraw takes fresh lots, so that it is no echo of the draw before it.
    chance = Chance(f"{seed}:{len(field.played)}")
    if rematches:
        lineups = [_out_of_a_hat(field, bye, chance) for bye in draw_byes(field, rounds, chance)]
    elif field.played:
        lineups = with_fewest_rematches(field, rounds, chance)
    else:
        lineups = round_the_circle(field.teams, rounds, chance)
    return seat(lineups, chance)


def rounds_without_rematch(teams: int) -> int:
    """The most rounds that a fresh field can play: one for each opponent and, if it is odd, one for a bye."""
    if teams < 2:
        return 0
    return teams if teams % 2 else teams - 1


def _out_of_a_hat(field: Field, bye: int | None, chance: Chance) -> Lineup:
    hat = chance.shuffled(team for team in field.teams if team != bye)
    return Lineup(tuple(map(pair, hat[::2], hat[1::2])), bye)
