"""What fits in one write."""

from collections.abc import Iterable, Iterator, Sequence

from infra.store.port import MAX_BODY_BYTES, MAX_WRITE_BYTES, MAX_WRITE_ITEMS, Change, Delete, Key, Store


def in_batches(changes: Iterable[Change]) -> Iterator[list[Change]]:
    """The changes, in order, as writes that each fit the limits and name no key twice."""
    batch: dict[Key, Change] = {}
    size = 0
    for change in changes:
        full = len(batch) == MAX_WRITE_ITEMS or size + _size(change) > MAX_WRITE_BYTES
        if batch and (full or _key(change) in batch):
            yield list(batch.values())
            batch, size = {}, 0
        batch[_key(change)] = change
        size += _size(change)
    if batch:
        yield list(batch.values())


def check_write(changes: Sequence[Change]) -> None:
    """Refuse what DynamoDB would, so that nothing works on a laptop only to fail on AWS."""
    keys = {_key(change) for change in changes}
    sizes = [_size(change) for change in changes]
    if len(changes) > MAX_WRITE_ITEMS:
        raise ValueError(f"A write holds at most {MAX_WRITE_ITEMS} changes, not {len(changes)}.")
    if len(keys) < len(changes):
        raise ValueError("A write may not name a key twice.")
    if not all(key.partition and key.sort for key in keys):
        raise ValueError("Neither part of a key may be empty.")
    if max(sizes, default=0) > MAX_BODY_BYTES:
        raise ValueError(f"A body holds at most {MAX_BODY_BYTES} bytes, not {max(sizes)}.")
    if sum(sizes) > MAX_WRITE_BYTES:
        raise ValueError(f"A write holds at most {MAX_WRITE_BYTES} bytes, not {sum(sizes)}.")


def _key(change: Change) -> Key:
    return change.key if isinstance(change, Delete) else change.item.key


def _size(change: Change) -> int:
    return 0 if isinstance(change, Delete) else len(change.item.body)


def write_in_batches(store: Store, changes: Iterable[Change]) -> None:
    for batch in in_batches(changes):
        store.write(batch)
