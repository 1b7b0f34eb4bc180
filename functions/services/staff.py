"""Volunteers and their tokens."""

from dataclasses import dataclass, replace

from core.actor import Role
from core.tournament.staff import Volunteer
from functions.services.auth import staff_holder
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session


@dataclass(frozen=True, slots=True)
class Badge:
    volunteer: Volunteer
    token: str


@dataclass(frozen=True)
class Volunteers:
    clerk: Clerk

    def add(self, call: Call, name: str, role: Role) -> Answer[Badge]:
        def decide(session: Session) -> Done:
            session.root = replace(session.root, staff=session.root.staff.adding(name, role))
            return Done(id=session.root.staff.last_id)

        def show(session: Session, done: Done) -> Answer[Badge]:
            return Answer.of(session, self._badge(session, session.root.staff.volunteer(done.id)), done)

        return self.clerk.change(call, decide, show)

    def all(self, call: Call) -> list[Badge]:
        return self.clerk.read(
            call, lambda session: [self._badge(session, each) for each in session.root.staff.volunteers]
        )

    def remove(self, call: Call, id: int) -> None:
        def decide(session: Session) -> None:
            session.root = replace(session.root, staff=session.root.staff.without(id))

        self.clerk.change(call, decide, lambda session, done: None)

    def _badge(self, session: Session, volunteer: Volunteer) -> Badge:
        return Badge(volunteer, self.clerk.access.token(session.root, staff_holder(volunteer.id)))
