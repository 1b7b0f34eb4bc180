"""The house rules that say what the buzzer does."""

import pytest

from tests.core.notation import written

NS_AHEAD, EW_AHEAD, BOTH_SET = "6/7 6/6", "6/6 6/7", "8/7 8/6"


def at_the_buzzer(hall, rules, *hands):
    organizer = hall.started(rules={"seconds": 60, **rules})
    tablet = organizer.tablet()
    for hand in hands:
        play(tablet, hand).ok()
    hall.wait(60)
    return tablet


def play(tablet, hand, **more):
    return tablet.post("/hands", written(tablet.get()["next_hand"], hand, **more))


def ending(game):
    return game["status"], game["ended_by"], game["winner"]


def test_with_stop_only_a_hand_played_before_the_buzzer_counts(hall):
    tablet = at_the_buzzer(hall, {"buzzer": "stop"})
    assert play(tablet, EW_AHEAD).refusal == (409, "time_up")
    assert play(tablet, NS_AHEAD, played_at="2027-03-06T18:00:59Z").ok()["status"] == "time_up"
    assert ending(tablet.post("/finish").ok()) == ("final", "time", "ns")


def test_a_tie_stands_by_default(hall):
    assert ending(play(at_the_buzzer(hall, {}, NS_AHEAD), EW_AHEAD).ok()) == ("final", "time", None)


@pytest.mark.parametrize("buzzer", ["finish_hand", "stop"])
def test_a_level_game_takes_extra_hands_until_it_is_not(hall, buzzer):
    tablet = at_the_buzzer(hall, {"tie": "extra_hand", "buzzer": buzzer}, NS_AHEAD, EW_AHEAD)
    tablet.post("/finish")
    assert tablet.get()["status"] == "time_up"
    assert play(tablet, BOTH_SET).ok()["status"] == "time_up"
    assert ending(play(tablet, EW_AHEAD).ok()) == ("final", "time", "ew")


@pytest.mark.parametrize("buzzer", ["finish_hand", "stop"])
def test_the_buzzer_does_not_end_a_game_before_min_hands(hall, buzzer):
    tablet = at_the_buzzer(hall, {"min_hands": 3, "buzzer": buzzer}, NS_AHEAD)
    assert tablet.post("/finish").status == 409
    assert play(tablet, NS_AHEAD).ok()["status"] != "final"
    assert ending(play(tablet, NS_AHEAD).ok()) == ("final", "time", "ns")


def test_closing_the_round_ends_a_game_short_of_min_hands(hall):
    organizer = hall.started(rules={"min_hands": 3})
    play(organizer.tablet(), NS_AHEAD).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    assert ending(organizer.game().get()) == ("final", "organizer", "ns")


def test_an_untimed_game_never_runs_out_of_time(hall):
    tablet = hall.started(rules={"seconds": None}).tablet()
    hall.wait(100_000)
    game = play(tablet, NS_AHEAD).ok()
    assert (game["status"], game["ends_at"]) == ("playing", None)
    assert tablet.post("/finish").refusal == (409, "time_not_up")
