"""The Lambda entry point for the timer queue."""

from typing import Any

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.batch.types import PartialItemFailureResponse
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.wiring import on_aws
from infra.timers.sqs import timer_from


def handler(event: dict[str, Any], context: LambdaContext) -> PartialItemFailureResponse:
    return process_partial_response(event, _ring, BatchProcessor(EventType.SQS), context)


def _ring(record: SQSRecord) -> None:
    on_aws().clock.ring(timer_from(record.body))
