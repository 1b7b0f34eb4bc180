from typing import Annotated

from pydantic import Field, StrictBool

from core.limits import MAX_REASON, MAX_SECONDS
from functions.api.bodies.fields import Body


class DrawRequest(Body):
    seed: Annotated[str, Field(min_length=1, max_length=MAX_REASON)] | None = None


class Extension(Body):
    seconds: Annotated[
        int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS, description="Negative to shorten.")
    ]


class CloseRequest(Body):
    force: StrictBool = Field(False, description="End unfinished games as they stand.")
    break_seconds: Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)] | None = None
