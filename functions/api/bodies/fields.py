"""The kinds of field that requests share."""

import unicodedata
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from core import text_patterns
from core.limits import MAX_CONTACT, MAX_NAME, MAX_NOTE, MAX_REASON, MAX_TABLE, MAX_TEAMS
from core.settings.setting import time_in, up_to
from core.tournament.roster import name_key


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def changes(self, *clearable: str) -> dict[str, Any]:
        """The fields that were given. A null counts only for those that it can take away."""
        given = ((field, value) for field, value in self if field in self.model_fields_set)
        return {field: value for field, value in given if value is not None or field in clearable}


def _on_one_line(text: object) -> object:
    return " ".join(text.split()) if isinstance(text, str) else text


def _legible(text: str) -> str:
    return _not_blank(_printable(text))


def _printable(text: str) -> str:
    if any(unicodedata.category(char) == "Cc" for char in text):
        raise ValueError("This may not hold control characters.")
    return text


def _not_blank(text: str) -> str:
    if not name_key(text):
        raise ValueError("This may not be blank.")
    return text


def _utc(text: object) -> datetime:
    try:
        return time_in(text).astimezone(UTC)
    except OverflowError:
        raise ValueError("This time is out of range.") from None


Name = Annotated[
    str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_on_one_line), AfterValidator(_legible)
]
Contact = Annotated[
    str, Field(max_length=MAX_CONTACT), BeforeValidator(_on_one_line), AfterValidator(_printable)
]
Note = Annotated[str, Field(max_length=MAX_NOTE), BeforeValidator(_on_one_line), AfterValidator(_printable)]
Reason = Annotated[str, Field(min_length=1, max_length=MAX_REASON), AfterValidator(_not_blank)]
Time = Annotated[datetime, BeforeValidator(_utc)]
# An id, or the number of a round, a table or a hand.
Number = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Table = Annotated[int, Field(strict=True, ge=1, le=MAX_TABLE)]
Seed = Annotated[int, Field(strict=True, ge=1, le=MAX_TEAMS)]
Pool = Annotated[str, Field(pattern=text_patterns.POOL_NAME)]
Players = Annotated[tuple[Name, ...], up_to(2)]
# A DELETE has no body, so its reason goes in the query.
ReasonGiven = Annotated[
    str | None, Field(max_length=MAX_REASON, pattern=text_patterns.NOT_BLANK, description="For the log.")
]
Partners = Annotated[tuple[Number, ...], up_to(2, least=2)]
