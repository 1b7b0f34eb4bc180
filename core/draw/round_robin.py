"""The `round_robin` draw: everyone meets everyone."""

from core.draw.circle import circle_method
from core.draw.field import Field
from core.draw.lots import Lots
from core.draw.seating import seat
from core.draw.tables import at_their_tables
from core.pairing import Pairing, rounds_without_rematch


def draw_round_robin(field: Field, seed: str) -> tuple[Pairing, ...]:
    """Every round of it, whatever was played before. In an odd field each team has one bye."""
    lots = Lots(f"{seed}:{len(field.played)}")
    lineups = (
        circle_method(field.teams, rounds_without_rematch(len(field.teams)), lots) if field.teams else []
    )
    return tuple(at_their_tables(field, pairing, Pairing()) for pairing in seat(lineups, lots))
