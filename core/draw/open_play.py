"""Who plays next in open play, of the teams that are free."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from core.stages.formats.open_play import REMATCH_WAIT


class FreeTeam(NamedTuple):
    """They sort into the order of the queue. The round and the id part equal waits."""

    since: datetime
    last_round: int
    id: int
    # Teams with equal ones are paired first. None before its first game, or if records do not matter.
    last_result: object

    @property
    def rematch_at(self) -> datetime:
        return self.since + REMATCH_WAIT


def pairs(
    free: Sequence[FreeTeam], opponents: Callable[[int], Counter[int]], now: datetime, *, is_any_in_play: bool
) -> Iterator[tuple[int, int]]:
    """In the order in which they get tables. `opponents` says how often a team has played each other."""
    left = sorted(free)
    while len(left) > 1:
        team = left.pop(0)
        met = opponents(team.id)
        opponent = _best_for(team, met, left)
        # A team that has met all who are free keeps its place, and those behind it go ahead.
        if not met[opponent.id] or not is_any_in_play or now >= team.rematch_at:
            left.remove(opponent)
            yield team.id, opponent.id


def _best_for(team: FreeTeam, met: Counter[int], others: Sequence[FreeTeam]) -> FreeTeam:
    def drawbacks(other: FreeTeam) -> tuple[int, bool]:
        return met[other.id], other.last_result != team.last_result

    return next((other for other in others if not any(drawbacks(other))), None) or min(others, key=drawbacks)
