"""The book of sign-ups. It is private, where the roster is public."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from core.refusals import NotFound


class SignupStatus(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    WAITLISTED = "waitlisted"
    CANCELLED = "cancelled"
    REFUSED = "refused"


class SignupSource(StrEnum):
    FORM = "form"
    ORGANIZER = "organizer"


@dataclass(frozen=True, slots=True)
class Registration:
    """One sign-up. A team that was typed or uploaded has one too, with the team's own id."""

    id: int
    name: str
    players: tuple[str, ...] = ()
    status: SignupStatus = SignupStatus.ACCEPTED
    source: SignupSource = SignupSource.ORGANIZER
    signed_up_at: datetime | None = None
    # Half of a team, whether or not it has been paired yet.
    is_single: bool = False
    team: int | None = None
    checked_in: bool = False
    # An official put it on the waiting list while it would have fitted, so it does not move straight up.
    kept_waiting: bool = False
    # Its team was absent already when check-in last opened, so undoing check-in does not bring it back.
    was_absent: bool = False
    contact: str = ""
    paid_cents: int = 0
    note: str = ""
    # What its team had when it left the roster, in case it is accepted again.
    group: str | None = None
    fixed_table: int | None = None
    seed: int | None = None

    @property
    def is_accepted(self) -> bool:
        return self.status is SignupStatus.ACCEPTED

    @property
    def is_waitlisted(self) -> bool:
        return self.status is SignupStatus.WAITLISTED

    @property
    def has_ended(self) -> bool:
        return self.status in (SignupStatus.CANCELLED, SignupStatus.REFUSED)

    @property
    def halves(self) -> int:
        """Of a place."""
        return 1 if self.is_single else 2


@dataclass(frozen=True, slots=True)
class Amendment:
    """A change to some fields of a sign-up. None leaves a field as it is."""

    id: int
    status: SignupStatus | None = None
    checked_in: bool | None = None
    contact: str | None = None
    paid_cents: int | None = None
    note: str | None = None
    name: str | None = None
    players: tuple[str, ...] | None = None

    @property
    def given(self) -> dict[str, object]:
        values = {name: getattr(self, name) for name in self.__slots__ if name != "id"}
        return {name: value for name, value in values.items() if value is not None}

    def over(self, registration: Registration) -> Registration:
        return replace(registration, **self.given)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Book:
    # In order of arrival, which is also the order of the waiting list.
    registrations: tuple[Registration, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Registration]:
        return {each.id: each for each in self.registrations}

    @cached_property
    def by_team(self) -> dict[int, list[Registration]]:
        """One for each team of the roster, or two if it is a pair of singles."""
        teams = defaultdict(list)
        for each in self.registrations:
            if each.team:
                teams[each.team].append(each)
        return dict(teams)

    @cached_property
    def places_in_line(self) -> dict[int, int]:
        waiting = (each.id for each in self.registrations if each.is_waitlisted)
        return {id: place for place, id in enumerate(waiting, 1)}

    def registration(self, id: int) -> Registration:
        if found := self.by_id.get(id):
            return found
        raise NotFound(f"There is no sign-up {id}.")

    def having(self, changed: Iterable[Registration]) -> "Book":
        """Each takes the place of the one with its id, or else goes last."""
        by_id = {each.id: each for each in changed}
        return Book(tuple((self.by_id | by_id).values())) if by_id else self
