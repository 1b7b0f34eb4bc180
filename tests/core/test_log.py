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
