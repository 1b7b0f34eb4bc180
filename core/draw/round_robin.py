"""The `round_robin` draw: everyone meets everyone."""

from core.draw.at_random import rounds_without_rematch
from core.draw.circle import round_the_circle
from core.draw.field import Field
from core.draw.lots import Chance
from core.draw.seating import seat
from core.draw.tables import at_their_tables
from core.pairing import Pairing


def draw_round_robin(field: Field, seed: str) -> tuple[Pairing, ...]:
    """Every round of it, whatever was played before. In an odd field each team has one bye."""
    chance = Chance(f"{seed}:{len(field.played)}")
    lineups = (
        round_the_circle(field.teams, rounds_without_rematch(len(field.teams)), chance) if field.teams else []
    )
    return tuple(at_their_tables(field, pairing, Pairing()) for pairing in seat(lineups, chance))
