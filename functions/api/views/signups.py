from datetime import datetime

from pydantic import Field

from core.notice import Notice
from core.signups.book import Registration, SignupSource, SignupStatus
from core.signups.form import FormClosed, closed_because
from core.signups.places import fee_of, places_left
from functions.api.site import Site
from functions.api.views.view import View
from functions.services.execution.result import ServiceResult
from functions.services.signups.service import Signups

_PLACES_LEFT = "In teams, a single being half; or in people. null if there is no capacity."


class SignupView(View):
    id: int
    status: SignupStatus
    name: str
    players: list[str]
    single: bool = Field(description="Whether it is half of a team.")
    contact: str | None
    checked_in: bool
    paid_cents: int
    due_cents: int = Field(description="Its whole fee, whatever it has paid.")
    note: str | None = Field(description="Always null for the entrant.")
    team: int | None = Field(description="Its id in the roster, once it is there.")
    place_in_line: int | None = Field(description="On the waiting list, from 1.")
    signed_up_at: datetime | None = Field(description="null for a team that was typed or uploaded.")
    source: SignupSource
    token: str = Field(description="The entrant's own.")
    url: str = Field(description="The entrant's own page.")

    @staticmethod
    def of(result: ServiceResult[Signups], registration: Registration, site_url: str) -> "SignupView":
        signups, id = result.value, registration.id
        token = signups.token_of(registration)
        return SignupView(
            id=id,
            status=registration.status,
            name=registration.name,
            players=list(registration.players),
            single=registration.is_single,
            contact=registration.contact or None,
            checked_in=registration.checked_in,
            paid_cents=registration.paid_cents,
            due_cents=fee_of(registration, result.tournament),
            note=(signups.caller.is_official and registration.note) or None,
            team=registration.team,
            place_in_line=signups.book.places_in_line.get(id),
            signed_up_at=registration.signed_up_at,
            source=registration.source,
            token=token,
            url=f"{site_url}/team#tournament={result.tournament.id}&signup={id}&token={token}",
        )

    @staticmethod
    def named_in(result: ServiceResult[Signups], site: Site) -> "SignupView":
        return SignupView.of(result, result.value.book.registration(result.value.id), site.url)


class ChangedSignup(SignupView):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[Signups], site: Site) -> "ChangedSignup":
        return ChangedSignup(**dict(SignupView.named_in(result, site)), warnings=result.warnings)


class SignupTotals(View):
    """Each count is of sign-ups, so a pair of singles is two."""

    accepted: int
    checked_in: int = Field(description="Of those accepted.")
    waitlisted: int
    pending: int
    paid_cents: int = Field(description="By anyone, even if they have cancelled since.")
    due_cents: int = Field(description="The whole fees of those accepted.")

    @staticmethod
    def of(signups: list[SignupView]) -> "SignupTotals":
        accepted = [each for each in signups if each.status is SignupStatus.ACCEPTED]
        return SignupTotals(
            accepted=len(accepted),
            checked_in=sum(each.checked_in for each in accepted),
            waitlisted=sum(each.status is SignupStatus.WAITLISTED for each in signups),
            pending=sum(each.status is SignupStatus.PENDING for each in signups),
            paid_cents=sum(each.paid_cents for each in signups),
            due_cents=sum(each.due_cents for each in accepted),
        )


class SignupList(View):
    signups: list[SignupView] = Field(
        description="In order of arrival, with teams that were typed or uploaded."
    )
    form_token: str
    url: str = Field(description="The sign-up page.")
    places_left: float | None = Field(description=_PLACES_LEFT)
    totals: SignupTotals
    next: None = None

    @staticmethod
    def of(result: ServiceResult[Signups], site: Site) -> "SignupList":
        book, token, site_url = result.value.book, result.value.form_token, site.url
        signups = [SignupView.of(result, each, site_url) for each in book.registrations]
        return SignupList(
            signups=signups,
            form_token=token,
            url=f"{site_url}/signup#tournament={result.tournament.id}&token={token}",
            places_left=places_left(book, result.tournament),
            totals=SignupTotals.of(signups),
        )


class ChangedSignupList(SignupList):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[Signups], site: Site) -> "ChangedSignupList":
        return ChangedSignupList(**dict(SignupList.of(result, site)), warnings=result.warnings)


class SignupForm(View):
    open: bool = Field(description="It stays open with no places left, for the waiting list.")
    closed_because: FormClosed | None
    places_left: float | None = Field(description=_PLACES_LEFT)
    waiting: int = Field(description="How many sign-ups are on the waiting list.")
    check_in_open: bool

    @staticmethod
    def of(result: ServiceResult[Signups]) -> "SignupForm":
        book, tournament = result.value.book, result.tournament
        reason = closed_because(book, tournament, result.now)
        return SignupForm(
            open=reason is None,
            closed_because=reason,
            places_left=places_left(book, tournament),
            waiting=len(book.places_in_line),
            check_in_open=tournament.settings.is_checking_in and not tournament.finished,
        )
