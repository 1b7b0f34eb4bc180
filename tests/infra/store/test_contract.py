"""What every store must do."""

import pytest

from infra import aws
from infra.failures import Conflict
from infra.store.batches import in_batches
from infra.store.dynamo import DynamoStore
from infra.store.port import MAX_BODY_BYTES, MAX_WRITE_ITEMS, Delete, Item, Key, Overwrite, Put
from infra.store.sqlite import SqliteStore

ROOT, GAME = Key("spring", "root"), Key("spring", "game")


@pytest.fixture(params=["sqlite", "dynamo"])
def store(request, tmp_path):
    if request.param == "sqlite":
        store = SqliteStore(tmp_path / "spadeboard.db")
        yield store
        store.close()
    else:
        table = request.getfixturevalue("stack").environ["TABLE_NAME"]
        yield DynamoStore(aws.client("dynamodb"), table)


def item(key, version=1, body=b"body"):
    return Item(key, version, 1, body)


def fill(store, sorts, partition="spring", body=b"body"):
    keys = [Key(partition, sort) for sort in sorts]
    for batch in in_batches(Put(item(key, body=body)) for key in keys):
        store.write(batch)
    return keys


def sorts(items):
    return [each.key.sort for each in items]


@pytest.mark.parametrize(
    "written",
    [
        Item(ROOT, 1, 7, bytes(range(256)), watched=True, expires_at=4_000_000_000),
        Item(Key("♠", "é #/"), 1, 1, b""),
        Item(ROOT, 1, 1, b"x" * MAX_BODY_BYTES),
    ],
)
def test_an_item_is_read_as_it_was_written(store, written):
    store.write([Put(written)])
    assert store.read([written.key]) == {written.key: written}
    assert store.query(written.key.partition) == [written]


def test_a_read_leaves_out_what_is_missing_and_may_name_a_key_twice(store):
    store.write([Put(item(ROOT))])
    assert store.read(iter([ROOT, GAME, ROOT])) == {ROOT: item(ROOT)}


def test_a_read_takes_any_number_of_keys(store):
    keys = fill(store, map(str, range(205)))
    assert set(store.read(keys)) == set(keys)


def test_reading_or_writing_nothing_is_allowed(store):
    store.write([])
    assert store.read([]) == {}


def test_the_next_version_replaces_the_whole_item(store):
    store.write([Put(Item(ROOT, 1, 1, b"old", watched=True, expires_at=4_000_000_000))])
    store.write([Put(item(ROOT, 2))])
    assert store.read([ROOT]) == {ROOT: item(ROOT, 2)}


@pytest.mark.parametrize("version", [1, 2, 4])
def test_any_version_but_the_next_is_a_conflict(store, version):
    store.write([Overwrite(item(ROOT, 2))])
    with pytest.raises(Conflict):
        store.write([Put(item(ROOT, version, b"late"))])
    assert store.read([ROOT]) == {ROOT: item(ROOT, 2)}


def test_a_later_version_does_not_bring_back_a_deleted_item(store):
    store.write([Put(item(ROOT))])
    store.write([Delete(ROOT)])
    with pytest.raises(Conflict):
        store.write([Put(item(ROOT, 2))])
    assert store.read([ROOT]) == {}


def test_an_overwrite_ignores_versions(store):
    store.write([Overwrite(item(ROOT, 5))])
    store.write([Overwrite(item(ROOT, 3))])
    assert store.read([ROOT]) == {ROOT: item(ROOT, 3)}


def test_deleting_what_is_not_there_does_nothing(store):
    store.write([Delete(ROOT)])
    assert store.query("spring") == []


def test_one_write_can_put_overwrite_and_delete(store):
    a, b, c = fill(store, "abc")
    store.write([Put(item(a, 2)), Overwrite(item(b, 9)), Delete(c)])
    assert store.query("spring") == [item(a, 2), item(b, 9)]


def test_one_conflict_undoes_the_whole_write(store):
    a, b, c = fill(store, "abc")
    with pytest.raises(Conflict):
        store.write([Put(item(ROOT)), Overwrite(item(a, 9)), Delete(b), Put(item(c))])
    assert store.query("spring") == [item(a), item(b), item(c)]


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ({}, ["Z", "a", "b", "b#1", "b#10", "b#2", "b#♠", "b%", "c"]),
        ({"prefix": "b#"}, ["b#1", "b#10", "b#2", "b#♠"]),
        ({"prefix": "b%"}, ["b%"]),
        ({"prefix": "z"}, []),
        ({"after": "b#♠"}, ["b%", "c"]),
        ({"prefix": "b#", "after": "b#1"}, ["b#10", "b#2", "b#♠"]),
        ({"prefix": "b#", "after": "b#15"}, ["b#2", "b#♠"]),
        ({"prefix": "b#", "after": "Z", "limit": 2}, ["b#1", "b#10"]),
        ({"prefix": "b#", "after": "c"}, []),
        ({"prefix": "c", "after": "c"}, []),
        ({"limit": 0}, []),
    ],
    ids=str,
)
def test_a_query_gives_its_part_of_one_partition_in_order(store, asked, found):
    fill(store, ["c", "b#2", "b#♠", "b%", "b#10", "b#1", "b", "a", "Z"])
    fill(store, ["b#3"], partition="spring-2")
    assert sorts(store.query("spring", **asked)) == found


def test_a_query_goes_on_past_a_megabyte(store):
    fill(store, "abcdefg", body=b"x" * 300_000)
    assert sorts(store.query("spring")) == list("abcdefg")
    assert sorts(store.query("spring", limit=5)) == list("abcde")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ([Put(item(ROOT, body=b"x" * (MAX_BODY_BYTES + 1)))], "A body holds"),
        ([Put(item(Key("spring", str(n)))) for n in range(MAX_WRITE_ITEMS + 1)], "100 changes"),
        ([Put(item(Key("spring", str(n)), body=b"x" * 360_000)) for n in range(11)], "3900000 bytes"),
        ([Put(item(ROOT)), Delete(ROOT)], "twice"),
        ([Put(item(Key("spring", "")))], "empty"),
    ],
)
def test_a_write_that_dynamodb_would_refuse_is_refused_by_every_store(store, changes, reason):
    with pytest.raises(ValueError, match=reason):
        store.write(changes)
    assert store.query("spring") == []
