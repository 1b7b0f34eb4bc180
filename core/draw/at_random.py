"""The `random` draw: all of a stage's rounds at once."""

from collections.abc import Sequence

from core.draw.byes import draw_byes
from core.draw.field import Field
from core.draw.lineup import Lineup, pair
from core.draw.lots import Lots
from core.draw.redraw.fewest_rematches import with_fewest_rematches
from core.draw.redraw.repair import ScheduleRepair
from core.draw.seating import seat
from core.draw.tables import at_their_tables
from core.pairing import Pairing


def draw_at_random(field: Field, rounds: int, seed: str, *, rematches: bool = False) -> tuple[Pairing, ...]:
    """The next rounds, with fair byes and, unless they are allowed, the fewest rematches. It never fails."""
    if not field.teams:
        return (Pairing(),) * rounds
    # A redraw takes fresh lots, so that it is no echo of the draw before it.
    lots = Lots(f"{seed}:{len(field.played)}")
    if rematches:
        lineups = [_shuffled_round(field, bye, lots) for bye in draw_byes(field, rounds, lots)]
    else:
        lineups = with_fewest_rematches(field, rounds, lots)
    if not (field.groups or field.fixed_tables):
        return seat(lineups, lots)
    lineups = ScheduleRepair(field, lineups, lots, rematches).best()
    return tuple(at_their_tables(field, pairing, Pairing()) for pairing in seat(lineups, lots))


def repair_at_random(
    field: Field, drawn: Sequence[Pairing], seed: str, *, rematches: bool = False
) -> tuple[Pairing, ...]:
    """These rounds, drawn for another field, with as few games changed as will fit them to this one."""
    if not field.teams:
        return (Pairing(),) * len(drawn)
    lots = Lots(f"{seed}:{len(field.played)}")
    lineups = ScheduleRepair(field, list(map(Lineup.of, drawn)), lots, rematches).best()
    return tuple(at_their_tables(field, *each) for each in zip(seat(lineups, lots), drawn, strict=True))


def _shuffled_round(field: Field, bye: int | None, lots: Lots) -> Lineup:
    shuffled = lots.shuffled(team for team in field.teams if team != bye)
    return Lineup(tuple(map(pair, shuffled[::2], shuffled[1::2])), bye)
