from dataclasses import replace
from typing import Annotated

from pydantic import Field, StrictBool

from core.limits import MAX_MEMBERS, MAX_TEAMS
from core.presets import preset
from core.refusals import InvalidField
from core.season.scoring import Scoring
from core.season.season import Member
from core.settings import Settings
from core.settings.setting import up_to
from core.tournament.roster import Signup
from functions.api.bodies.fields import Body, Name, Number, Players, Seed, Table
from functions.api.bodies.tournaments import GivenSettings
from functions.services.seasons.nights import NightPlan


class NightSettings(GivenSettings):
    preset: Name | None = Field(None, description="Starts again from this preset's rules and stages.")

    def over(self, settings: Settings) -> Settings:
        if self.preset:
            settings = settings.played_as(preset(self.preset))
        return super().over(settings)


class SeasonPatch(Body):
    name: Name | None = None
    settings: NightSettings | None = Field(None, description="What each new night starts from.")
    scoring: Scoring | None = None

    def over(self, settings: Settings) -> Settings:
        return self.settings.over(settings) if self.settings else settings


class NewSeason(SeasonPatch):
    name: Name


class NewMember(Body):
    name: Name
    players: Players | None = None
    group: Name | None = None
    fixed_table: Table | None = None
    seed: Seed | None = None

    def signup(self) -> Signup:
        return Signup(self.name, self.players or (), self.group, self.fixed_table, self.seed)


class NewMembers(Body):
    members: Annotated[tuple[NewMember, ...], up_to(MAX_MEMBERS, 1)]


class MemberPatch(Body):
    name: Name | None = None
    players: Players | None = None
    group: Name | None = Field(None, description="null takes it away, as it does the next two.")
    fixed_table: Table | None = None
    seed: Seed | None = None

    def over(self, member: Member) -> Member:
        return replace(member, **self.changes("group", "fixed_table", "seed"))


class NewNight(NightSettings):
    name: Name
    members: Annotated[tuple[Number, ...], up_to(MAX_TEAMS)] | None = Field(
        None, description="The ids of those who came. With `top`, those chosen for it."
    )
    top: Annotated[int, Field(strict=True, ge=2, le=MAX_TEAMS)] | None = Field(
        None, description="The best so many in the season, seeded, for a play-off."
    )
    counts: StrictBool | None = Field(None, description="True by default, but false with `top`.")

    def plan(self) -> NightPlan:
        if self.members is None and self.top is None:
            raise InvalidField("members", "Give the ids of those who came, or `top` for a play-off.")
        if self.members is not None and self.top not in (None, len(self.members)):
            raise InvalidField("members", f"With `top` of {self.top}, choose exactly {self.top} members.")
        counts = self.top is None if self.counts is None else self.counts
        return NightPlan(self.name, self.over, self.members, self.top, counts)


class NightPatch(Body):
    counts: StrictBool
