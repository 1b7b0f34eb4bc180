from core.pairing import Match
from tests.core.draw.fields import field_of, round_of


def test_meeting_a_past_opponent_is_a_rematch_on_either_side():
    field = field_of(4, [round_of((1, 2), (3, 9))])
    assert field.rematches_in([round_of((1, 3), (2, 4)), round_of((3, 4), (2, 1))]) == [(1, Match(2, 2, 1))]


def test_every_meeting_after_the_first_is_a_rematch():
    coming = [round_of((1, 2)), round_of((2, 1)), round_of((1, 2))]
    assert field_of(2).rematches_in(coming) == [(1, Match(1, 2, 1)), (2, Match(1, 1, 2))]
