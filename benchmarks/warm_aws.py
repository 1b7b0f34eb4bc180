"""DynamoDB and Secrets Manager, answered from memory where botocore would send its request."""

import json
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import thread_time
from typing import Any

from botocore.awsrequest import AWSPreparedRequest, AWSResponse
from botocore.handlers import BUILTIN_HANDLERS

from infra.store.port import Item

TABLE = "spadeboard"


@dataclass(frozen=True, slots=True)
class _Body:
    content: bytes

    def stream(self) -> Iterator[bytes]:
        yield self.content


class AwsInMemory:
    """Answers every client made after it, and keeps the CPU time spent in itself and in all of boto3."""

    def __init__(self) -> None:
        self.items: dict[tuple[str, str], dict[str, Any]] = {}
        self.calls: Counter[str] = Counter()
        self.own_seconds = self.boto3_seconds = 0.0
        BUILTIN_HANDLERS.extend(
            [("provide-client-params", self._enter), ("before-send", self._send), ("after-call", self._leave)]
        )

    def load(self, items: Iterable[Item]) -> None:
        for item in items:
            self.items[item.key] = {
                "pk": {"S": item.key.partition},
                "sk": {"S": item.key.sort},
                "version": {"N": str(item.version)},
                "format": {"N": str(item.format)},
                "body": {"B": b64encode(item.body).decode()},
            }

    def _enter(self, **_: object) -> None:
        self.boto3_seconds -= thread_time()

    def _leave(self, **_: object) -> None:
        self.boto3_seconds += thread_time()

    def _send(self, request: AWSPreparedRequest, event_name: str, **_: object) -> AWSResponse:
        self.own_seconds -= thread_time()
        operation = event_name.rpartition(".")[2]
        self.calls[operation] += 1
        body = json.dumps(self._answer(operation, json.loads(request.body))).encode()
        headers = {"content-length": str(len(body)), "x-amz-crc32": str(zlib.crc32(body))}
        response = AWSResponse(request.url, 200, headers, _Body(body))
        self.own_seconds += thread_time()
        return response

    def _answer(self, operation: str, asked: dict[str, Any]) -> dict[str, Any]:
        match operation:
            case "BatchGetItem":
                keys = map(_key, asked["RequestItems"][TABLE]["Keys"])
                found = [self.items[key] for key in keys if key in self.items]
                return {"Responses": {TABLE: found}, "UnprocessedKeys": {}}
            case "PutItem":
                self.items[_key(asked["Item"])] = asked["Item"]
                return {}
            case "GetSecretValue":
                # Each secret is its own name.
                return {"SecretString": asked["SecretId"]}
        raise NotImplementedError(f"A hand or a poll should not need {operation}.")


def _key(attributes: dict[str, Any]) -> tuple[str, str]:
    return attributes["pk"]["S"], attributes["sk"]["S"]
