"""Which rounds can have their results hidden."""

from collections.abc import Sequence

from core.refusals import InvalidField
from core.round import Round
from core.settings import Settings
from core.stages.plan import StagePlan, lay_out


def check_hiding(settings: Settings, started: Sequence[Round] = ()) -> None:
    """Refuse to hide any round whose seating tells who won, however many teams come."""
    if (first := settings.hide_from_round) is None:
        return
    for plan in reversed(lay_out(settings.stages, started, frozenset())):
        may_grow = _may_grow(plan, started)
        if not (plan.stage.format.seats_show_winners and (may_grow or first <= plan.last)):
            continue
        if plan.number == len(settings.stages):
            remedy = "Leave them on show, or use another draw"
        else:
            remedy = (
                "Hide them once that stage is over" if may_grow else f"Hide them from round {plan.last + 1}"
            )
        raise InvalidField(
            "hide_from_round",
            f"Results cannot be hidden in {plan.stage.spoken}, where the seating shows who won. {remedy}.",
        )


def _may_grow(plan: StagePlan, started: Sequence[Round]) -> bool:
    """Nobody can say in advance how many rounds a knockout or open play will take."""
    is_over = any(round.number == plan.last and round.close and round.ends_stage for round in started)
    return plan.stage.is_knockout or (plan.stage.is_open_play and not is_over)
