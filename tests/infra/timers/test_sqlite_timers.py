from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest

from infra.store.sqlite import SqliteStore
from infra.timers.port import Timer
from infra.timers.sqlite import SqliteTimers

NOW = datetime(2027, 3, 6, 18, tzinfo=UTC)
BUZZER = Timer("spring", NOW + timedelta(minutes=20), round=1)
WARNING = Timer("spring", NOW + timedelta(minutes=18), round=1)


@pytest.fixture
def timers():
    with closing(SqliteTimers(":memory:")) as timers:
        yield timers


def test_a_timer_is_never_early(timers):
    timers.arm(BUZZER, NOW)
    assert timers.due(BUZZER.due - timedelta(microseconds=1)) == []
    assert timers.due(BUZZER.due) == [BUZZER]


def test_the_earliest_timer_comes_first(timers):
    timers.arm(BUZZER, NOW)
    timers.arm(WARNING, NOW)
    assert timers.due(BUZZER.due) == [WARNING, BUZZER]


def test_a_timer_armed_twice_is_kept_once_whatever_its_time_zone(timers):
    timers.arm(BUZZER, NOW)
    timers.arm(Timer("spring", BUZZER.due.astimezone(timezone(timedelta(hours=-5))), round=1), NOW)
    assert timers.due(BUZZER.due) == [BUZZER]


def test_a_timer_comes_until_it_is_done(timers):
    extra_time = Timer("spring", BUZZER.due, round=1, table=4)
    timers.arm(BUZZER, NOW)
    timers.arm(extra_time, NOW)
    assert set(timers.due(BUZZER.due)) == {BUZZER, extra_time}
    timers.done(BUZZER)
    assert timers.due(BUZZER.due) == [extra_time]


def test_a_timer_in_the_stores_file_outlives_a_restart(tmp_path):
    path = tmp_path / "spadeboard.db"
    with closing(SqliteStore(path)), closing(SqliteTimers(path)) as timers:
        timers.arm(BUZZER, NOW)
    with closing(SqliteTimers(path)) as timers:
        assert timers.due(NOW + timedelta(days=1)) == [BUZZER]
