"""A called game's own clock, which is worked out from its call and its round's pauses and extensions."""

from datetime import timedelta
from random import Random

import pytest

from core.actor import Actor, Role, Stamp
from core.clock import Clock
from core.game import buzzer
from core.game.calls import call
from core.game.clock import Calling, ClockChange, GameClock, Sitting
from core.game.game import Game
from core.game.log import GameLog
from core.game.terms import ExtraTime
from core.pairing import Match, Pairing
from core.presets import preset
from core.round import Round
from tests.support.hall import START


def at(seconds):
    return START + timedelta(seconds=seconds)


def clock(*changes, seconds=600, extra=(), before=0):
    """Called at 0, with 120 seconds to sit down. The first `before` changes came before the call."""
    calling = Calling(120, 60, tuple(ClockChange(kind, at(when), *more) for kind, when, *more in changes))
    extra_time = [ExtraTime(length, at(when)) for when, length in extra]
    return GameClock.of(Sitting(at(0), at(120), before), calling, seconds, extra_time)


def announced(game_clock):
    return [(each.type[5:], (each.at - START).total_seconds()) for each in game_clock.announcements]


def test_the_clock_starts_once_the_teams_have_had_time_to_sit_down():
    assert (clock().starts_at, clock().ends_at) == (at(120), at(720))
    assert announced(clock()) == [("warning", 600), ("expired", 720)]


def test_a_game_of_two_minutes_has_no_warning_and_an_untimed_one_no_buzzer():
    assert announced(clock(seconds=120)) == [("expired", 240)]
    assert clock(seconds=None) == GameClock(at(120))


def test_a_pause_while_the_teams_sit_down_puts_off_the_start():
    assert clock(("pause", 30)) == GameClock(None, None, timedelta(seconds=600))
    resumed = clock(("pause", 30), ("resume", 130))
    assert (resumed.starts_at, resumed.ends_at) == (at(220), at(820))


def test_a_game_called_by_hand_in_a_pause_waits_for_the_resume():
    assert clock(("pause", -50), ("resume", 40), before=1).ends_at == at(760)


def test_an_extension_is_not_for_a_game_called_after_it_even_at_the_same_instant():
    assert clock(("extend", 0, 300), before=1).ends_at == at(720)
    assert clock(("extend", 0, 300)).ends_at == at(1020)


def test_a_pause_does_not_undo_a_buzzer():
    paused = clock(("pause", 720), ("resume", 900))
    assert paused.ends_at == clock(("pause", 720)).ends_at == at(720)
    assert announced(paused) == [("warning", 600), ("expired", 720)]


def test_more_time_after_the_buzzer_counts_from_when_it_is_given_and_waits_out_a_pause():
    assert clock(("extend", 800, 60)).ends_at == clock(extra=[(800, 60)]).ends_at == at(860)
    assert clock(("pause", 750), extra=[(800, 60)]).left == timedelta(seconds=60)
    assert clock(("pause", 750), ("resume", 1000), extra=[(800, 60)]).ends_at == at(1060)


def test_shortening_never_moves_the_buzzer_into_the_past():
    assert clock(("extend", 500, -400)).ends_at == at(500)
    assert clock(("extend", 800, -400)).ends_at == at(720)


@pytest.mark.parametrize("seed", range(30))
def test_each_warning_and_buzzer_comes_once_as_on_a_stopwatch_however_late_the_timers(seed):
    random, match = Random(seed), Match(1, 1, 2)
    rules = preset("base").rules.model_copy(update={"seconds": 300})
    calling = Calling(60, 60)

    def as_it_stands(log):
        return Game.of(Round(1, 1, None, Pairing((match,)), rules, Clock(START), calling=calling), log)

    log = call(as_it_stands(GameLog(match)), 4, Stamp(Actor(Role.CLOCK), START)).log
    left, paused, expected = 360, False, []
    for second in range(1, 1500):
        if left and not paused:
            left -= 1
            expected += [
                (kind, at(second)) for kind, due in (("warning", 120), ("expired", 0)) if left == due
            ]
        if random.random() < 0.005:
            paused = not paused
            calling = calling.after(ClockChange("pause" if paused else "resume", at(second)))
        if random.random() < 0.004:
            left += (seconds := random.choice((30, 120, 200)))
            calling = calling.after(ClockChange("extend", at(second), seconds))
        if random.random() < 0.01 or second == 1499:
            log = buzzer.catch_up(as_it_stands(log), at(second)).log

    assert [(event.type[5:], event.at) for event in log.events[1:]] == expected
