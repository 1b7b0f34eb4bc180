"""The kinds of stage. Each pairs the rounds that it is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from core.draw.at_random import draw_at_random, repair_at_random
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
class DrawRequest:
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


def at_random(request: DrawRequest) -> Sequence[Pairing]:
    if request.is_afresh:
        return draw_at_random(
            request.field, len(request.drawn), request.seed, rematches=request.stage.rematches
        )
    return repair_at_random(request.field, request.drawn, request.seed, rematches=request.stage.rematches)


def round_robin(request: DrawRequest) -> Sequence[Pairing]:
    field = request.field
    if not field.played and len(field.teams) > 1:
        return draw_round_robin(field, request.seed)
    return keep_schedule(
        field, dict(zip(request.numbers, request.drawn, strict=True)), request.opening, request.seed
    )


def swiss(request: DrawRequest) -> Sequence[Pairing]:
    [before] = request.drawn
    if before.teams and not request.field.played:
        # With no standings yet, any pairing is as good as another, so few games need change.
        return at_random(request)
    pairing = draw_swiss(request.field, request.standing, request.seed)
    return [at_their_tables(request.field, pairing, before)]


def elimination(request: DrawRequest) -> Sequence[Pairing]:
    [before], knockout = request.drawn, request.knockout
    pairing = knockout.pairing(len(knockout.started) + 1) if knockout else None
    return [at_their_tables(request.field, pairing, before)] if pairing else []


def by_the_organizer(request: DrawRequest) -> Sequence[Pairing]:
    return []


class Reach(Enum):
    """How far ahead a stage can be drawn."""

    WHOLE_STAGE = auto()
    NEXT_ROUND = auto()
    NOTHING = auto()


@dataclass(frozen=True, slots=True)
class Kind:
    # Gives a pairing for each round in turn, as far as it can.
    pair: Callable[[DrawRequest], Sequence[Pairing]]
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
