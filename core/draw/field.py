"""Who is to be drawn, and what they have played so far."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property

from core.draw.lineup import Pair, pair
from core.pairing import Pairing


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    group: str | None = None
    fixed_table: int | None = None
    # It has missed a round, which puts it last in line for a bye.
    late: bool = False


@dataclass(frozen=True)
class Field:
    """The teams to be drawn, and the rounds that are settled, which may name teams that have left."""

    entrants: tuple[Entrant, ...]
    played: tuple[Pairing, ...] = ()
    # A team for each game won by forfeit before a hand, where that counts as a bye had.
    walkovers: tuple[int, ...] = ()
    # Its games get their tables when they are called, so their numbers are not tables.
    is_called: bool = False

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """Ids, lowest first, so that no draw depends on the order in which entrants are listed."""
        return tuple(sorted(entrant.id for entrant in self.entrants))

    @cached_property
    def met(self) -> Mapping[int, Set[int]]:
        """For each entrant, the entrants that it has played."""
        met: dict[int, set[int]] = {team: set() for team in self.teams}
        for pairing in self.played:
            for match in pairing.matches:
                if match.ns in met and match.ew in met:
                    met[match.ns].add(match.ew)
                    met[match.ew].add(match.ns)
        return met

    @cached_property
    def late(self) -> Set[int]:
        return {entrant.id for entrant in self.entrants if entrant.late}

    @cached_property
    def groups(self) -> Mapping[int, str]:
        return {entrant.id: entrant.group for entrant in self.entrants if entrant.group}

    @cached_property
    def fixed_tables(self) -> Mapping[int, int]:
        return {entrant.id: entrant.fixed_table for entrant in self.entrants if entrant.fixed_table}

    @property
    def own_tables(self) -> Mapping[int, int]:
        """The fixed tables that the draw must give. A called game is given its table only at the call."""
        return {} if self.is_called else self.fixed_tables

    def share_a_group(self, one: int, other: int) -> bool:
        return one in self.groups and self.groups[one] == self.groups.get(other)

    def need_two_tables(self, one: int, other: int) -> bool:
        fixed = self.fixed_tables
        return one in fixed and other in fixed and fixed[one] != fixed[other]

    def clash(self, one: int, other: int) -> bool:
        return self.share_a_group(one, other) or self.need_two_tables(one, other)

    def meetings(self) -> Counter[Pair]:
        return Counter(pair(match.ns, match.ew) for pairing in self.played for match in pairing.matches)

    def with_games_forgotten(self) -> "Field":
        """As if nobody had met, though byes still count."""
        return replace(self, played=(), walkovers=tuple(self.byes().elements()))

    def byes(self) -> Counter[int]:
        return Counter(team for pairing in self.played for team in pairing.byes) + Counter(self.walkovers)
