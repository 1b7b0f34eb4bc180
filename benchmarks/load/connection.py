"""One kept-alive HTTP connection, lean enough that the server is what is measured."""

import asyncio
import json
import time
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes
    at: float


@dataclass(frozen=True)
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @staticmethod
    async def to(port: int) -> "Connection":
        return Connection(*await asyncio.open_connection("127.0.0.1", port, limit=2**20))

    @staticmethod
    async def many_to(port: int, count: int) -> "list[Connection]":
        return await asyncio.gather(*(Connection.to(port) for _ in range(count)))

    async def send(self, request: bytes) -> Response:
        self.writer.write(request)
        status, *fields = (await self.reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        headers = dict(field.split(": ", 1) for field in fields)
        body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        return Response(int(status.split()[1]), headers, body, time.time())

    async def ask(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """For a request that has to succeed."""
        heard = await self.send(request(method, path, token, body, {}))
        if heard.status not in (200, 201):
            raise RuntimeError(f"{method} {path} gave {heard.status}: {heard.body[:300]!r}")
        return json.loads(heard.body)

    def close(self) -> None:
        self.writer.close()


def request(method: str, path: str, token: str, body: object, headers: dict[str, str]) -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    headers = {"Host": "127.0.0.1", **headers}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if content:
        headers |= {"Content-Type": "application/json", "Content-Length": str(len(content))}
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\n{fields}\r\n".encode() + content
