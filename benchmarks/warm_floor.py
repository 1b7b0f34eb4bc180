"""The least that a Powertools, pydantic and boto3 function can do with a hand: check it, read, and write."""

from collections.abc import Callable
from typing import Any, Self

import boto3
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from pydantic import BaseModel, model_validator


class Figures(BaseModel):
    bids: list[int]
    tricks: list[int]


class Hand(BaseModel):
    number: int
    ns: Figures
    ew: Figures

    @model_validator(mode="after")
    def _thirteen_tricks(self) -> Self:
        if sum(self.ns.tricks + self.ew.tricks) != 13:
            raise ValueError("A hand has 13 tricks.")
        return self


def floor(name: str) -> Callable[[dict[str, Any], Any], dict[str, Any]]:
    """Its handler, on the table of that name. It checks no token, scores nothing and logs nothing."""
    app, dynamodb = APIGatewayHttpResolver(enable_validation=True), boto3.client("dynamodb")

    @app.post("/v1/tournaments/<tournament>/rounds/<round>/games/<table>/hands")
    def record_hand(tournament: str, round: int, table: int, hand: Hand) -> Response[Hand]:
        game = _key(f"floor#{tournament}#{round}#{table}", "game")
        receipt = _key(f"floor#{app.current_event.headers['idempotency-key']}", "receipt")
        read = dynamodb.batch_get_item(
            RequestItems={
                name: {"Keys": [_key(f"T#{tournament}", "root"), game, receipt], "ConsistentRead": True}
            }
        )
        before = b"".join(item["body"]["B"] for item in read["Responses"][name] if item["pk"] == game["pk"])
        dynamodb.put_item(
            TableName=name,
            Item=game
            | {
                "version": {"N": str(hand.number)},
                "format": {"N": "1"},
                "body": {"B": before + hand.model_dump_json().encode()},
                "watched": {"BOOL": True},
            },
            **_follows(hand.number - 1),
        )
        return Response(201, "application/json", hand)

    return app.resolve


def _key(partition: str, sort: str) -> dict[str, Any]:
    return {"pk": {"S": partition}, "sk": {"S": sort}}


def _follows(version: int) -> dict[str, Any]:
    if not version:
        return {"ConditionExpression": "attribute_not_exists(pk)"}
    return {
        "ConditionExpression": "version = :before",
        "ExpressionAttributeValues": {":before": {"N": str(version)}},
    }
