"""Volunteers and their tokens."""

from dataclasses import dataclass, replace

from core.actor import Role
from core.tournament.staff import Volunteer
from functions.services.auth import staff_holder
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service, nothing
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class VolunteerToken:
    volunteer: Volunteer
    token: str


class StaffService(Service):
    def add(self, name: str, role: Role) -> ServiceResult[VolunteerToken]:
        def decide(uow: UnitOfWork) -> WriteResult:
            uow.root = replace(uow.root, staff=uow.root.staff.adding(name, role))
            return WriteResult(id=uow.root.staff.last_id)

        def show(uow: UnitOfWork, done: WriteResult) -> VolunteerToken:
            return self._with_token(uow, uow.root.staff.volunteer(done.id))

        return self.change(decide, show)

    def all(self) -> list[VolunteerToken]:
        return self.read(
            lambda uow: [self._with_token(uow, each) for each in uow.root.staff.volunteers]
        ).value

    def remove(self, id: int) -> None:
        def decide(uow: UnitOfWork) -> None:
            uow.root = replace(uow.root, staff=uow.root.staff.without(id))

        self.change(decide, nothing)

    def _with_token(self, uow: UnitOfWork, volunteer: Volunteer) -> VolunteerToken:
        return VolunteerToken(volunteer, self.runner.tokens.token(uow.root, staff_holder(volunteer.id)))
