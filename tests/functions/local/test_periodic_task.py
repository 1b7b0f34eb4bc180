from functions.local.periodic_task import PeriodicTask


def times_run(asked_at, failing=False):
    now, runs = 0, []

    def work():
        runs.append(now)
        if failing:
            raise OSError("The disk is full.")

    task = PeriodicTask(work, seconds=lambda: now)
    for moment in asked_at:
        now = moment
        task.run_if_due()
    return runs


def test_the_pump_rests_a_twentieth_of_a_second_between_runs():
    assert times_run(asked_at=[0, 0.01, 0.04, 0.06, 0.07, 0.12]) == [0, 0.06, 0.12]


def test_a_failure_rests_the_pump_for_a_second_and_does_not_stop_it():
    assert times_run(asked_at=[0, 0.5, 1, 1.5, 2], failing=True) == [0, 1, 2]
