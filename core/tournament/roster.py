"""The teams."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from core.events import TeamName
from core.limits import MAX_TEAMS
from core.pairing import Match
from core.phrases import TEAM_WORDS, Words, some_of
from core.refusals import DuplicateTeam, InvalidField, NotFound
from core.seats import Side


@dataclass(frozen=True, slots=True)
class Signup:
    name: str
    players: tuple[str, ...] = ()
    group: str | None = None
    fixed_table: int | None = None
    seed: int | None = None
    pool: str | None = None
    member: int | None = None
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    name: str
    players: tuple[str, ...] = ()
    group: str | None = None
    fixed_table: int | None = None
    absent: bool = False
    # 1 is best.
    seed: int | None = None
    # The pool that the organizer has put it in, such as "A".
    pool: str | None = None
    # When it was entered or checked in, if that was during open play. It waits for a table from then.
    arrived_at: datetime | None = None
    # In a night of a season, its lasting id there.
    member: int | None = None

    @property
    def named(self) -> TeamName:
        return TeamName(self.id, self.name)


@dataclass(frozen=True)
class Roster:
    teams: tuple[Team, ...] = ()
    # An id is never used twice.
    last_id: int = 0
    # Old events and rulings may still name them.
    deleted: tuple[TeamName, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Team]:
        return {team.id: team for team in self.teams}

    @cached_property
    def present(self) -> frozenset[int]:
        return frozenset(team.id for team in self.teams if not team.absent)

    def team(self, id: int, words: Words = TEAM_WORDS) -> Team:
        if team := self.by_id.get(id):
            return team
        raise NotFound(words("There is no team {id}.", id=id))

    def named(self, id: int) -> TeamName:
        team = self.by_id.get(id)
        return team.named if team else next(gone for gone in self.deleted if gone.id == id)

    def side(self, members: Sequence[int]) -> TeamName:
        """A team, or two partners as one: the first's id, and both names."""
        if len(members) == 1:
            return self.named(members[0])
        return TeamName(members[0], " & ".join(self.named(id).name for id in members))

    def partners(self, members: Sequence[int]) -> list[TeamName] | None:
        """None if the side is a team."""
        return [self.named(id) for id in members] if len(members) > 1 else None

    def sides_in(self, match: Match, sides: Iterable[Side] = Side) -> str:
        """Their names, for a sentence about that game."""
        return " and ".join(self.side(match.members(side)).name for side in sides)

    def listed(self, ids: Sequence[int], word: str = "and", most: int = 5) -> str:
        """Their names, for a sentence."""
        return some_of([self.named(id).name for id in ids] or ["no team"], word, most)

    def entering(
        self, signups: Sequence[Signup], arrived_at: datetime | None = None, words: Words = TEAM_WORDS
    ) -> "Roster":
        total = len(self.teams) + len(signups)
        if total > MAX_TEAMS:
            raise InvalidField(
                "teams", words(f"That would make {total:,} teams; a tournament holds {MAX_TEAMS:,}.")
            )
        new = (
            Team(
                id,
                signup.name,
                signup.players,
                signup.group,
                signup.fixed_table,
                absent=signup.absent,
                seed=signup.seed,
                pool=signup.pool,
                arrived_at=arrived_at,
                member=signup.member,
            )
            for id, signup in enumerate(signups, self.last_id + 1)
        )
        return replace(self, teams=_distinct((*self.teams, *new), words), last_id=self.last_id + len(signups))

    def with_team(self, team: Team, words: Words = TEAM_WORDS) -> "Roster":
        teams = tuple(team if each.id == team.id else each for each in self.teams)
        return replace(self, teams=teams if team.name == self.team(team.id).name else _distinct(teams, words))

    def without(self, id: int) -> "Roster":
        deleted = (*self.deleted, self.team(id).named)
        return replace(self, teams=tuple(team for team in self.teams if team.id != id), deleted=deleted)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    if name.isascii():
        return "".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")


def _distinct(teams: tuple[Team, ...], words: Words) -> tuple[Team, ...]:
    seen: dict[str, Team] = {}
    for team in teams:
        if (first := seen.setdefault(name_key(team.name), team)) is not team:
            clash = f'"{team.name}" is the same name as "{first.name}".'
            raise DuplicateTeam(f"{clash} {words('Each team needs {its} own.')}")
    return teams
