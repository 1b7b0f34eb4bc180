"""The overlay for a video stream."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import AWKWARD_NAMES, PROJECTOR, assert_sound
from tests.pages.tablet import PATIENCE, Tablet
from tests.pages.test_calls import end_game_at, names_in, on_tables
from tests.pages.test_scoreboard import from_paper, started
from tests.support.hall import hand

BACKGROUNDS = (
    """["html", "body", "main"].map((tag) => getComputedStyle(document.querySelector(tag)).backgroundColor)"""
)
CLEAR = "rgba(0, 0, 0, 0)"


def overlay(stage, desk, options=""):
    return stage.open(f"/overlay#tournament={desk.id}{options}", PROJECTOR)


def shows(page, selector, words):
    expect(page.locator(selector)).to_have_text(words, timeout=PATIENCE)


def test_the_links_tab_gives_an_overlay_that_follows_a_tables_bids_and_score(stage):
    desk = started(stage, rules={"nil": {}})
    organizer = Organizer.at(stage, desk)
    organizer.go("Links")
    organizer.press("Overlay for a table")
    organizer.answer("Show its link", {"Table": 2})
    link = organizer.dialog.get_by_label("Link").input_value()
    assert link.endswith(f"/overlay#tournament={desk.id}&table=2")
    page = overlay(stage, desk, "&table=2")
    shows(page, "h1", "Table 2 · Round 1")
    shows(page, "bdi", names_in(desk.get("/rounds/1/games/2")))
    shows(page, "#aside", re.compile(r"(20:00|19:\d\d)"))
    tablet = Tablet(stage.open(desk.table_link(2)))
    tablet.bid((7, 0), (3, 3))
    shows(page, ".detail", ["Bid 7 + nil", "", "Bid 3 + 3", ""])
    tablet.take((8, 0), 5)
    tablet.save()
    shows(page, ".figure", ["171", "\N{MINUS SIGN}60"])
    shows(page, ".detail", ["", "1 bag", "", ""])
    assert page.evaluate(BACKGROUNDS) == [CLEAR, CLEAR, "rgb(8, 37, 28)"]
    assert_sound(page)


def test_it_follows_the_games_that_are_called_to_its_table(stage):
    desk = on_tables(stage, 2, AWKWARD_NAMES)
    waiting = desk.get("/queue")["waiting"][0]
    page = overlay(stage, desk, "&table=1")
    shows(page, "bdi", names_in(desk.get("/tables/1")["game"]))
    end_game_at(desk, 1)
    shows(page, "bdi", names_in(waiting))
    shows(overlay(stage, desk, "&table=9"), "#note", "Waiting for a game")


def test_the_leaders_are_the_top_of_the_standings_and_a_tie_for_the_last_place_is_told(stage):
    desk = started(stage)
    page = overlay(stage, desk, "&leaders=2")
    shows(page, "#note", "No results yet")
    for table, score in ((1, 400), (2, 300), (3, 300)):
        from_paper(desk, 1, table, score, 100)
    desk.post("/rounds/1/close")
    shows(page, "#note", "1 more tied for place 2.")
    leaders = desk.get("/standings")["standings"][:2]
    shows(page, "bdi", [place["team"]["name"] for place in leaders])
    shows(page, ".figure", ["450", "350"])
    assert_sound(page)


def test_hidden_results_stay_hidden_until_the_countdown_ends_even_with_a_token_in_the_link(stage):
    desk = started(stage, hide_from_round=1)
    desk.post("/rounds/1/games/1/hands", hand(1, (7, 8), (6, 5)))
    desk.post("/rounds/1/games/1/finish")
    table, leaders = (overlay(stage, desk, f"{options}&token={desk.token}") for options in ("&table=1", ""))
    shows(table, "#note", "The score is hidden until the results are revealed.")
    shows(leaders, "#note", "Results from round 1 on are hidden.")
    assert [page.locator("td, .won").count() for page in (table, leaders)] == [0, 0]
    desk.post("/reveal")
    for page in (table, leaders):
        shows(page, "main", "The results are being revealed")
        page.clock.set_system_time(time.time() + 120)
    shows(table, ".won .figure", "71")
    shows(leaders, "tr:first-child .figure", "121")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("&table=two", "table= needs"),
        ("&table=99999", "table"),
        ("&leaders=13", "from 1 to 12"),
        ("x", "tournament"),
    ],
)
def test_a_bad_link_says_what_is_wrong(stage, desk, options, words):
    expect(overlay(stage, desk, options).get_by_role("alert")).to_contain_text(words)
