from functions.local.periodic_task import REST_AFTER_FAILURE_SECONDS, REST_SECONDS, PeriodicTask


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


def test_the_rest_begins_when_the_work_ends_so_that_slow_work_leaves_time_for_requests():
    too_soon, rested = 10 + REST_SECONDS / 2, 10 + REST_SECONDS
    assert times_run(asked_at=[0, too_soon, rested], taking=10) == [0, rested]


def test_work_that_fails_is_tried_again_after_a_longer_rest():
    moments = [0, REST_SECONDS, REST_AFTER_FAILURE_SECONDS]
    assert times_run(asked_at=moments) == moments
    assert times_run(asked_at=moments, failing=True) == [0, REST_AFTER_FAILURE_SECONDS]
