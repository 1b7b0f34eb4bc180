import pytest

from core.actor import Actor, Role, Stamp
from core.clock import Clock
from core.game.game import Game
from core.game.log import Entry, GameLog, Ruled
from core.game.terms import Penalty
from core.pairing import Match, Pairing
from core.refusals import TooLarge
from core.round import Round
from core.seats import Side
from core.settings import PenaltyStep, Rules
from tests.support.hall import START


def test_a_games_log_has_500_entries():
    match, stamp = Match(1, 1, 2), Stamp(Actor(Role.ORGANIZER), START)
    penalty = Ruled(1, Penalty(Side.NS, 1, PenaltyStep(points=100)))
    round = Round(1, 1, None, Pairing((match,)), Rules(), Clock(START))
    full = Game(round, GameLog(match, 499, (Entry(stamp, penalty),) * 499)).after(penalty, stamp)
    assert full.result.ns.score == -50_000
    with pytest.raises(TooLarge, match="500 entries"):
        full.after(penalty, stamp)
