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
    organizer.press("Close round 1")
    expect(organizer.dialog).to_contain_text("Round 1 has typed scores that are not saved: table 3.")
    organizer.press("Back to table 3")
    expect(page.locator("#paper-3-ns")).to_be_focused()
    expect(page.locator("#paper-3-ns")).to_have_value("3500")
    page.fill("#paper-3-ns", "350")
    page.keyboard.type("\n\n360\n300\n")
    organizer.press("Save, and keep the penalties")
    expect(rows.nth(3)).to_contain_text("Saved: 260 to 300 after a penalty")
    assert scores(desk)[2] == (350, 10)
    winner = desk.get("/rounds/1/games/4")["ew"]["team"]["name"]
    expect(rows.nth(3)).to_contain_text(f"{winner} won")
    desk.post("/rounds/1/games/4/rulings", {"kind": "forfeit", "side": "ns", "reason": "Left"})
    expect(rows.nth(3)).to_contain_text(f"{winner} won by forfeit")

    page.fill("#paper-1-ns", "9999")
    desk.post("/rounds/1/close")
    for step in ("Start round 2", "Finish early"):
        organizer.press(step)
        expect(organizer.dialog).to_contain_text("not saved: table 1.")
        organizer.press("Cancel")


def test_a_withdrawal_in_mid_round_is_taken_back_from_the_log_and_the_bracket_fits_a_phone(stage):
    desk = stage.tournament(NAMES, stages=[{"draw": "single_elimination"}])
    leaver = desk.post("/rounds/1/start")["games"][0]["ns"]["team"]
    desk.post(f"/teams/{leaver['id']}/rulings", {"kind": "withdraw", "reason": "Went home"})
    organizer = Organizer.at(stage, desk, size=(375, 667))
    organizer.go("Log")
    expect(organizer.page.locator("main")).to_contain_text(f"{leaver['name']} withdraws.")
    assert_sound(organizer.page)
    organizer.press("Take back")
    expect(organizer.dialog).to_contain_text(f"{leaver['name']} withdraws.")
    organizer.answer("Take back the ruling", {"Reason": "Came back"})
    assert desk.get("/rounds/1/games/1")["status"] == "playing"

    organizer.go("Standings")
    expect(organizer.page.locator("#bracket .match")).to_have_count(7)
    assert_sound(organizer.page)
    name = organizer.page.locator("#Standings td bdi").first.bounding_box()
    assert (name["width"] > 110, name["height"] < 70) == (True, True)

    for table in range(1, 5):
        desk.post(
            f"/rounds/1/games/{table}/rulings", {"kind": "result", "ns": 360, "ew": 9, "reason": "Paper"}
        )
    desk.post("/rounds/1/close")
    desk.post("/finish")
    expect(organizer.page.locator("#bracket .match")).to_have_count(4)


def test_a_knockout_takes_no_level_score_and_a_disqualified_winner_is_marked(stage):
    desk = stage.tournament(NAMES[:2], stages=[{"draw": "single_elimination"}])
    (final,) = desk.post("/rounds/1/start")["games"]
    winner, loser = final["ns"]["team"], final["ew"]["team"]
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    organizer.go("Paper")
    page.click("#paper-1-ns")
    page.keyboard.type("300\n300\n")
    expect(page.locator(".question")).to_contain_text("a knockout game needs a winner")
    expect(page.locator(".question button")).to_have_count(0)
    page.fill("#paper-1-ns", "360")
    page.keyboard.type("\n\n")
    expect(page.locator(".paper")).to_contain_text("Saved")
    desk.post("/rounds/1/close")

    organizer.go("Standings")
    page.click(f"#rule-{winner['id']}")
    organizer.answer("Give the ruling", {"Ruling": "Disqualify the team, or one player", "Reason": "Signals"})
    expect(page.locator("#notices")).to_contain_text(f"now goes to {loser['name']}")
    for screen in (page, stage.open(f"/scoreboard#tournament={desk.id}")):
        side = screen.locator("#bracket .side", has_text=winner["name"])
        expect(side).to_contain_text("disqualified", ignore_case=True)
        expect(screen.locator("#bracket .won")).to_have_count(0)

    organizer.go("Log")
    organizer.press("Take back")
    organizer.answer("Take back the ruling")
    expect(page.locator("#notices")).to_contain_text(f"now goes to {winner['name']}")
    expect(page.locator("#notices")).not_to_contain_text(f"now goes to {loser['name']}")


def test_teams_that_all_share_first_place_have_no_ranks_and_redrawn_rounds_share_a_line(stage):
    desk = stage.tournament(NAMES)
    game = desk.post("/rounds/1/start")["games"][0]
    desk.post(f"/teams/{game['ns']['team']['id']}/rulings", {"kind": "withdraw", "reason": "Went home"})
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    organizer.go("Standings")
    page.click(f"#rule-{game['ew']['team']['id']}")
    withdraw = "Withdraw: it keeps its points and plays no more"
    organizer.answer("Give the ruling", {"Ruling": withdraw, "Reason": "Went home"})
    expect(page.locator("#Standings td:first-child")).to_have_text([""] * len(NAMES))
    expect(page.locator("#notices .notice", has_text="drawn again")).to_have_count(1)
    expect(page.locator("#notices .notice").last).to_contain_text("Rounds 2")
