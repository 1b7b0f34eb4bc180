"""Results typed from paper, the log of the day, and the organizer's standings."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import assert_sound

NAMES = [
    f"Mount Zion Baptist Church {name}"
    for name in ("Men", "Women", "Choir", "Ushers", "Youth", "Elders", "Cooks", "Band")
]


def scores(desk):
    return [(game["ns"]["score"], game["ew"]["score"]) for game in desk.get("/rounds/1")["games"]]


def test_a_round_is_typed_by_keyboard_and_what_is_doubtful_is_asked_about(stage):
    desk = stage.tournament(NAMES)
    desk.post("/rounds/1/start")
    desk.post("/rounds/1/games/4/rulings", {"kind": "penalty", "side": "ns", "reason": "Signals"})
    organizer = Organizer.at(stage, desk)
    organizer.go("Paper")
    page, rows = organizer.page, organizer.page.locator(".paper > div")
    page.click("#paper-1-ns")
    for typed, key in (("360\n-40\n120", "Tab"), ("355", "Tab"), ("3500\n10", "Enter")):
        page.keyboard.type(typed)
        page.keyboard.press(key)
    expect(rows.nth(2)).to_contain_text("3500 is unlikely in a game to 350")
    expect(rows.nth(1)).to_contain_text("Saved: 120 to 355")
    expect(rows.nth(0)).to_contain_text("Saved")
    assert scores(desk) == [(360, -40), (120, 355), (0, 0), (-100, 0)]
    assert_sound(page)

    organizer.go("Tables")
    organizer.go("Paper")
    expect(page.locator("#paper-3-ns")).to_have_value("3500")
    page.fill("#paper-3-ns", "350")
    page.keyboard.type("\n\n360\n300\n")
    organizer.press("Save, and keep the penalties")
    expect(rows.nth(3)).to_contain_text("Saved: 260 to 300")
    assert scores(desk)[2] == (350, 10)


def test_a_withdrawal_in_mid_round_is_taken_back_from_the_log_and_the_bracket_fits_a_phone(stage):
    desk = stage.tournament(NAMES, stages=[{"draw": "single_elimination"}])
    leaver = desk.post("/rounds/1/start")["games"][0]["ns"]["team"]
    desk.post(f"/teams/{leaver['id']}/rulings", {"kind": "withdraw", "reason": "Went home"})
    organizer = Organizer.at(stage, desk, size=(375, 667))
    organizer.go("Log")
    expect(organizer.page.locator("main")).to_contain_text(f"{leaver['name']} withdraws.")
    assert_sound(organizer.page)
    organizer.press("Take back")
    organizer.answer("Take back the ruling", {"Reason": "Came back"})
    assert desk.get("/rounds/1/games/1")["status"] == "playing"

    organizer.go("Standings")
    expect(organizer.page.locator("#bracket .match")).to_have_count(7)
    assert_sound(organizer.page)
    name = organizer.page.locator("#Standings td bdi").first.bounding_box()
    assert (name["width"] > 110, name["height"] < 70) == (True, True)
