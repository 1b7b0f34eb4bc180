"""What the machine can do when there is no hand to score. Each gives a rate a second."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.load.connection import Connection, request

COMMITS = 500
GAME_BYTES = 500


async def health_rate(lines: Sequence[Connection]) -> float:
    health = request("GET", "/health", "", None, {})
    began = time.perf_counter()
    replies = await asyncio.gather(*(line.send(health) for line in lines))
    seconds = time.perf_counter() - began
    if any(heard.status != 200 for heard in replies):
        raise RuntimeError("/health failed.")
    return len(replies) / seconds


def commit_rate(path: Path) -> float:
    """One row a commit, flushed as the server flushes."""
    body = os.urandom(GAME_BYTES)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("CREATE TABLE IF NOT EXISTS games (body BLOB)")
        began = time.perf_counter()
        for _ in range(COMMITS):
            connection.execute("INSERT INTO games VALUES (?)", (body,))
        return COMMITS / (time.perf_counter() - began)
