from core.pairing import Match, Pairing
from core.result import Result, Results
from functions.storage.sections import joined, split

GAMES = tuple(Match(table, 2 * table, 2 * table + 1) for table in range(1, 200))


def test_sections_join_into_what_was_split_in_whatever_order_it_was():
    results = Results(tuple(map(Result.unplayed, GAMES)))
    for value in (Pairing(GAMES, (1,)), Pairing(GAMES[::-1]), Pairing((), (1,)), results, Results()):
        assert joined(split(value)) == value


def test_a_game_that_joins_its_round_changes_one_section():
    before, after = split(Pairing(GAMES[:100] + GAMES[101:])), split(Pairing(GAMES))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True, True]
