"""A stage's pools: which team is in which, and what they are called."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase


@dataclass(frozen=True)
class Pools:
    """Empty for a stage that has none."""

    # Each pool's teams, from pool A on. A team that leaves after the start stays listed.
    members: tuple[tuple[int, ...], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.members)

    @cached_property
    def teams(self) -> Mapping[str, tuple[int, ...]]:
        """By each pool's name."""
        return dict(zip(pool_names(len(self.members)), self.members, strict=True))

    @cached_property
    def by_team(self) -> Mapping[int, str]:
        return {team: pool for pool, teams in self.teams.items() for team in teams}

    def largest(self, among: Iterable[int]) -> int:
        """The most of these teams that one pool has."""
        counted = set(among)
        return max((len(counted.intersection(teams)) for teams in self.members), default=0)


def pool_names(count: int) -> list[str]:
    """A to Z, and then AA, AB and so on."""
    names = list(ascii_uppercase)
    for name in names:
        if len(names) >= count:
            break
        names += (name + letter for letter in ascii_uppercase)
    return names[:count]
