from typing import Annotated, Literal

from pydantic import Field, StrictBool

from core.limits import MAX_TEAMS, SIGNUP_IDS
from core.refusals import InvalidField
from core.settings.setting import up_to
from core.settings.signup import Cents
from core.signups.book import Amendment, SignupStatus
from core.signups.door import Pair
from core.signups.form import Application
from functions.api.bodies.fields import Body, Contact, Name, Note

OneOrTwo = Annotated[tuple[Name, ...], up_to(2, least=1)]
SignupId = Annotated[int, Field(strict=True, ge=1, le=SIGNUP_IDS[-1])]
TwoSingles = Annotated[tuple[SignupId, ...], up_to(2, least=2)]


class NewSignup(Body):
    players: OneOrTwo = Field(description="One alone is a single, unless entry is individual.")
    name: Name | None = Field(None, description="The team's. By default, the players' names.")
    contact: Contact | None = Field(None, description="Only officials and the entrant see it.")
    status: Literal["pending", "accepted", "waitlisted"] | None = Field(
        None, description="For officials, as are the next three. `accepted` goes past the capacity."
    )
    checked_in: StrictBool | None = None
    paid_cents: Cents | None = None
    note: Note | None = None

    def application(self) -> Application:
        return Application(**{**dict(self), "status": self.status and SignupStatus(self.status)})


class SignupPatch(Body):
    checked_in: StrictBool | None = Field(None, description="All that an entrant may set.")
    status: SignupStatus | None = None
    paid_cents: Cents | None = Field(None, description="All that it has paid so far.")
    note: Note | None = Field(None, description="null takes it away, as it does the contact.")
    contact: Contact | None = None
    name: Name | None = None
    players: OneOrTwo | None = None

    def amendment(self, id: int) -> Amendment:
        changes = self.changes("note", "contact")
        changes |= {field: "" for field, value in changes.items() if value is None}
        return Amendment(id, **changes)


class SinglesToPair(Body):
    """Either `pairs` or `by_lot`."""

    pairs: Annotated[tuple[TwoSingles, ...], up_to(MAX_TEAMS, least=1)] | None = Field(
        None, description="Each is the ids of two sign-ups."
    )
    by_lot: StrictBool = Field(False, description="Pairs all the accepted singles who have no partner.")

    def chosen(self) -> list[Pair] | None:
        if self.by_lot == bool(self.pairs):
            raise InvalidField("pairs", "Give either `pairs`, or `by_lot` as true.")
        return [(one, other) for one, other in self.pairs] if self.pairs else None
