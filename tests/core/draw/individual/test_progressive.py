from dataclasses import replace
from random import Random

import pytest

from core.draw.field import Entrant, Field
from core.draw.individual.progressive import draw_progressive
from core.draw.individual.rotating import draw_rotating
from core.pairing import Match, Pairing
from core.result import EndedBy, Outcome, Result, Results
from core.seats import Side
from tests.core.draw.individual.counting import check_seats, partners_in, people

NS, EW = Side.NS, Side.EW
# 1 and 2 play 3 and 4 at table 1, and so on.
FIRST = Pairing(tuple(Match.between(1 + n // 4, (n, n + 1), (n + 2, n + 3)) for n in (1, 5, 9)))


def after(before, winners, field=None, seed="spades"):
    games = (
        replace(Result.unplayed(match), outcome=Outcome(EndedBy.TIME, winner))
        for match, winner in zip(before.matches, winners, strict=True)
    )
    return draw_progressive(field or people(before.teams, [before]), before, Results(tuple(games)), seed)


def tables(pairing):
    return {match.table: set(match.entrants) for match in pairing.matches}


def test_winners_move_up_and_the_top_tables_losers_go_to_the_last():
    assert tables(after(FIRST, [NS, EW, NS])) == {1: {1, 2, 7, 8}, 2: {5, 6, 9, 10}, 3: {11, 12, 3, 4}}


def test_a_level_game_is_moved_by_lot():
    tops = {frozenset(tables(after(FIRST, [NS, None, NS], seed=str(seed)))[1]) for seed in range(12)}
    assert tops == {frozenset({1, 2, 5, 6}), frozenset({1, 2, 7, 8})}


def test_another_winner_changes_only_the_two_tables_that_the_game_feeds():
    assert after(FIRST, [None, NS, NS]).matches[0] == after(FIRST, [None, NS, EW]).matches[0]


def test_those_who_sat_out_take_the_seats_of_the_lowest_who_are_due_to():
    following = after(replace(FIRST, byes=(13, 14)), [NS, NS, NS])
    assert (tables(following)[3], following.byes) == ({11, 12, 13, 14}, (3, 4))


def test_a_late_arrival_takes_a_leavers_place():
    field = people([*range(2, 14)], [FIRST], late=[13])
    assert tables(after(FIRST, [NS, NS, NS], field))[1] == {13, 2, 5, 6}


def test_when_a_table_is_lost_the_others_close_up_in_order():
    following = after(FIRST, [NS, NS, NS], people(range(2, 13), [FIRST]))
    assert (tables(following), following.byes) == ({1: {2, 5, 6, 7}, 2: {8, 9, 10, 11}}, (3, 4, 12))


def test_enough_late_arrivals_make_a_new_last_table():
    assert tables(after(FIRST, [NS, NS, NS], people(range(1, 17), [FIRST])))[4] == {13, 14, 15, 16}


def test_a_winner_who_cannot_move_stays_and_the_next_in_line_goes_up():
    field = Field(tuple(Entrant(id, fixed_table=2 if id == 5 else None) for id in range(1, 13)), (FIRST,))
    assert tables(after(FIRST, [NS, NS, NS], field)) == {1: {1, 2, 6, 7}, 2: {5, 8, 9, 10}, 3: {11, 12, 3, 4}}


@pytest.mark.parametrize("seed", "abcdef")
def test_a_couple_who_reach_one_table_are_not_partners(seed):
    field = Field(tuple(Entrant(id, group="ng" if id in (1, 5) else None) for id in range(1, 13)), (FIRST,))
    assert after(FIRST, [NS, NS, NS], field, seed).by_team[1].partner_of(1) == 6


def test_four_people_have_each_partner_in_turn():
    rounds = list(draw_rotating(people(range(1, 5)), 1, "spades"))
    for _ in range(5):
        rounds.append(after(rounds[-1], [NS], people(range(1, 5), rounds)))
    assert [list(partners_in(rounds[:played]).values()) for played in (3, 6)] == [[1] * 6, [2] * 6]


@pytest.mark.parametrize("size", range(4, 20))
def test_partners_always_split_and_people_sit_out_in_turn_as_they_come_and_go(size):
    luck, here = Random(size), set(range(1, size + 1))
    rounds = list(draw_rotating(people(here), 1, "spades"))
    for number in range(14):
        here ^= {luck.randint(1, size + 4)} if number > 6 else set()
        field, before = people(here, rounds), rounds[-1]
        rounds.append(after(before, [luck.choice([NS, EW, None]) for _ in before.matches], field))
        check_seats(field, rounds[-1:])
        assert not partners_in([before]) & partners_in(rounds[-1:])
