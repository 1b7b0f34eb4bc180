"""The Lambda entry point for the timer queue."""

import logging
from typing import Any

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.batch.types import PartialItemFailureResponse
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.telemetry import Telemetry, observing
from functions.wiring import on_aws
from functions.workers.timers import TimerService
from infra.timers.sqs import timer_from

log = logging.getLogger(__name__)


def handler(event: dict[str, Any], context: LambdaContext) -> PartialItemFailureResponse:
    with observing(context.aws_request_id) as telemetry:
        processor = BatchProcessor(EventType.SQS)
        return process_partial_response(
            event, lambda record: _handle_timer(record, telemetry), processor, context
        )


def _handle_timer(record: SQSRecord, telemetry: Telemetry) -> None:
    deps, timer = on_aws(), timer_from(record.body)
    try:
        TimerService(deps).handle(timer)
    except Exception:
        log.exception("Could not handle a timer of tournament %s", timer.tournament)
        raise
    if (late := (deps.runner.now() - timer.due).total_seconds()) >= 0:
        telemetry.time("TimerLateness", late)
