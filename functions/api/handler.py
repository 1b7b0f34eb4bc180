"""The Lambda entry point for the HTTP API."""

from functools import lru_cache
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.api.app import Api
from functions.wiring import on_aws

_api = lru_cache(maxsize=1)(Api)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return _api(on_aws()).handle(event)
