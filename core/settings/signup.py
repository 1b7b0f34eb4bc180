"""What players are told before they come, and the terms on which they sign up."""

from typing import Annotated

from pydantic import Field, StrictBool

from core import text_patterns
from core.limits import MAX_CENTS, MAX_LINK, MAX_TEAMS
from core.settings.setting import LocalTime, Paragraph, Setting

Cents = Annotated[int, Field(strict=True, ge=0, le=MAX_CENTS)]
Link = Annotated[str, Field(max_length=MAX_LINK, pattern=text_patterns.LINK)]


class Info(Setting):
    starts_at: LocalTime | None = None
    place: Paragraph | None = None
    about: Paragraph | None = None
    prizes: Paragraph | None = None


class SignupRules(Setting):
    capacity: Annotated[int, Field(strict=True, ge=1, le=MAX_TEAMS)] | None = Field(
        None, description="In teams, a single being half; or in people, if entry is individual."
    )
    closes_at: LocalTime | None = None
    fee_cents: Cents = Field(0, description="For a team, or for a person if entry is individual.")
    currency: str = Field("USD", pattern=text_patterns.CURRENCY, description="An ISO 4217 code.")
    payment_url: Link | None = Field(None, description="Where the organizer collects the fee.")
    approve: StrictBool = Field(False, description="Whether an official must accept each sign-up.")
    has_form: StrictBool = Field(True, description="If false, only officials enter anyone.")
    check_in_open: StrictBool = Field(False, description="Once true, teams not checked in are absent.")
