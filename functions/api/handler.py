"""The Lambda entry point for the HTTP API."""

from contextlib import nullcontext
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from functions.gc_tuning import starting_up

with starting_up():
    from aws_lambda_powertools.utilities.typing import LambdaContext

    from functions.api.app import Api, RequestLog
    from functions.api.routes.games import record_hand
    from functions.telemetry import Telemetry, observing
    from functions.wiring import on_aws

_api = lru_cache(maxsize=1)(Api)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    is_warm = _api.cache_info().currsize > 0
    with (
        nullcontext() if is_warm else starting_up(),
        observing(event["requestContext"]["requestId"]) as telemetry,
    ):
        return _api(on_aws()).handle(event, lambda logged: _report(logged, telemetry))


def _report(logged: RequestLog, telemetry: Telemetry) -> None:
    telemetry.log.info("Answered a request.", extra=vars(logged))
    if logged.status == HTTPStatus.SERVICE_UNAVAILABLE:
        telemetry.count("Busy")
    elif logged.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        telemetry.count("Faults")
    elif logged.status >= HTTPStatus.BAD_REQUEST:
        telemetry.count("Refusals")
    elif (logged.route, logged.status) == (record_hand.__name__, HTTPStatus.CREATED):
        telemetry.count("HandsRecorded")
