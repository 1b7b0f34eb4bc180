"""Published draws stay checkable only while these hold. A change that breaks one changes every draw."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.draw.at_random import draw_at_random
from core.draw.field import Field
from core.pairing import Pairing
from tests.core.draw.fields import field_after, field_of, quick, seeds


def sheet(pairings):
    return [
        " ".join(
            [*(f"{match.ns}-{match.ew}" for match in pairing.matches), *(f"({bye})" for bye in pairing.byes)]
        )
        for pairing in pairings
    ]


def test_five_teams_are_drawn_as_the_docs_show():
    assert sheet(draw_at_random(field_of(5), 5, "spades")) == [
        "5-2 1-4 (3)",
        "3-5 4-2 (1)",
        "4-3 2-1 (5)",
        "5-4 3-1 (2)",
        "2-3 1-5 (4)",
    ]


@pytest.mark.parametrize(
    ("began", "played", "remain", "rounds", "allowed", "fingerprint"),
    [
        pytest.param(2048, 0, 2048, 5, False, "18d9259a3c1ca74d", id="first draw"),
        pytest.param(9, 0, 9, 5, True, "89a39eefaed5a772", id="rematches allowed"),
        pytest.param(7, 2, 6, 3, False, "d11c89cfb672d9af", id="small redraw"),
        pytest.param(22, 9, 21, 12, False, "62f3bf26b7545a39", id="tight redraw"),
        pytest.param(13, 12, 12, 6, False, "bbaaacf6a177fee7", id="redraw full of rematches"),
        pytest.param(2048, 2, 2047, 3, False, "508031c7bd4e25c2", id="large redraw"),
    ],
)
def test_a_draw_is_the_same_on_every_machine(began, played, remain, rounds, allowed, fingerprint):
    field = field_after(played, began=began, remain=remain)
    drawn = sheet(draw_at_random(field, rounds, "spädes", rematches=allowed))
    assert sha256("\n".join(drawn).encode()).hexdigest().startswith(fingerprint)


@quick
@given(st.integers(3, 14), st.integers(0, 6), seeds)
def test_the_order_in_which_teams_and_games_are_listed_changes_nothing(teams, played, seed):
    field = field_after(played, began=teams + 1, remain=teams)
    backwards = Field(
        field.entrants[::-1], tuple(Pairing(old.matches[::-1], old.byes) for old in field.played)
    )
    assert draw_at_random(backwards, 4, seed) == draw_at_random(field, 4, seed)


def test_any_text_is_a_seed_with_a_draw_of_its_own():
    texts = ["", " ", "1", "01", "♠", "\ud800"]
    assert len({draw_at_random(field_of(16), 5, seed) for seed in texts}) == len(texts)
