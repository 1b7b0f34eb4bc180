"""`make sweep` tries every size with every number of rounds. These are the corners."""

from itertools import combinations, islice
from random import Random

import pytest

from core.draw.field import Entrant, Field
from core.draw.individual.rotating import draw_rotating, mend_rotating
from core.draw.individual.rotation import rotation
from core.draw.individual.seats import as_pairing, tables_of
from core.draw.individual.whist import whist_schedule
from core.draw.individual.whist_search import find_first_round
from core.pairing import Match, Pairing
from tests.core.draw.individual.counting import (
    check_first_draw,
    check_seats,
    opponents_in,
    partners_in,
    people,
    repeats,
)


def drawn(size, rounds, seed="spades"):
    return draw_rotating(people(range(1, size + 1)), rounds, seed)


def games_changed(before, after):
    return [len(set(new.matches) - set(old.matches)) for old, new in zip(before, after, strict=True)]


@pytest.mark.parametrize("size", [size for size in range(4, 34) if size % 4 < 2])
def test_in_a_whist_schedule_everyone_partners_everyone_once_and_opposes_them_twice(size):
    rounds = drawn(size, size - 1 + size % 4)
    everyone = list(map(frozenset, combinations(range(1, size + 1), 2)))
    assert partners_in(rounds) == dict.fromkeys(everyone, 1)
    assert opponents_in(rounds) == dict.fromkeys(everyone, 2)
    check_seats(people(range(1, size + 1)), rounds)


@pytest.mark.parametrize("size", [8, 9, 13])
def test_the_search_finds_the_whist_schedule_that_is_used(size):
    assert find_first_round(size) == whist_schedule(size)[0]


@pytest.mark.parametrize("size", range(4, 20))
def test_the_rotation_is_fair_however_long_it_goes_on(size):
    field = people(range(size))
    rounds = islice(rotation(size), 3 * size + 10)
    check_first_draw(field, [as_pairing(field, enumerate(tables_of(seats), 1)) for seats in rounds])


@pytest.mark.parametrize(
    ("size", "rounds"), [(4, 5), (5, 12), (6, 7), (6, 64), (7, 10), (8, 9), (10, 11), (11, 13), (14, 16)]
)
def test_nobody_has_a_partner_twice_until_they_have_had_everyone(size, rounds):
    check_first_draw(people(range(1, size + 1)), drawn(size, rounds))


@pytest.mark.parametrize(("size", "rounds"), [(16, 5), (22, 6), (30, 8), (2_048, 2)])
def test_with_room_to_spare_nobody_has_an_opponent_twice(size, rounds):
    pairings = drawn(size, rounds)
    assert (repeats(partners_in(pairings)), repeats(opponents_in(pairings))) == (0, 0)


def test_a_draw_depends_on_its_seed_and_not_on_the_order_of_the_roster():
    assert draw_rotating(people(range(22, 0, -1)), 6, "spades") == drawn(22, 6) != drawn(22, 6, "hearts")


def test_with_fewer_than_four_left_everyone_sits_out():
    rounds = drawn(4, 3)
    assert mend_rotating(people([1, 2, 4], rounds[:1]), rounds[1:], "s") == (Pairing((), (1, 2, 4)),) * 2


def couples(size):
    return Field(tuple(Entrant(id, group=f"couple {(id + 1) // 2}") for id in range(1, size + 1)))


