"""Whether games are being called to tables, and for which stage."""

from enum import StrEnum

from core.stages.plan import StagePlan
from core.tournament.timing import is_paused
from core.tournament.tournament import Tournament


class CallingState(StrEnum):
    OFF = "off"
    NOT_STARTED = "not_started"
    CALLING = "calling"
    PAUSED = "paused"
    STOPPED = "stopped"
    ENDED = "ended"


def current_stage(tournament: Tournament) -> StagePlan:
    """The stage being played, or else the next, or else the last that was played."""
    current = tournament.current_round
    if current and (current.is_open or tournament.finished or current.number >= tournament.last_round):
        return tournament.span_of(current.number)
    return tournament.span_of(tournament.next_round)


def state_of(tournament: Tournament) -> CallingState:
    if tournament.called_stage:
        if tournament.calls_no_more:
            return CallingState.STOPPED
        return CallingState.PAUSED if is_paused(tournament) else CallingState.CALLING
    plan, current = current_stage(tournament), tournament.current_round
    if plan.stage.is_called and not tournament.has_reached(plan):
        return CallingState.NOT_STARTED
    return CallingState.ENDED if current and current.calling else CallingState.OFF
