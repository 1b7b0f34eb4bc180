from collections import Counter
from dataclasses import replace

import pytest

from tests.aws.cloud import Weather, cloud_under
from tests.aws.evening import play
from tests.aws.faults import FAULTS, Storm, conflict, crash, lands_but_times_out, throttling


@pytest.fixture(scope="module")
def fair():
    with cloud_under(Weather()) as cloud:
        return play(cloud)


def assert_nothing_changes(storm, fair):
    with cloud_under(storm) as cloud:
        stormy = play(cloud)
    each_once = [event for place, event in enumerate(stormy.bus) if event not in stormy.bus[:place]]
    assert replace(stormy, bus=each_once) == fair


def test_without_faults_every_event_is_in_the_feed_and_on_the_bus_once(fair):
    counts = Counter(event["type"].removeprefix("spadeboard.") for event in fair.feed)
    assert counts == {
        "teams.changed": 1,
        "round.drawn": 2,
        "round.started": 2,
        "hand.recorded": 6,
        "game.penalized": 3,
        "round.warning": 2,
        "round.expired": 2,
        "game.finished": 4,
        "round.closed": 2,
        "tournament.finished": 1,
    }
    assert fair.bus == fair.feed
    assert fair.standings["final"]
    assert fair.public_standings == fair.standings
    assert (fair.listed, fair.left_of_the_deleted) == (["Spring Open", "Made by mistake"], [])


@pytest.mark.parametrize("fault", [throttling, conflict, lands_but_times_out, crash])
def test_one_fault_at_each_place_in_each_function_changes_nothing(fair, fault):
    storm = Storm(fault)
    assert_nothing_changes(storm, fair)
    assert storm.victims >= {"ApiFunction", "RelayFunction", "ClockFunction"}


def test_every_fault_in_one_evening_changes_nothing(fair):
    storm = Storm(*FAULTS, seed=1)
    assert_nothing_changes(storm, fair)
    assert set(storm.struck) == set(FAULTS)
