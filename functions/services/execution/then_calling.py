"""The step of calling that follows an official's change, so that play goes on if the relay is down."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from core.refusals import Refusal
from functions.services.execution.dependencies import Dependencies
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork

T = TypeVar("T")

# The request is done, and a timer will take the step if this cannot, so it is not worth a long wait.
_PATIENCE_SECONDS = 2

log = logging.getLogger(__name__)


def then_calling(
    deps: Dependencies, show: Callable[[UnitOfWork, WriteResult], T], *, sweep: bool
) -> Callable[[UnitOfWork, WriteResult], T]:
    """The reply shows what the step did. If the step fails, it shows the change alone."""

    def call_and_show(uow: UnitOfWork, done: WriteResult) -> T:
        is_wanted = uow.tournament.called_stage and (sweep or uow.wants_calling)
        if is_wanted and not deps.runner.quick_only and (after := _step(deps, uow, sweep)):
            after.caller = uow.caller
            # What the request names may be gone, if the step has ended the stage.
            with suppress(Refusal):
                return show(after, done)
        return show(uow, done)

    return call_and_show


def _step(deps: Dependencies, uow: UnitOfWork, sweep: bool) -> UnitOfWork | None:
    # Imported here, since it brings in the draw, which no hand needs.
    from functions.services.calling import call_games

    retries = replace(deps.runner.retries, seconds=_PATIENCE_SECONDS)
    try:
        return call_games(deps, uow.tournament.id, uow.changed_games, sweep=sweep, retries=retries)
    except Exception:
        log.exception("Could not call games in tournament %s. A timer will.", uow.tournament.id)
        return None
