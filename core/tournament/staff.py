"""Volunteers, who can help without being able to run the tournament."""

from dataclasses import dataclass

from core.actor import Role
from core.limits import MAX_STAFF
from core.refusals import Invalid, NotFound


@dataclass(frozen=True, slots=True)
class Volunteer:
    id: int
    name: str
    role: Role


@dataclass(frozen=True, slots=True)
class Staff:
    volunteers: tuple[Volunteer, ...] = ()
    # An id is never used twice, so a token that has ended stays ended.
    last_id: int = 0

    def volunteer(self, id: int) -> Volunteer:
        if found := next((each for each in self.volunteers if each.id == id), None):
            return found
        raise NotFound(f"There is no member of staff {id}.")

    def adding(self, name: str, role: Role) -> "Staff":
        if len(self.volunteers) >= MAX_STAFF:
            raise Invalid(f"A tournament has at most {MAX_STAFF} staff.")
        return Staff((*self.volunteers, Volunteer(self.last_id + 1, name, role)), self.last_id + 1)

    def without(self, id: int) -> "Staff":
        leaving = self.volunteer(id)
        return Staff(tuple(each for each in self.volunteers if each is not leaving), self.last_id)
