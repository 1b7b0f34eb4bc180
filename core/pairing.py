"""Who plays whom in one round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from core.seats import Seat, Side

# Who enters a tournament. A person is a row of the roster, as a team is, and has a partner in each game.
Entry = Literal["team", "individual"]
# A person's id. It is not stored when it is None, so a game between teams takes no more room for it.
Person = Annotated[int | None, Field(exclude_if=not_)]


@dataclass(frozen=True, slots=True)
class Match:
    """Two teams at a table, by id, or four people: `ns` sits north, `ew` east, and partners opposite."""

    table: int
    ns: int
    ew: int
    ns_partner: Person = None
    ew_partner: Person = None

    @staticmethod
    def between(table: int, ns: Sequence[int], ew: Sequence[int]) -> "Match":
        """From each side's members."""
        return Match(table, ns[0], ew[0], *(side[1] if len(side) > 1 else None for side in (ns, ew)))

    @property
    def entrants(self) -> tuple[int, ...]:
        """The members of north-south, then those of east-west."""
        if self.ns_partner is None and self.ew_partner is None:
            return self.ns, self.ew
        return self.members(Side.NS) + self.members(Side.EW)

    def members(self, side: Side) -> tuple[int, ...]:
        """One team, or two people."""
        first, partner = (self.ns, self.ns_partner) if side is Side.NS else (self.ew, self.ew_partner)
        return (first,) if partner is None else (first, partner)

    def team(self, side: Side) -> int:
        """The id that the side goes by: its first member's."""
        return self.ns if side is Side.NS else self.ew

    def side_of(self, entrant: int) -> Side:
        if entrant in (self.ns, self.ns_partner):
            return Side.NS
        if entrant in (self.ew, self.ew_partner):
            return Side.EW
        raise ValueError(f"{entrant} does not play in {self}.")

    def seat_of(self, person: int) -> Seat:
        return (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)[self.entrants.index(person)]

    def partner_of(self, entrant: int) -> int | None:
        return next((each for each in self.members(self.side_of(entrant)) if each != entrant), None)

    def opponents_of(self, entrant: int) -> tuple[int, ...]:
        return self.members(self.side_of(entrant).other)

    @property
    def sides(self) -> frozenset[frozenset[int]]:
        """Equal for the same game at any table, in any seats."""
        return frozenset((frozenset(self.members(Side.NS)), frozenset(self.members(Side.EW))))


@dataclass(frozen=True)
class Pairing:
    matches: tuple[Match, ...] = ()
    byes: tuple[int, ...] = ()

    @cached_property
    def by_table(self) -> dict[int, Match]:
        return {match.table: match for match in self.matches}

    @cached_property
    def by_team(self) -> dict[int, Match]:
        return {team: match for match in self.matches for team in match.entrants}

    @cached_property
    def teams(self) -> frozenset[int]:
        """Those with a game or a bye."""
        return frozenset((*self.by_team, *self.byes))

    def opponent_of(self, team: int) -> int | None:
        match = self.by_team.get(team)
        return match.team(match.side_of(team).other) if match else None

    def has_games_of(self, other: "Pairing") -> bool:
        """The same partners, opponents and byes, at whatever tables and sides."""
        ours, theirs = ({game.sides for game in each.matches} for each in (self, other))
        return ours == theirs and self.teams == other.teams


def rounds_without_rematch(teams: int) -> int:
    """The length of a round robin: a round for each opponent and, in an odd field, one for a bye."""
    if teams < 2:
        return 0
    return teams if teams % 2 else teams - 1
