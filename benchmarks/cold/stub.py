"""As much of DynamoDB and Secrets Manager as one hand calls. It keeps no write, so every start is alike."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from infra.store.dynamo import key_from
from infra.store.port import Item, Key

TABLE = "spadeboard"


class Stub(ThreadingHTTPServer):
    def __init__(self, items: dict[Key, Item], secrets: dict[str, str]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls: list[tuple[str, dict[str, Any]]] = []
        self._items = items
        self._secrets = secrets

    @contextmanager
    def serving(self) -> Iterator["Stub"]:
        with self:
            Thread(target=self.serve_forever, args=[0.01]).start()
            try:
                yield self
            finally:
                self.shutdown()

    def answer(self, operation: str, request: dict[str, Any]) -> dict[str, Any]:
        self.calls.append((operation, request))
        match operation:
            case "GetSecretValue":
                return {"SecretString": self._secrets[request["SecretId"]]}
            case "BatchGetItem":
                keys = map(key_from, request["RequestItems"][TABLE]["Keys"])
                return {
                    "Responses": {TABLE: [_shown(self._items[key]) for key in keys if key in self._items]}
                }
            case "PutItem":
                return {}
        raise ValueError(f"The stub has no {operation}.")


class _Handler(BaseHTTPRequestHandler):
    server: Stub
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.answer(self.headers["X-Amz-Target"].split(".")[1], request)).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _shown(item: Item) -> dict[str, Any]:
    return {
        "pk": {"S": item.key.partition},
        "sk": {"S": item.key.sort},
        "version": {"N": str(item.version)},
        "format": {"N": str(item.format)},
        "body": {"B": b64encode(item.body).decode()},
    }
