"""A request, as the desk sees it."""

from dataclasses import dataclass
from hashlib import sha256

from core.actor import Role

ADMIN = frozenset({Role.ADMIN})
ORGANIZER = ADMIN | {Role.ORGANIZER}
SCORER = ORGANIZER | {Role.SCORER}
STAFF = SCORER | {Role.MONITOR}
TABLE = SCORER | {Role.TABLE}
ANYONE = STAFF | TABLE | {Role.PUBLIC}


@dataclass(frozen=True, slots=True)
class RetryKey:
    """Hashes of an idempotency key with its method and path, and of what the request said."""

    key: str
    content: str

    @staticmethod
    def of(key: str, content: bytes) -> "RetryKey":
        return RetryKey(sha256(key.encode()).hexdigest()[:24], sha256(content).hexdigest()[:16])


@dataclass(frozen=True, slots=True)
class Call:
    allowed: frozenset[Role]
    token: str | None = None
    retry: RetryKey | None = None
    tournament: str = ""
    # What else the address names, or 0.
    round: int = 0
    table: int = 0
    # The versions of the game that the caller has seen, if it asks to change only one of those.
    if_match: frozenset[int] | None = None
