"""Which rounds belong to which stage. A stage's length may depend on its field until it starts."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from core.round import Round
from core.settings import Stage
from core.stages.pools import pool_names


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
    # The most teams that go on to it from the stage before. None if all do.
    cut: int | None = None

    @property
    def first(self) -> int:
        return self.rounds.start

    @property
    def last(self) -> int:
        return self.rounds[-1]

    def bracket_round(self, round: Round) -> int:
        return round.bracket_round or round.number - self.first + 1


def lay_out(
    stages: Sequence[Stage],
    started: Sequence[Round],
    playing: Set[int],
    by_hand: Mapping[int, str] | None = None,
) -> tuple[StagePlan, ...]:
    """`by_hand` has the pools that teams have been put in, for the next stage that has pools."""
    plans: list[StagePlan] = []
    first, room = 1, len(playing)
    admitted: frozenset[int] | None = None
    for number, stage in enumerate(stages, 1):
        entrants = started[first - 1].entrants if first <= len(started) else ()
        if stage.selects and first <= len(started):
            admitted = frozenset(entrants)
            room = len(admitted & playing)
        cut = stage.cut_after(plans[-1].stage if plans else None)
        room = min(room, cut or room)
        size = len(entrants) or room
        largest = stage.largest_pool(size)
        if stage.pools and first <= len(started):
            largest = started[first - 1].pools.largest(entrants)
        elif stage.pools and by_hand:
            if not cut:
                largest = max(largest, _most_in_a_pool(stage.pools, by_hand, playing & (admitted or playing)))
            by_hand = None
        since = started[first - 1 :]
        length = _length(stage, largest, since)
        rounds = range(
            first, next((each.number + 1 for each in since[:length] if each.ends_stage), first + length)
        )
        plans.append(StagePlan(number, stage, rounds, size, admitted, cut))
        first = plans[-1].last + 1
    return tuple(plans)


def _most_in_a_pool(pools: int, by_hand: Mapping[int, str], teams: Set[int]) -> int:
    sizes = Counter(pool for team, pool in by_hand.items() if team in teams)
    return max(sizes[name] for name in pool_names(pools))


def _length(stage: Stage, size: int, started: Sequence[Round]) -> int:
    """A knockout shortens as its matches end early. The games that are left count as if all were needed."""
    if stage.is_open_play:
        return len(started) or stage.length(size)
    if not (stage.is_knockout and started and (current := started[-1].bracket_round)):
        return stage.length(size)
    lengths = stage.bracket(size).lengths
    left = sum(lengths[current - 1 : current]) - sum(round.bracket_round == current for round in started)
    return len(started) + max(left, 0) + sum(lengths[current:])
