"""A second tap, a lost answer or a game that changes meanwhile neither doubles nor loses anything."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.table.test_page import GAME, post_hand, run_out_the_clock, sit_down, tricks
from tests.pages.test_organizer import under_way
from tests.pages.test_print import drawn, opened


def test_a_double_tap_on_both_records_the_hand_once(stage):
    desk, tablet = sit_down(stage)
    tablet.bid(7, 5)
    tablet.take(8, 5)
    post_hand(desk, 1, taken=7)
    tablet.save()
    tablet.page.get_by_role("button", name="Both:").evaluate("(both) => { both.click(); both.click(); }")
    tablet.sees("Hand 3: bids")
    tablet.sees_unsent(0)
    assert tricks(desk) == [[7], [8]]


def test_a_hand_with_only_bids_outlives_its_game_and_is_asked_about_the_buzzer(stage):
    desk, tablet = sit_down(stage)
    post_hand(desk, 1, taken=7)
    tablet.sees("Hand 2: bids")
    tablet.bid(7, 5)
    tablet.sees("Hand 2: tricks")
    run_out_the_clock(desk)
    tablet.sees("Time is up", "#clock")
    desk.post(f"{GAME}/finish", {"reason": "Time"})
    tablet.sees("ended before this hand was saved")
    tablet.press("Enter it")
    tablet.take(8, 5)
    tablet.save(before_buzzer=True)
    tablet.sees("Hand 2 is with the organizer")
    assert tricks(desk, kind="held") == [[8]]
    expect(tablet.page.locator("#pad")).to_be_empty()


def test_a_penalty_counts_once_through_a_changed_game_and_lost_answers(stage):
    desk = under_way(stage)
    organizer = Organizer.at(stage, desk)
    page, dialog = organizer.page, organizer.dialog
    organizer.open_table(1)
    organizer.press("Penalty")
    dialog.get_by_label("Against").select_option(index=1)
    dialog.get_by_label("Reason").fill("Winked")
    post_hand(desk, 1, taken=7)
    organizer.press("Give the ruling")
    expect(dialog).to_contain_text("the game has just changed")
    page.route("**/rulings", lambda route: (pass_on(stage, route.request), route.abort()))
    organizer.press("Give the ruling")
    expect(dialog).to_contain_text("The server is back. Press again", timeout=20_000)
    page.unroute("**/rulings")
    organizer.answer("Give the ruling")
    assert [entry["action"] for entry in desk.get(f"{GAME}/log")["entries"]].count("ruled") == 1


def pass_on(stage, request):
    path = request.url.removeprefix(stage.url)
    stage.server.http.post(path, content=request.post_data, headers=request.headers)


def test_the_token_leaves_the_print_pages_address_and_survives_a_reload(stage):
    desk = drawn(stage)
    page = opened(stage, desk, "cards")
    assert desk.token not in page.url
    page.reload()
    expect(page.locator(".table-card")).to_have_count(3)
