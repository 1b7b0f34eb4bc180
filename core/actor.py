"""Who does things."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Role(StrEnum):
    ADMIN = "admin"
    ORGANIZER = "organizer"
    TABLE = "table"
    PUBLIC = "public"
    CLOCK = "clock"


@dataclass(frozen=True, slots=True)
class Actor:
    role: Role
    name: str | None = None
    table: int | None = None

    @property
    def is_official(self) -> bool:
        return self.role not in (Role.TABLE, Role.PUBLIC)


@dataclass(frozen=True, slots=True)
class Stamp:
    """Who did something, when, and the reason that they gave."""

    by: Actor
    at: datetime
    reason: str | None = None
