"""Who plays whom in one round."""

from dataclasses import dataclass
from functools import cached_property

from core.seats import Side


@dataclass(frozen=True, slots=True)
class Match:
    """Two teams, by id, at a table."""

    table: int
    ns: int
    ew: int

    def team(self, side: Side) -> int:
        return self.ns if side is Side.NS else self.ew

    def side_of(self, team: int) -> Side:
        return Side.NS if team == self.ns else Side.EW


@dataclass(frozen=True)
class Pairing:
    matches: tuple[Match, ...] = ()
    byes: tuple[int, ...] = ()

    @cached_property
    def by_table(self) -> dict[int, Match]:
        return {match.table: match for match in self.matches}

    @cached_property
    def by_team(self) -> dict[int, Match]:
        return {team: match for match in self.matches for team in (match.ns, match.ew)}

    @cached_property
    def teams(self) -> frozenset[int]:
        """Those with a game or a bye."""
        return frozenset((*self.by_team, *self.byes))

    def opponent_of(self, team: int) -> int | None:
        match = self.by_team.get(team)
        return match.team(match.side_of(team).other) if match else None

    def has_games_of(self, other: "Pairing") -> bool:
        """The same opponents and byes, at whatever tables and sides."""
        ours, theirs = ({frozenset((game.ns, game.ew)) for game in each.matches} for each in (self, other))
        return ours == theirs and self.teams == other.teams


def rounds_without_rematch(teams: int) -> int:
    """The length of a round robin: a round for each opponent and, in an odd field, one for a bye."""
    if teams < 2:
        return 0
    return teams if teams % 2 else teams - 1
