"""What a service knows of a request: who may make it, its token, and what its address names."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from core.actor import Actor, Role
from core.settings import Settings
from functions.storage.receipts import RetryKey

ADMIN = frozenset({Role.ADMIN})
ORGANIZER = ADMIN | {Role.ORGANIZER}
SCORER = ORGANIZER | {Role.SCORER}
STAFF = SCORER | {Role.MONITOR}
TABLE = SCORER | {Role.TABLE}
FORM = SCORER | {Role.FORM}
ENTRANT = SCORER | {Role.ENTRANT}
ANYONE = STAFF | TABLE | FORM | ENTRANT | {Role.PUBLIC}

# Raises `Forbidden` for a role that only some tournaments allow. It is checked along with the token.
Proviso = Callable[[Actor, Settings], None]


@dataclass(frozen=True, slots=True)
class RequestContext:
    allowed: frozenset[Role]
    token: str | None = None
    retry: RetryKey | None = None
    tournament: str = ""
    # What else the address names, or 0.
    round: int = 0
    table: int = 0
    signup: int = 0
    # The versions of the game that the caller has seen, if it asks to change only one of those.
    if_match: frozenset[int] | None = None
    # When the gateway had the request, which may be well before it is served.
    arrived: datetime | None = None
    # The season that the address names, in place of a tournament.
    season: str = ""
    proviso: Proviso | None = None
