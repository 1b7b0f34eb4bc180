"""How a table plays."""

from random import Random
from typing import Any

from tests.support.hall import hand

SECONDS_A_HAND = 180
STREAM_POLLS_A_SECOND = 4


def dealt(number: int, chance: Random) -> dict[str, Any]:
    """Both sides make their bids, with a bag at most."""
    tricks = chance.randint(5, 8)
    body: dict[str, Any] = hand(
        number, (tricks - chance.randint(0, 1), tricks), (13 - tricks - chance.randint(0, 1), 13 - tricks)
    )
    return body
