"""The least that a function on Powertools, pydantic and boto3 could do with a hand. It scores nothing."""

import json
import os
from typing import Any

import boto3
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from pydantic import BaseModel

app = APIGatewayHttpResolver(enable_validation=True)
dynamodb, secrets = boto3.client("dynamodb"), boto3.client("secretsmanager")
CALLS = {
    "BatchGetItem": dynamodb.batch_get_item,
    "PutItem": dynamodb.put_item,
    "GetSecretValue": secrets.get_secret_value,
}


class Side(BaseModel):
    bids: list[int]
    tricks: list[int]


class Hand(BaseModel):
    number: int
    ns: Side
    ew: Side


@app.post("/v1/tournaments/<tournament>/rounds/<round>/games/<table>/hands", status_code=201)
def record_hand(tournament: str, round: int, table: int, hand: Hand) -> dict[str, list[Hand]]:
    for operation, request in json.loads(os.environ["CALLS_TO_MAKE"]):
        CALLS[operation](**request)
    return {"hands": [hand]}


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return app.resolve(event, context)
