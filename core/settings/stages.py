"""How the rounds are paired."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from core.limits import MAX_ROUNDS
from core.settings.setting import Setting


class Stage(Setting):
    """A run of rounds that are paired in one way."""

    draw: Literal["random"]
    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] = 5
    rematches: StrictBool = False


Stages = Annotated[tuple[Stage, ...], Field(min_length=1, max_length=1)]
