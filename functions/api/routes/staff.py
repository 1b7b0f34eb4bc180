from typing import Literal

from core.actor import Role
from functions.api.bodies.fields import Body, Name
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.view import Empty, View
from functions.services.context import ORGANIZER, Call
from functions.services.dependencies import Desk
from functions.services.staff import Badge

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
    def of(badge: Badge) -> "VolunteerView":
        volunteer = badge.volunteer
        return VolunteerView(id=volunteer.id, name=volunteer.name, role=volunteer.role, token=badge.token)


class StaffList(View):
    staff: list[VolunteerView]
    next: None = None


@route("POST", "Give a volunteer a token", ORGANIZER)
def add_volunteer(desk: Desk, call: Call, new: NewVolunteer) -> Made[VolunteerView]:
    """A scorer checks teams in, and enters hands and paper results; a monitor gives penalties."""
    answer = desk.staff.add(call, new.name, Role(new.role))
    return Made(VolunteerView.of(answer.value), answer.is_new)


@route("GET", "List the volunteers", ORGANIZER)
def list_staff(desk: Desk, call: Call) -> StaffList:
    return StaffList(staff=[VolunteerView.of(badge) for badge in desk.staff.all(call)])


@route("DELETE /<volunteer>", "End a volunteer's token", ORGANIZER)
def remove_volunteer(desk: Desk, call: Call, volunteer: int) -> Empty:
    desk.staff.remove(call, volunteer)
    return Empty()
