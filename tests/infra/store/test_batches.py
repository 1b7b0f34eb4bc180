from hypothesis import given
from hypothesis import strategies as st

from infra.store.batches import check_write, in_batches
from infra.store.port import MAX_BODY_BYTES, Delete, Item, Key, Overwrite

BODIES = {"small": b"x", "largest": b"x" * MAX_BODY_BYTES}


def overwrite(number, size):
    return Overwrite(Item(Key("spring", str(number)), 1, 1, BODIES[size]))


def lengths(changes):
    return [len(batch) for batch in in_batches(changes)]


def test_no_changes_need_no_write():
    assert lengths([]) == []


def test_a_batch_takes_a_hundred_changes():
    assert lengths(Delete(Key("spring", str(n))) for n in range(250)) == [100, 100, 50]


def test_a_batch_takes_ten_of_the_largest_items():
    assert lengths(overwrite(n, "largest") for n in range(21)) == [10, 10, 1]


def test_a_key_named_again_starts_a_new_batch():
    assert lengths(overwrite(n, "small") for n in (1, 2, 1)) == [2, 1]


@given(st.lists(st.tuples(st.integers(0, 500), st.sampled_from(list(BODIES))), min_size=20))
def test_batches_are_allowed_writes_that_keep_every_change_in_order(wanted):
    changes = [overwrite(*each) for each in wanted]
    batches = list(in_batches(changes))
    for batch in batches:
        check_write(batch)
    assert [change for batch in batches for change in batch] == changes
