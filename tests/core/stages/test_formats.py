"""A kind of draw is one class and one row, and nothing else in the code knows it by name."""

import json
import re
import subprocess
import sys

import pytest

from core.stages.formats import FORMATS
from core.stages.stage_format import Reach
from tests.support.server import CHECKOUT


def test_a_new_class_and_its_row_make_a_draw_that_can_be_played():
    program = [sys.executable, "-m", "tests.core.stages.toy_format"]
    seen = json.loads(subprocess.check_output(program, cwd=CHECKOUT))
    assert seen["offered"] == [*FORMATS, "top_against_bottom"]
    assert "as many rounds as its teams need" in seen["refusal"]
    # Round 1 leaves the teams in the order 2, 4, 3, 1.
    assert seen["rounds"] == [[[1, 4], [2, 3]], [[2, 1], [4, 3]]]
    assert seen["status"] == "finished"
    assert "the first plays the last" in seen["rule_sheet"]


@pytest.mark.parametrize("draw", FORMATS)
def test_a_tournament_says_whether_it_has_a_bracket(hall, draw):
    needed = {"tables": 2, "seconds": 3600} if FORMATS[draw].is_open_ended else {}
    entry = max(FORMATS[draw].entries)
    organizer = hall.tournament(entry=entry, stages=[{"draw": "manual"}, {"draw": draw, **needed}])
    assert organizer.get()["has_bracket"] is (organizer.get("/bracket").status == 200)


def test_the_organizers_form_offers_every_draw_with_the_settings_that_it_takes():
    script = (CHECKOUT / "functions/pages/static/assets/organizer/draws.js").read_text()
    rows = re.findall(r"^  (\w+): {(.*)},$", script, re.MULTILINE)
    flags = ("takesRounds", "takesRematches", "takesPools", "isKnockout", "isByHand", "isForIndividuals")
    assert {name: [f"{flag}: true" in row for flag in flags] for name, row in rows} == {
        name: [
            format.takes_rounds,
            format.takes_rematches,
            format.takes_pools,
            format.is_knockout,
            format.reach is Reach.NOTHING,
            "team" not in format.entries,
        ]
        for name, format in FORMATS.items()
    }
