"""The kinds of stage. Each pairs the rounds that it is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from core.draw.at_random import draw_at_random, mend_at_random
from core.draw.field import Field
from core.draw.redraw.round_robin import keep_schedule
from core.draw.round_robin import draw_round_robin
from core.draw.swiss import draw_swiss
from core.draw.tables import at_their_tables
from core.pairing import Pairing
from core.round import Round
from core.settings.stages import Draw, Stage
from core.stages.knockout import Knockout


@dataclass(frozen=True)
class Order:
    """A request for some rounds of one stage."""

    stage: Stage
    field: Field
    seed: str
    # Each round as it stands: empty if it is not drawn, or is to be drawn afresh.
    drawn: Sequence[Pairing]
    is_afresh: bool
    # Teams and their figures on the first ranking key, best first.
    standing: Sequence[tuple[int, int]]
    knockout: Knockout | None
    # Of the rounds in `drawn`.
    numbers: Sequence[int]
    # The stage's first round.
    opening: Round


def at_random(order: Order) -> Sequence[Pairing]:
    if order.is_afresh:
        return draw_at_random(order.field, len(order.drawn), order.seed, rematches=order.stage.rematches)
    return mend_at_random(order.field, order.drawn, order.seed, rematches=order.stage.rematches)


def round_robin(order: Order) -> Sequence[Pairing]:
    field = order.field
    if not field.played and len(field.teams) > 1:
        return draw_round_robin(field, order.seed)
    return keep_schedule(field, dict(zip(order.numbers, order.drawn, strict=True)), order.opening, order.seed)


def swiss(order: Order) -> Sequence[Pairing]:
    [before] = order.drawn
    if before.teams and not order.field.played:
        # With no standings yet, any pairing is as good as another, so few games need change.
        return at_random(order)
    pairing = draw_swiss(order.field, order.standing, order.seed)
    return [at_their_tables(order.field, pairing, before)]


def elimination(order: Order) -> Sequence[Pairing]:
    [before], knockout = order.drawn, order.knockout
    pairing = knockout.pairing(len(knockout.started) + 1) if knockout else None
    return [at_their_tables(order.field, pairing, before)] if pairing else []


def by_the_organizer(order: Order) -> Sequence[Pairing]:
    return []


class Reach(Enum):
    """How far ahead a stage can be drawn."""

    WHOLE_STAGE = auto()
    NEXT_ROUND = auto()
    NOTHING = auto()


@dataclass(frozen=True, slots=True)
class Kind:
    # Gives a pairing for each round in turn, as far as it can.
    pair: Callable[[Order], Sequence[Pairing]]
    reach: Reach
    # Whether it begins with a clean slate, so that meetings and byes in earlier stages do not count.
    starts_over: bool = False


KINDS: dict[Draw, Kind] = {
    "random": Kind(at_random, Reach.WHOLE_STAGE),
    "round_robin": Kind(round_robin, Reach.WHOLE_STAGE, starts_over=True),
    "swiss": Kind(swiss, Reach.NEXT_ROUND),
    "manual": Kind(by_the_organizer, Reach.NOTHING),
    "single_elimination": Kind(elimination, Reach.NEXT_ROUND, starts_over=True),
    "double_elimination": Kind(elimination, Reach.NEXT_ROUND, starts_over=True),
}
