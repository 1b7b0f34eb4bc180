"""A DynamoDB table in memory that answers botocore's HTTP requests, since moto copies its table at each
transaction. It refuses what DynamoDB's documented limits refuse, and knows only what the store sends."""

import json
from base64 import b64decode
from collections import defaultdict
from types import SimpleNamespace
from typing import Any

import boto3
from botocore.awsrequest import AWSResponse

from infra.store.dynamo import DynamoStore, key_from
from infra.store.port import Key

Json = dict[str, Any]

ITEM_BYTES, PAGE_BYTES, TRANSACTION_BYTES, BATCH_BYTES = 400 * 1024, 2**20, 4 * 2**20, 16 * 2**20
ITEMS_A_REQUEST = 100


class Refused(Exception):
    """With DynamoDB's name for the fault."""


class Table:
    def __init__(self) -> None:
        self._partitions: defaultdict[str, dict[str, Json]] = defaultdict(dict)
        self.stream: list[Key] = []

    def store(self) -> DynamoStore:
        client = boto3.client(
            "dynamodb", "us-east-1", aws_access_key_id="testing", aws_secret_access_key="testing"
        )
        client.meta.events.register("before-send.dynamodb", self._answer)
        return DynamoStore(client, "spadeboard")

    def _answer(self, request: Any, event_name: str, **_: object) -> AWSResponse:
        operation = {
            "BatchGetItem": self._batch_get,
            "Query": self._query,
            "PutItem": lambda asked: self._write([{"Put": asked}]),
            "DeleteItem": lambda asked: self._write([{"Delete": asked}]),
            "TransactWriteItems": lambda asked: self._write(asked["TransactItems"]),
        }[event_name.rpartition(".")[2]]
        try:
            status, answer = 200, operation(json.loads(request.body))
        except Refused as fault:
            status, answer = 400, {"__type": str(fault)}
        body = SimpleNamespace(stream=lambda: [json.dumps(answer).encode()])
        return AWSResponse(request.url, status, {}, body)

    def _batch_get(self, asked: Json) -> Json:
        [(name, wanted)] = asked["RequestItems"].items()
        _validate(len(set(map(key_from, wanted["Keys"]))) == len(wanted["Keys"]) <= ITEMS_A_REQUEST)
        items, left = _cut([item for key in wanted["Keys"] if (item := self._item(key))], BATCH_BYTES)
        unprocessed = {name: {"Keys": list(map(_address, left))}} if left else {}
        return {"Responses": {name: items}, "UnprocessedKeys": unprocessed}

    def _query(self, asked: Json) -> Json:
        pk, first, last = (
            asked["ExpressionAttributeValues"][name]["S"] for name in (":pk", ":first", ":last")
        )
        after = key_from(asked["ExclusiveStartKey"]).sort if "ExclusiveStartKey" in asked else ""
        partition = self._partitions[pk]
        found = [partition[sk] for sk in sorted(partition) if first <= sk <= last and sk > after]
        items, _ = _cut(found[: asked.get("Limit")], PAGE_BYTES)
        return {"Items": items} | ({"LastEvaluatedKey": _address(items[-1])} if items != found else {})

    def _write(self, actions: list[Json]) -> Json:
        puts = [action["Put"] for action in actions if "Put" in action]
        deleted = [key_from(action["Delete"]["Key"]) for action in actions if "Delete" in action]
        sizes = [_size(put["Item"]) for put in puts]
        _validate(
            len({*deleted, *(key_from(put["Item"]) for put in puts)}) == len(actions) <= ITEMS_A_REQUEST
        )
        _validate(max(sizes, default=0) <= ITEM_BYTES and sum(sizes) <= TRANSACTION_BYTES)
        if not all(map(self._meets_condition, puts)):
            raise Refused("ConditionalCheckFailedException")
        for key in deleted:
            self._partitions[key.partition].pop(key.sort, None)
        for put in puts:
            key = key_from(put["Item"])
            self._partitions[key.partition][key.sort] = put["Item"]
            self.stream += [key] if "watched" in put["Item"] else []
        return {}

    def _meets_condition(self, put: Json) -> bool:
        if "ConditionExpression" not in put:
            return True
        stored, before = self._item(put["Item"]), put.get("ExpressionAttributeValues", {}).get(":before")
        return (stored["version"] if stored else None) == before

    def _item(self, address: Json) -> Json | None:
        key = key_from(address)
        return self._partitions[key.partition].get(key.sort)


def _validate(is_valid: bool) -> None:
    if not is_valid:
        raise Refused("ValidationException")


def _address(item: Json) -> Json:
    return {"pk": item["pk"], "sk": item["sk"]}


def _size(item: Json) -> int:
    return sum(
        len(name) + len(b64decode(value) if kind == "B" else str(value).encode())
        for name, typed in item.items()
        for kind, value in typed.items()
    )


def _cut(items: list[Json], room: int) -> tuple[list[Json], list[Json]]:
    for place, item in enumerate(items):
        if (room := room - _size(item)) < 0:
            return items[:place], items[place:]
    return items, []
