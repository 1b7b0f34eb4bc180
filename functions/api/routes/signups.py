from typing import Literal

from functions.api.bodies.signups import NewSignup, SignupPatch, SinglesToPair
from functions.api.replies import Reply
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.site import Site
from functions.api.views.signups import ChangedSignup, ChangedSignupList, SignupForm, SignupList, SignupView
from functions.api.views.signups_csv import signups_csv
from functions.services.execution.context import ANYONE, ENTRANT, FORM, ORGANIZER, SCORER
from functions.services.signups.service import SignupService

route = Router("Sign-ups", TOURNAMENT)


@route("GET /signups/<signup>", "Read a sign-up", ENTRANT)
def get_signup(service: SignupService, site: Site) -> SignupView:
    return SignupView.named_in(service.get(), site)


@route("GET /form", "See whether sign-up is open, and the places left", ANYONE)
def get_form(service: SignupService) -> SignupForm:
    return SignupForm.of(service.get())


@route("GET /signups", "List the sign-ups, with contacts and payments", SCORER, shows=SignupList)
def list_signups(service: SignupService, site: Site, format: Literal["json", "csv"] = "json") -> Reply:
    """`?format=csv` gives the same rows for a spreadsheet, without their links."""
    view = SignupList.of(service.get(), site)
    return signups_csv(view) if format == "csv" else view.reply()


@route("POST /signups", "Sign up, or enter a walk-in", FORM)
def sign_up(service: SignupService, site: Site, new: NewSignup) -> Made[ChangedSignup]:
    """An accepted team is in the roster within five seconds."""
    result = service.sign_up(new.application())
    return Made(ChangedSignup.after(result, site), result.is_new)


@route("PATCH /signups/<signup>", "Check in, or change a sign-up", ENTRANT)
def amend_signup(service: SignupService, site: Site, signup: int, patch: SignupPatch) -> ChangedSignup:
    return ChangedSignup.after(service.amend(patch.amendment(signup)), site)


@route("DELETE /signups/<signup>", "Cancel a sign-up", ENTRANT)
def cancel_signup(service: SignupService, site: Site) -> ChangedSignup:
    """It stays listed, with what it paid. A team that has played is withdrawn."""
    return ChangedSignup.after(service.cancel(), site)


@route("POST /signups/pairs", "Pair singles into teams", ORGANIZER)
def pair_singles(service: SignupService, site: Site, singles: SinglesToPair) -> ChangedSignupList:
    service.authorize()
    return ChangedSignupList.after(service.pair(singles.chosen()), site)


@route("DELETE /check-in", "Undo the start of check-in", ORGANIZER)
def undo_check_in(service: SignupService, site: Site) -> ChangedSignupList:
    """Closes it, and puts the teams that it left out back in the draw."""
    return ChangedSignupList.after(service.undo_check_in(), site)


@route("POST /signups/token", "Replace the form's token", ORGANIZER)
def replace_form_token(service: SignupService, site: Site) -> ChangedSignupList:
    """The old link and posters stop working. Entrants' own links do not."""
    return ChangedSignupList.after(service.replace_form_token(), site)
