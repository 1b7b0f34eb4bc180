"""The Lambda entry point for the table's stream."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.telemetry import observing
from functions.wiring import on_aws
from functions.workers.relay import Relay
from infra.store.dynamo import key_from


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    # The batch is handled whole, not record by record, so that a tournament gets one commit for all of it.
    changes = [record["dynamodb"] for record in event["Records"]]
    keys = {change["SequenceNumber"]: key_from(change["Keys"]) for change in changes}
    with observing(context.aws_request_id) as telemetry:
        failed = Relay(on_aws()).follow(keys.values())
        if failed:
            telemetry.count("RelayFailures", len(failed))
    return {
        "batchItemFailures": [{"itemIdentifier": number} for number, key in keys.items() if key in failed]
    }
