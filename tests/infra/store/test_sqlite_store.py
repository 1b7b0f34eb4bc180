import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

from infra.failures import Conflict
from infra.store.port import Delete, Item, Key, Overwrite, Put
from infra.store.sqlite import SqliteStore

A, B, C = (Key("spring", sort) for sort in "abc")

WRITE_AND_WAIT = """
import sys
from infra.store.port import Item, Key, Put
from infra.store.sqlite import SqliteStore

store = SqliteStore(sys.argv[1])
store.write([Put(Item(Key("spring", "a"), 1, 1, b"", watched=True))])
print("acknowledged", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def store():
    store = SqliteStore(":memory:")
    yield store
    store.close()


def watched(key, version=1):
    return Item(key, version, 1, b"", watched=True)


def test_only_writes_of_watched_items_are_changes_and_the_oldest_come_first(store):
    store.write([Put(watched(B)), Put(Item(C, 1, 1, b""))])
    store.write([Overwrite(watched(A))])
    store.write([Put(watched(B, 2)), Delete(A)])
    assert store.changes(10) == [(1, B), (2, A), (3, B)]
    assert store.changes(2) == [(1, B), (2, A)]


def test_a_write_that_conflicts_leaves_no_change(store):
    with pytest.raises(Conflict):
        store.write([Put(watched(A)), Put(watched(B, 2))])
    assert store.changes(10) == []


def test_forgetting_keeps_later_changes_and_frees_no_number(store):
    store.write([Put(watched(A)), Put(watched(B))])
    store.forget_changes(through=1)
    assert store.changes(10) == [(2, B)]
    store.forget_changes(through=2)
    store.write([Put(watched(C))])
    assert store.changes(10) == [(3, C)]


def test_a_purge_drops_only_what_has_expired(store):
    store.write([Put(Item(key, 1, 1, b"", expires_at=at)) for key, at in [(A, 999), (B, 1001), (C, None)]])
    store.purge(datetime.fromtimestamp(1000, UTC))
    assert set(store.read([A, B, C])) == {B, C}


def test_another_thread_may_use_the_store(store):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(store.write, [Put(watched(A))]).result()
    assert store.read([A]) == {A: watched(A)}


def test_an_acknowledged_write_and_its_change_outlive_a_killed_process(tmp_path):
    path = tmp_path / "spadeboard.db"
    command = [sys.executable, "-c", WRITE_AND_WAIT, path]
    project = Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"acknowledged"
        writer.kill()
    store = SqliteStore(path)
    assert store.read([A]) == {A: watched(A)}
    assert store.changes(10) == [(1, A)]
    store.close()
