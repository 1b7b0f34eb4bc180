"""A final score from paper is as safe on its way to the server as a hand is."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, assert_sound
from tests.pages.table.test_page import GAME, seat, sit_down
from tests.pages.tablet import Tablet

RULINGS = "**/games/*/rulings"


def scores(desk):
    game = desk.get(GAME)
    return game["ns"]["score"], game["ew"]["score"]


def results_sent(desk):
    return sum(entry["action"] == "ruled" for entry in desk.get(f"{GAME}/log")["entries"])


def test_the_organizer_turns_it_on_and_sees_a_score_until_both_sides_confirm(stage, desk):
    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    tablet.sees("Hand 1")
    expect(tablet.page.locator("#final-score")).to_have_count(0)
    organizer = Organizer.at(stage, desk)
    organizer.go("Settings")
    organizer.page.get_by_text("Results", exact=True).click()
    organizer.page.get_by_label("Tables may send a final score from paper").check()
    organizer.press("Save settings")
    organizer.page.get_by_text("Saved.").wait_for()
    organizer.go("Tables")

    tablet.send_score(310, -40)
    tablet.sees_scores(310, -40)
    tablet.confirm("ns")
    tile = organizer.page.locator("#table-1-1")
    expect(tile).to_contain_text("Table\N{RIGHT SINGLE QUOTATION MARK}s score, one side confirmed")
    expect(tile).to_contain_text("Unconfirmed")
    tablet.send_score(310, 40, "Change the score")
    tablet.sees_scores(310, 40)
    tablet.confirm()
    expect(tile).not_to_contain_text("Unconfirmed")


def test_the_form_names_the_winner_after_penalties_before_anything_is_sent(stage):
    desk, tablet = sit_down(stage, table_results=True)
    desk.post(f"{GAME}/rulings", {"kind": "penalty", "side": "ns", "reason": "Signalling"})
    tablet.sees_scores(-100, 0)
    tablet.press("Enter the final score")
    tablet.page.fill("#paper-ns", "300")
    tablet.page.fill("#paper-ew", "25o")
    expect(tablet.page.locator("#send-score")).to_be_disabled()
    tablet.page.fill("#paper-ew", "250")
    tablet.sees(f"Won by {desk.get(GAME)['ew']['team']['name']}, 250 to 200.", "dialog")
    assert_sound(tablet.page)
    tablet.press("Send the score")
    tablet.sees_scores(200, 250)


def test_a_score_outlasts_a_reload_and_a_lost_answer_and_is_taken_once(stage):
    desk, tablet = sit_down(stage, table_results=True)
    tablet.page.route(RULINGS, lambda route: route.abort())
    tablet.send_score(130, 240)
    tablet.page.reload()
    tablet.sees("The final score is not sent yet")
    tablet.send_score(310, 240, "Change the score")

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(stage.url, stage.server.url))
        route.abort()

    tablet.page.route(RULINGS, lose_the_answer)
    tablet.sees_scores(310, 240)
    tablet.confirm()
    assert (scores(desk), results_sent(desk)) == ((310, 240), 1)


def test_two_phones_that_disagree_are_asked_which_is_right(stage):
    desk, tablet = sit_down(stage, table_results=True)
    tablet.go_offline()
    tablet.send_score(310, 240)
    other = Tablet(stage.open(desk.table_link(1), PHONE))
    other.send_score(240, 310)
    other.sees_scores(240, 310)
    tablet.go_online()
    tablet.sees("This game has another final score")
    assert scores(desk) == (240, 310)
    assert_sound(tablet.page)
    tablet.press("Use the one entered here")
    other.sees_scores(310, 240)


def test_a_score_that_misses_the_close_is_kept_until_the_organizer_enters_it(stage):
    desk, tablet = sit_down(stage, table_results=True)
    tablet.go_offline()
    tablet.send_score(310, 240)
    desk.post("/rounds/1/close", {"force": True})
    desk.post("/rounds/2/start")
    tablet.go_online()
    tablet.sees("The final score came too late")
    tablet.sees_round(2)
    assert desk.get("/rounds/2/games/1")["status"] == "playing"
    desk.post(f"{GAME}/rulings", {"kind": "result", "ns": 310, "ew": 240, "reason": "From the phone"})
    expect(tablet.page.locator("#troubles")).to_be_empty(timeout=20_000)


def test_a_score_never_goes_to_other_teams(stage):
    desk, tablet = sit_down(stage, table_results=True)
    tablet.go_offline()
    tablet.send_score(310, 240)
    seat(desk, 1, 2)
    tablet.go_online()
    tablet.sees("The organizer has changed who plays here")
    assert results_sent(desk) == 0


def test_a_stand_in_is_named_wherever_the_one_who_left_was(stage):
    desk = stage.tournament(
        ["Ann", "Bob", "Cy", "Dee"], entry="individual", rules={"nil": None, "max_hands": 1}
    )
    desk.post("/rounds/1/start")
    leaver, partner = desk.get(GAME)["ns"]["members"]
    desk.post(f"/teams/{leaver['id']}/rulings", {"kind": "withdraw", "substitute": "Zed", "reason": "Unwell"})
    tablet, pair = Tablet(stage.open(desk.table_link(1), PHONE)), f"Zed & {partner['name']}"
    tablet.sees(f"{pair} bid", "#pad")
    tablet.play((7, 7), (6, 6))
    tablet.sees(f"Won by {pair}")
    tablet.sees(f"Confirm for {pair}")
    expect(tablet.page.locator("#advice, #sheet").filter(has_text=leaver["name"])).to_have_count(0)
