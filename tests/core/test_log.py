from random import Random

import pytest

from core.actor import Actor, Role, Stamp
from core.clock import Clock
from core.game.game import Game
from core.game.log import Confirmed, Entry, Finished, GameLog, HandRecorded, HandRemoved, Reseated, Ruled
from core.game.terms import Penalty
from core.hand import Figures, Hand
from core.pairing import Match, Pairing
from core.refusals import TooLarge
from core.result import EndedBy
from core.round import Round
from core.seats import Side
from core.settings import PenaltyStep, Rules
from tests.support.hall import START


def test_a_games_log_has_500_entries():
    match, stamp = Match(1, 1, 2), Stamp(Actor(Role.ORGANIZER), START)
    penalty = Ruled(1, Penalty(Side.NS, 1, PenaltyStep(points=100)))
    round = Round(1, 1, None, Pairing((match,)), Rules(), Clock(START))
    full = Game.of(round, GameLog(match, 499, (Entry(stamp, penalty),) * 499)).after(penalty, stamp)
    assert full.result.ns.score == -50_000
    with pytest.raises(TooLarge, match="500 entries"):
        full.after(penalty, stamp)


def test_a_game_just_played_adds_up_as_it_does_when_read_from_its_log():
    match, stamp = Match(1, 1, 2), Stamp(Actor(Role.ORGANIZER), START)
    game = Game.of(Round(1, 1, None, Pairing((match,)), Rules(), Clock(START)), GameLog(match))
    hand = HandRecorded(Hand(1, Figures((6,), (7,)), Figures((6,), (6,))))
    for action, score in [
        (hand, 61),
        (Ruled(1, Penalty(Side.NS, 1, PenaltyStep(points=100))), -39),
        (Finished(EndedBy.ORGANIZER), -39),
        (Confirmed(Side.NS), -39),
        (HandRemoved(1), -100),
        (Reseated(Match(1, 3, 4)), 0),
    ]:
        game = game.after(action, stamp)
        read = Game.of(game.round, game.log)
        assert (game.record, game.sheet, game.result) == (read.record, read.sheet, read.result)
        assert game.result.ns.score == score


@pytest.mark.parametrize("seed", range(40))
def test_a_sheet_carried_on_from_its_last_line_is_the_sheet_added_up_from_the_top(seed):
    luck, match, stamp = Random(seed), Match(1, 1, 2), Stamp(Actor(Role.ORGANIZER), START)
    rules = Rules(
        tie="extra_hand", buzzer=luck.choice(["stop", "finish_hand"]), max_hands=luck.choice([2, 4, None])
    )
    game = Game.of(Round(1, 1, None, Pairing((match,)), rules, Clock(START)), GameLog(match))
    for number in range(1, 9):
        if luck.random() < 0.2:
            game = game.after(Ruled(number, Penalty(Side.NS, number, PenaltyStep(points=1))), stamp)
        tricks = luck.choice([6, 7])
        hand = Hand(number, Figures((6,), (tricks,)), Figures((6,), (13 - tricks,)))
        game = game.after(HandRecorded(hand, luck.random() < 0.3, luck.random() < 0.3), stamp)
        assert game.sheet == Game.of(game.round, game.log).sheet
