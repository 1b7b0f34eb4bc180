"""Who plays next in open play, of the teams that are free."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from core.stages.formats.open_play import REMATCH_WAIT


@dataclass(frozen=True, slots=True)
class FreeTeam:
    id: int
    # When its wait began.
    since: datetime
    # Teams with equal ones are paired first. None before its first game, or if records do not matter.
    last_result: object
    # How often it has played each team.
    met: Mapping[int, int]

    @property
    def rematch_at(self) -> datetime:
        return self.since + REMATCH_WAIT


def pairs(free: Sequence[FreeTeam], now: datetime, *, is_any_in_play: bool) -> Iterator[tuple[int, int]]:
    """In the order in which they get tables. `free` has the longest wait first."""
    left = list(free)
    while len(left) > 1:
        team = left.pop(0)
        opponent = _best_for(team, left)
        # A team that has met all who are free keeps its place, and those behind it go ahead.
        if not team.met.get(opponent.id) or not is_any_in_play or now >= team.rematch_at:
            left.remove(opponent)
            yield team.id, opponent.id


def _best_for(team: FreeTeam, others: Sequence[FreeTeam]) -> FreeTeam:
    def drawbacks(other: FreeTeam) -> tuple[int, bool]:
        return team.met.get(other.id, 0), other.last_result != team.last_result

    return next((other for other in others if not any(drawbacks(other))), None) or min(others, key=drawbacks)
