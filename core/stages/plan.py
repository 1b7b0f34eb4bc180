"""Which rounds belong to which stage. A stage's length may depend on its field until it starts."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from core.round import Round
from core.settings import Stage


@dataclass(frozen=True, slots=True)
class StagePlan:
    """A stage, laid out in rounds."""

    # From 1.
    number: int
    stage: Stage
    rounds: range
    # How many teams it began with, or would begin with as things stand.
    size: int
    # Those chosen for it or for a stage before it that has started. None if it is open to all.
    admitted: frozenset[int] | None

    @property
    def first(self) -> int:
        return self.rounds.start

    @property
    def last(self) -> int:
        return self.rounds[-1]


def lay_out(stages: Sequence[Stage], started: Sequence[Round], playing: Set[int]) -> tuple[StagePlan, ...]:
    plans: list[StagePlan] = []
    first, room = 1, len(playing)
    admitted: frozenset[int] | None = None
    for number, stage in enumerate(stages, 1):
        entrants = started[first - 1].entrants if first <= len(started) else ()
        if stage.selects and first <= len(started):
            admitted = frozenset(entrants)
            room = len(admitted & playing)
        room = min(room, stage.teams or room)
        size = len(entrants) or room
        plans.append(StagePlan(number, stage, range(first, first + stage.length(size)), size, admitted))
        first = plans[-1].last + 1
    return tuple(plans)
