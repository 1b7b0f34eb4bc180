"""Who plays next in open play. Teams are letters, listed with the longest wait first."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from core.draw.open_play import FreeTeam, pairs

NOW = datetime(2027, 3, 6, 18, tzinfo=UTC)


def paired(teams, met="", winners="", waited=60, in_play=True):
    def opponents(team):
        return Counter(game.replace(team, "") for game in met.split() if team in game)

    free = [FreeTeam(NOW - timedelta(seconds=waited), 1, team, team in winners) for team in teams]
    return " ".join(map("".join, pairs(free, opponents, NOW, is_any_in_play=in_play)))


def test_the_longest_waits_play_first_and_an_odd_team_waits_on():
    assert paired("ABCDE") == "AB CD"


def test_the_same_last_result_comes_before_a_longer_wait():
    assert paired("ABCD", winners="AD") == "AD BC"


def test_a_new_opponent_comes_before_the_same_last_result():
    assert paired("ABC", met="AB", winners="AB", waited=900) == "AC"


def test_a_team_that_has_met_all_who_are_free_does_not_hold_the_others_up():
    assert paired("ABC", met="AB AC") == "BC"


def test_a_rematch_waits_five_minutes_unless_no_game_is_in_play():
    assert paired("AB", met="AB", waited=299) == ""
    assert paired("AB", met="AB", waited=300) == "AB"
    assert paired("AB", met="AB", waited=0, in_play=False) == "AB"


def test_a_rematch_is_against_the_team_met_least():
    assert paired("ABC", met="AB AB AC", waited=300) == "AC"
