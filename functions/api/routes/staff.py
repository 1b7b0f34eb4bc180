from typing import Literal

from core.actor import Role
from functions.api.bodies.fields import Body, Name
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.view import Empty, View
from functions.services.execution.context import ORGANIZER
from functions.services.staff import StaffService, VolunteerToken

route = Router("Staff", f"{TOURNAMENT}/staff")


class NewVolunteer(Body):
    name: Name
    role: Literal["scorer", "monitor"]


class VolunteerView(View):
    id: int
    name: str
    role: Role
    token: str

    @staticmethod
    def of(issued: VolunteerToken) -> "VolunteerView":
        volunteer = issued.volunteer
        return VolunteerView(id=volunteer.id, name=volunteer.name, role=volunteer.role, token=issued.token)


class StaffList(View):
    staff: list[VolunteerView]
    next: None = None


@route("POST", "Give a volunteer a token", ORGANIZER)
def add_volunteer(service: StaffService, new: NewVolunteer) -> Made[VolunteerView]:
    """A scorer checks teams in, and enters hands and paper results; a monitor gives penalties."""
    result = service.add(new.name, Role(new.role))
    return Made(VolunteerView.of(result.value), result.is_new)


@route("GET", "List the volunteers", ORGANIZER)
def list_staff(service: StaffService) -> StaffList:
    return StaffList(staff=[VolunteerView.of(issued) for issued in service.all()])


@route("DELETE /<volunteer>", "End a volunteer's token", ORGANIZER)
def remove_volunteer(service: StaffService, volunteer: int) -> Empty:
    service.remove(volunteer)
    return Empty()
