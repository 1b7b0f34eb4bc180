"""The store on DynamoDB."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from infra.aws import calling_aws
from infra.backoff import Sleep, until_none_left
from infra.store.batches import check_write
from infra.store.port import Change, Delete, Item, Key, Overwrite, Put
from infra.store.ranges import sort_range

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

MAX_READ_KEYS = 100


class DynamoStore:
    def __init__(self, client: "DynamoDBClient", table: str, sleep: Sleep = time.sleep) -> None:
        self._client = client
        self._table = table
        self._sleep = sleep

    def read(self, keys: Iterable[Key]) -> dict[Key, Item]:
        found: dict[Key, Item] = {}

        def fetch(batch: list[Key]) -> list[Key]:
            items, unprocessed = self._batch_get(batch)
            found.update((item.key, item) for item in items)
            return unprocessed

        # DynamoDB refuses a batch that names a key twice.
        wanted = list(dict.fromkeys(keys))
        for start in range(0, len(wanted), MAX_READ_KEYS):
            until_none_left(fetch, wanted[start : start + MAX_READ_KEYS], self._sleep)
        return found

    def query(
        self, partition: str, prefix: str = "", after: str = "", limit: int | None = None
    ) -> list[Item]:
        first, last = sort_range(prefix, after)
        if first > last:
            return []
        request: dict[str, Any] = {
            "KeyConditionExpression": "pk = :pk AND sk BETWEEN :first AND :last",
            "ExpressionAttributeValues": {
                ":pk": {"S": partition},
                ":first": {"S": first},
                ":last": {"S": last},
            },
        }
        items: list[Item] = []
        while limit is None or len(items) < limit:
            if limit is not None:
                request["Limit"] = limit - len(items)
            with calling_aws():
                page = self._client.query(TableName=self._table, ConsistentRead=True, **request)
            items += map(_item, page["Items"])
            if not page.get("LastEvaluatedKey"):
                break
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
        return items

    def write(self, changes: Sequence[Change]) -> None:
        check_write(changes)
        with calling_aws():
            # A transaction costs twice as much, so a lone change goes without one.
            match [self._action(change) for change in changes]:
                case []:
                    pass
                case [{"Put": request}]:
                    self._client.put_item(**request)
                case [{"Delete": request}]:
                    self._client.delete_item(**request)
                case actions:
                    self._client.transact_write_items(TransactItems=actions)

    def _batch_get(self, keys: list[Key]) -> tuple[list[Item], list[Key]]:
        with calling_aws():
            reply = self._client.batch_get_item(
                RequestItems={self._table: {"Keys": [_address(key) for key in keys], "ConsistentRead": True}}
            )
        unprocessed = reply.get("UnprocessedKeys", {}).values()
        return (
            [_item(attributes) for attributes in reply["Responses"].get(self._table, [])],
            [key_from(address) for request in unprocessed for address in request["Keys"]],
        )

    def _action(self, change: Change) -> Any:
        match change:
            case Put(item):
                return {"Put": {"TableName": self._table, "Item": _attributes(item), **_condition(item)}}
            case Overwrite(item):
                return {"Put": {"TableName": self._table, "Item": _attributes(item)}}
            case Delete(key):
                return {"Delete": {"TableName": self._table, "Key": _address(key)}}


def key_from(attributes: Mapping[str, Any]) -> Key:
    """The key of an item, or the `Keys` of a stream record."""
    return Key(attributes["pk"]["S"], attributes["sk"]["S"])


def _condition(item: Item) -> dict[str, Any]:
    if item.version == 1:
        return {"ConditionExpression": "attribute_not_exists(pk)"}
    return {
        "ConditionExpression": "version = :before",
        "ExpressionAttributeValues": {":before": {"N": str(item.version - 1)}},
    }


def _address(key: Key) -> dict[str, Any]:
    return {"pk": {"S": key.partition}, "sk": {"S": key.sort}}


def _attributes(item: Item) -> dict[str, Any]:
    attributes = _address(item.key) | {
        "version": {"N": str(item.version)},
        "format": {"N": str(item.format)},
        "body": {"B": item.body},
    }
    if item.watched:
        attributes["watched"] = {"BOOL": True}
    if item.expires_at is not None:
        attributes["expires_at"] = {"N": str(item.expires_at)}
    return attributes


def _item(attributes: Mapping[str, Any]) -> Item:
    return Item(
        key=key_from(attributes),
        version=int(attributes["version"]["N"]),
        format=int(attributes["format"]["N"]),
        body=attributes["body"]["B"],
        watched="watched" in attributes,
        expires_at=int(attributes["expires_at"]["N"]) if "expires_at" in attributes else None,
    )
