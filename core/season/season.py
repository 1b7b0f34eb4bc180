"""A season: its members, and which tournaments are its nights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from core.limits import MAX_MEMBERS, MAX_NIGHTS
from core.refusals import DuplicateTeam, InvalidField, NotFound, WrongState
from core.season.scoring import Scoring
from core.settings import Settings
from core.stages.hidden_rounds import check_hiding
from core.tournament.roster import Signup, name_key
from core.tournament.tournament import SeasonName


@dataclass(frozen=True, slots=True)
class Member:
    """A team or a person. Each night's roster copies its details, and links to it by id."""

    id: int
    name: str
    players: tuple[str, ...] = ()
    group: str | None = None
    fixed_table: int | None = None
    seed: int | None = None

    @property
    def signup(self) -> Signup:
        return Signup(self.name, self.players, self.group, self.fixed_table, self.seed, member=self.id)


@dataclass(frozen=True, slots=True)
class Night:
    # The tournament's.
    id: str
    # The organizer's choice. A play-off usually does not.
    counts: bool = True


@dataclass(frozen=True)
class Season:
    id: str
    name: str
    created_at: datetime
    # What each new night starts from.
    settings: Settings
    scoring: Scoring
    members: tuple[Member, ...] = ()
    # An id is never used twice.
    last_id: int = 0
    # In the order that they were started.
    nights: tuple[Night, ...] = ()

    @property
    def named(self) -> SeasonName:
        return SeasonName(self.id, self.name)

    @cached_property
    def by_id(self) -> dict[int, Member]:
        return {member.id: member for member in self.members}

    @cached_property
    def by_name(self) -> dict[str, Member]:
        return {name_key(member.name): member for member in self.members}

    def amended(self, name: str, settings: Settings, scoring: Scoring) -> "Season":
        if settings.entry != self.settings.entry and self.nights:
            raise WrongState("The season has a night, so `entry` cannot change. Create another season.")
        check_hiding(settings)
        return replace(self, name=name, settings=settings, scoring=scoring)

    def member(self, id: int) -> Member:
        if member := self.by_id.get(id):
            return member
        raise NotFound(f"There is no member {id}.")

    def admitting(self, signups: Sequence[Signup]) -> "Season":
        if (total := len(self.members) + len(signups)) > MAX_MEMBERS:
            raise InvalidField("members", f"That would make {total:,} members; a season has {MAX_MEMBERS:,}.")
        new = (
            Member(id, each.name, each.players, each.group, each.fixed_table, each.seed)
            for id, each in enumerate(signups, self.last_id + 1)
        )
        return replace(self, members=_distinct((*self.members, *new)), last_id=self.last_id + len(signups))

    def with_member(self, member: Member) -> "Season":
        members = tuple(member if each.id == member.id else each for each in self.members)
        return replace(self, members=_distinct(members))

    def without_member(self, id: int) -> "Season":
        return replace(self, members=tuple(each for each in self.members if each.id != id))

    def night(self, id: str) -> Night:
        if night := next((night for night in self.nights if night.id == id), None):
            return night
        raise NotFound("The season has no such night.")

    def adding_night(self, night: Night) -> "Season":
        if len(self.nights) >= MAX_NIGHTS:
            raise WrongState(f"A season has at most {MAX_NIGHTS} nights. Create another season.")
        return replace(self, nights=(*self.nights, night))

    def with_night(self, night: Night) -> "Season":
        return replace(self, nights=tuple(night if each.id == night.id else each for each in self.nights))

    def without_night(self, id: str) -> "Season":
        return replace(self, nights=tuple(night for night in self.nights if night.id != id))


def _distinct(members: tuple[Member, ...]) -> tuple[Member, ...]:
    seen: dict[str, Member] = {}
    for member in members:
        if (first := seen.setdefault(name_key(member.name), member)) is not member:
            raise DuplicateTeam(
                f'"{member.name}" is the same name as "{first.name}". Each member needs a different one.'
            )
    return members