def together(counts):
    return sum(times for two, times in counts.items() if len({(id + 1) // 2 for id in two}) == 1)


@pytest.mark.parametrize(("size", "rounds"), [(12, 4), (18, 6), (22, 8)])
def test_couples_never_share_a_table_while_there_is_room(size, rounds):
    pairings = draw_rotating(couples(size), rounds, "spades")
    check_first_draw(couples(size), pairings)
    assert together(partners_in(pairings) + opponents_in(pairings)) == 0


@pytest.mark.parametrize(("size", "rounds"), [(8, 6), (10, 10), (20, 18)])
def test_couples_are_not_partners_while_anyone_else_is_left(size, rounds):
    partners = partners_in(draw_rotating(couples(size), rounds, "spades"))
    assert (together(partners), repeats(partners)) == (0, 0)


def test_people_who_cannot_move_stay_at_their_tables():
    fixed = {3: 1, 8: 4, 9: 12}
    field = Field(tuple(Entrant(id, fixed_table=fixed.get(id)) for id in range(1, 21)))
    for pairing in draw_rotating(field, 6, "spades"):
        assert {id: pairing.by_team[id].table for id in fixed} == fixed


def test_a_table_fixed_in_mid_play_changes_no_game():
    rounds = drawn(8, 7)
    field = Field(tuple(Entrant(id, fixed_table=2 if id == 1 else None) for id in range(1, 9)), rounds[:2])
    for old, new in zip(rounds[2:], mend_rotating(field, rounds[2:], "s"), strict=True):
        assert new.has_games_of(old)
        assert new.by_team[1].table == 2


@pytest.mark.parametrize(("size", "rounds"), [(6, 16), (8, 14), (11, 15), (22, 6)])
def test_mending_for_the_same_people_changes_nothing(size, rounds):
    planned = drawn(size, rounds)
    assert mend_rotating(people(range(1, size + 1), planned[:2]), planned[2:], "s") == planned[2:]


@pytest.mark.parametrize("now", [39, 40, 42])
def test_when_one_comes_or_goes_most_games_stay(now):
    planned = drawn(41, 6)
    field = people(range(1, now + 1), planned[:2], late=[42])
    mended = mend_rotating(field, planned[2:], "s")
    check_seats(field, mended)
    assert repeats(partners_in(planned[:2] + mended)) == 0
    assert sum(games_changed(planned[2:], mended)) <= 12


def test_a_late_arrival_is_the_last_to_sit_out():
    planned = drawn(8, 7)
    mended = mend_rotating(people(range(1, 10), planned[:1], late=[9]), planned[1:], "s")
    assert [9 in pairing.byes for pairing in mended] == [False] * 6


@pytest.mark.parametrize("size", [8, 12, 13, 16])
def test_after_a_round_paired_by_hand_everyone_still_partners_everyone_once(size):
    """Here, pairing one round at a time often reaches a dead end."""
    games = (Match(1 + n // 4, n, n + 1, n + 2, n + 3) for n in range(1, size - 2, 4))
    by_hand = Pairing(tuple(games), (size,) * (size % 4))
    field = people(range(1, size + 1), [by_hand])
    rest = mend_rotating(field, drawn(size, size - 1 + size % 4)[1:], "s")
    check_seats(field, rest)
    assert repeats(partners_in([by_hand, *rest])) == 0


def test_when_too_few_partners_are_left_the_repeats_are_fewest_and_come_last():
    planned = drawn(13, 13)
    played, field = planned[:3], people(range(1, 13), planned[:3])
    mended = mend_rotating(field, planned[3:], "s")
    unused = 66 - sum(13 not in two for two in partners_in(played))
    assert repeats(partners_in(played + mended)) == 60 - unused
    assert repeats(partners_in(played + mended[:7])) == 0


def test_a_new_draw_in_mid_play_keeps_a_whist_schedule_perfect():
    planned = drawn(12, 11)
    rest = draw_rotating(people(range(1, 13), planned[:4]), 7, "again", instead_of=planned[4:])
    assert set(opponents_in(planned[:4] + rest).values()) == {2}


@pytest.mark.parametrize("seed", range(6))
def test_people_may_come_and_go_before_every_round(seed):
    luck = Random(seed)
    here, played, planned = set(range(1, 19)), (), drawn(18, 6)
    while len(planned) > 1:
        played, here = (*played, planned[0]), here ^ set(luck.sample(range(1, 25), 3))
        planned = mend_rotating(people(here, played), planned[1:], "s")
        check_seats(people(here, played), planned)
    assert repeats(partners_in(played + planned)) == 0
