"""Who does things."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Role(StrEnum):
    ADMIN = "admin"
    ORGANIZER = "organizer"
    SCORER = "scorer"
    MONITOR = "monitor"
    TABLE = "table"
    # Whoever has the link to the sign-up page, and whoever has signed up.
    FORM = "form"
    ENTRANT = "entrant"
    PUBLIC = "public"
    CLOCK = "clock"


# Listed, so that a new role has no powers until it is given them.
_OFFICIALS = frozenset({Role.ADMIN, Role.ORGANIZER, Role.SCORER, Role.MONITOR, Role.CLOCK})


@dataclass(frozen=True, slots=True)
class Actor:
    role: Role
    name: str | None = None
    table: int | None = None

    @property
    def is_official(self) -> bool:
        return self.role in _OFFICIALS

    @property
    def is_in_charge(self) -> bool:
        return self.role in (Role.ADMIN, Role.ORGANIZER)


@dataclass(frozen=True, slots=True)
class Stamp:
    """Who did something, when, and the reason that they gave."""

    by: Actor
    at: datetime
    reason: str | None = None

    @property
    def is_official_word(self) -> bool:
        """An official who gives no reason is only standing in for the table."""
        return self.by.is_official and self.reason is not None
