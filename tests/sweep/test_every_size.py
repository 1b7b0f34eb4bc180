"""The rotating draw, for every size from 4 to 64 and every number of rounds. `make sweep` runs it."""

import pytest

from core.draw.individual.rotating import draw_rotating, mend_rotating
from core.draw.individual.whist import FIRST_ROUNDS, whist_schedule
from core.draw.individual.whist_search import find_first_round
from core.limits import MAX_ROUNDS
from tests.core.draw.individual.counting import check_first_draw, check_seats, partners_in, people, repeats


@pytest.mark.parametrize("size", range(4, 65))
def test_partners_and_sit_outs_are_fair_over_any_number_of_rounds(size):
    field = people(range(1, size + 1))
    for rounds in range(1, MAX_ROUNDS + 1):
        drawn = draw_rotating(field, rounds, f"{size} over {rounds}")
        assert len(drawn) == rounds
        check_first_draw(field, drawn)


@pytest.mark.parametrize("size", range(8, 65))
def test_no_partner_repeats_when_someone_comes_or_goes_and_partners_are_left_for_all(size):
    planned = draw_rotating(people(range(1, size + 1)), min(size - 3, 20), "spades")
    for now in (size - 1, size + 1):
        field = people(range(1, now + 1), planned[:2], late=[size + 1])
        mended = mend_rotating(field, planned[2:], "spades")
        check_seats(field, mended)
        assert repeats(partners_in(planned[:2] + mended)) == 0


@pytest.mark.parametrize("size", FIRST_ROUNDS)
def test_the_search_finds_every_whist_schedule_that_is_used(size):
    assert find_first_round(size) == whist_schedule(size)[0]
