"""The `random` draw: all of a stage's rounds at once."""

from collections.abc import Sequence

from core.draw.byes import draw_byes
from core.draw.field import Field
from core.draw.lineup import Lineup, pair
from core.draw.lots import Chance
from core.draw.redraw.fewest_rematches import with_fewest_rematches
from core.draw.redraw.repair import Mending
from core.draw.seating import seat
from core.draw.tables import at_their_tables
from core.pairing import Pairing


def draw_at_random(field: Field, rounds: int, seed: str, *, rematches: bool = False) -> tuple[Pairing, ...]:
    """The next rounds, with fair byes and, unless they are allowed, the fewest rematches. It never fails."""
    if not field.teams:
        return (Pairing(),) * rounds
    # A redraw takes fresh lots, so that it is no echo of the draw before it.
    chance = Chance(f"{seed}:{len(field.played)}")
    if rematches:
        lineups = [_out_of_a_hat(field, bye, chance) for bye in draw_byes(field, rounds, chance)]
    else:
        lineups = with_fewest_rematches(field, rounds, chance)
    if not (field.groups or field.fixed_tables):
        return seat(lineups, chance)
    lineups = Mending(field, lineups, chance, rematches).best()
    return tuple(at_their_tables(field, pairing, Pairing()) for pairing in seat(lineups, chance))


def mend_at_random(
    field: Field, drawn: Sequence[Pairing], seed: str, *, rematches: bool = False
) -> tuple[Pairing, ...]:
    """These rounds, drawn for another field, with as few games changed as will fit them to this one."""
    if not field.teams:
        return (Pairing(),) * len(drawn)
    chance = Chance(f"{seed}:{len(field.played)}")
    lineups = Mending(field, list(map(Lineup.of, drawn)), chance, rematches).best()
    return tuple(at_their_tables(field, *each) for each in zip(seat(lineups, chance), drawn, strict=True))


def rounds_without_rematch(teams: int) -> int:
    """The most rounds that a fresh field can play: one for each opponent and, if it is odd, one for a bye."""
    if teams < 2:
        return 0
    return teams if teams % 2 else teams - 1


def _out_of_a_hat(field: Field, bye: int | None, chance: Chance) -> Lineup:
    hat = chance.shuffled(team for team in field.teams if team != bye)
    return Lineup(tuple(map(pair, hat[::2], hat[1::2])), bye)
