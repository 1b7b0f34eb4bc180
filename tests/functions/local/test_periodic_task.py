import pytest

from functions.local.periodic_task import (
    LONGEST_REST_SECONDS,
    REST_AFTER_FAILURE_SECONDS,
    REST_SECONDS,
    PeriodicTask,
)


def times_run(asked_at, failing=False, taking=0):
    now, runs = 0, []

    def work():
        nonlocal now
        runs.append(now)
        now += taking
        if failing:
            raise OSError("The disk is full.")

    task = PeriodicTask(work, seconds=lambda: now)
    for moment in asked_at:
        now = moment
        task.run_if_due()
    return runs


@pytest.mark.parametrize(("taking", "rest"), [(0.001, REST_SECONDS), (0.1, 0.1), (10, LONGEST_REST_SECONDS)])
def test_slow_work_is_followed_by_a_longer_rest_to_leave_time_for_requests(taking, rest):
    too_soon, rested = taking + 0.9 * rest, taking + rest
    assert times_run(asked_at=[0, too_soon, rested], taking=taking) == [0, rested]


def test_work_that_fails_is_tried_again_after_a_longer_rest():
    moments = [0, REST_SECONDS, REST_AFTER_FAILURE_SECONDS]
    assert times_run(asked_at=moments) == moments
    assert times_run(asked_at=moments, failing=True) == [0, REST_AFTER_FAILURE_SECONDS]
