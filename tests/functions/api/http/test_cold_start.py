"""What a new process loads to answer its first hand. benchmarks/cold_start.py times the same thing."""

import gc
import sys
from importlib.util import find_spec

import pytest

from benchmarks.cold.first_hand import first_hand
from functions.api import routes
from functions.gc_tuning import starting_up
from tests.support.server import CHECKOUT

HEAVY = (
    "aws_lambda_powertools.event_handler",
    "boto3",
    "core.export",
    "core.day_log",
    "core.draw",
    "core.rule_sheet",
    "core.roster_import",
    "core.standings",
    "functions.api.openapi",
    "functions.api.routes.standings",
    "functions.workers.relay",
    "infra.spreadsheets",
    "infra.webhooks.sender",
    "numpy",
    "openpyxl",
    "rustworkx",
    "segno",
    "standardwebhooks",
)


def test_a_first_hand_imports_nothing_heavy():
    with first_hand() as hand:
        start = hand.answered_by([sys.executable], CHECKOUT, "functions.api.handler")
    assert "core.scoring" in start.modules
    assert [module for module in HEAVY if module in start.modules] == []


@pytest.mark.parametrize("module", HEAVY)
def test_each_heavy_module_is_still_so_named(module):
    assert find_spec(module)


def test_every_module_of_routes_is_listed_to_be_mounted():
    files = (CHECKOUT / "functions/api/routes").glob("[!_]*.py")
    assert sorted(routes.MODULES) == sorted(file.stem for file in files)


def test_garbage_is_collected_again_even_after_a_start_that_failed():
    paused = []

    def start():
        with starting_up():
            paused.append(not gc.isenabled())
            raise ImportError

    with pytest.raises(ImportError):
        start()
    assert paused == [True]
    assert gc.isenabled()
