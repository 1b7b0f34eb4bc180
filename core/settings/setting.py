"""What all settings share."""

import re
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from core import text_patterns
from core.limits import MAX_HANDS, MAX_NOTE, MAX_POINTS, MAX_SECONDS

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)", re.ASCII)

Points = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
Loss = Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=0)]
Score = Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)]
Target = Annotated[int, Field(strict=True, ge=1, le=MAX_POINTS)]
Seconds = Annotated[int, Field(strict=True, ge=1, le=MAX_SECONDS)]
Hands = Annotated[int, Field(strict=True, ge=1, le=MAX_HANDS)]
Books = Annotated[int, Field(strict=True, ge=0, le=13)]
Bid = Annotated[int, Field(strict=True, ge=1, le=13)]
Paragraph = Annotated[
    str,
    Field(min_length=1, max_length=MAX_NOTE, pattern=text_patterns.ONE_LINE),
    BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text),
]


def time_in(text: object) -> datetime:
    if not (isinstance(text, str) and _RFC_3339.fullmatch(text)):
        raise ValueError('This must be an RFC 3339 time with its offset, such as "2027-03-06T18:20:00Z".')
    return datetime.fromisoformat(text.upper())


def _local_time(given: object) -> datetime:
    time = time_in(given.isoformat() if isinstance(given, datetime) else given)
    if not 2000 <= time.year < 3000:
        raise ValueError("The year must be from 2000 to 2999.")
    return time


# It keeps its offset, so that the rule sheet can give the time on the hall's clock.
LocalTime = Annotated[datetime, BeforeValidator(_local_time)]


def up_to(most: int, least: int | None = None) -> Any:
    """A tuple's length. Pydantic counts only its good items, so it must stop at the first bad one."""
    return Field(min_length=least, max_length=most, fail_fast=True)


class Setting(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def overlaid(self, given: "Setting | None") -> Self:
        """These settings, with each key that `given` names replaced whole."""
        if given is None:
            return self
        return self.model_copy(update={key: getattr(given, key) for key in given.model_fields_set})
