"""The organizer's page, from the admin's link to the last ruling."""

from datetime import datetime, timedelta
from itertools import product
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound
from tests.support.server import ADMIN_KEY

SIX = ["Aces", "Kings", "Queens", "Jacks", "Deuces", "Treys"]
HAND = {"number": 1, "ns": {"bids": [7], "tricks": [8]}, "ew": {"bids": [6], "tricks": [5]}}
GAME = "/rounds/1/games/1"


def under_way(stage, names=SIX):
    desk = stage.tournament(names)
    desk.post("/rounds/1/start")
    return desk


def read(stage, organizer, path=""):
    return stage.server.http.get(f"/v1/tournaments/{organizer.tournament_id}{path}").json()


def test_the_link_leads_step_by_step_to_a_running_round(stage):
    organizer = Organizer.as_admin(stage)
    page = organizer.page
    page.get_by_label("Tournament name").wait_for()
    assert ADMIN_KEY not in page.url
    assert_sound(page)
    organizer.create("Friday Night", minutes=30)
    organizer.enter_teams(AWKWARD_NAMES)
    organizer.enter_teams(["Aces, Ann, Bob"])
    teams = read(stage, organizer, "/teams")["teams"]
    assert [team["name"] for team in teams] == [*AWKWARD_NAMES, "Aces"]
    assert teams[-1]["players"] == ["Ann", "Bob"]
    assert_sound(page)
    organizer.draw()
    organizer.start(1)
    organizer.press("Pause")
    organizer.extend(10.5)
    expect(page.get_by_role("timer")).to_contain_text("40:")
    organizer.press("Resume")
    organizer.close(1, force=True, break_minutes=5)
    expect(page.locator("#notices")).to_contain_text("no hand")
    organizer.press("Finish early")
    organizer.answer("Finish the tournament")
    page.reload()
    expect(organizer.step).to_contain_text("The tournament is over")


def test_a_fault_is_put_by_its_field_and_a_preset_survives_the_form(stage):
    organizer = Organizer.as_admin(stage)
    page = organizer.page
    page.get_by_label("Tournament name").fill("Board Night")
    page.get_by_label("Start from").select_option(label="Board")
    page.get_by_text("Rounds and stages").click()
    organizer.press("Add stage")
    page.get_by_label("Teams that qualify").last.fill("four")
    organizer.press("Create tournament")
    expect(page.locator('[data-path="stages[1].teams"] .fault')).to_contain_text("whole number")
    page.get_by_label("Teams that qualify").last.fill("4")
    page.get_by_label("A different rule for this stage").last.select_option(label="Minutes a round")
    page.get_by_role("button", name="Add rule").last.click()
    organizer.press("Create tournament")
    organizer.go("Settings")
    organizer.press("Save settings")
    page.get_by_text("Saved.").wait_for()
    made = read(stage, organizer)
    presets = {each["name"]: each for each in stage.server.http.get("/v1/presets").json()["presets"]}
    assert (made["rules"], made["standings"]) == (presets["board"]["rules"], presets["board"]["standings"])
    assert (made["stages"][1]["teams"], made["stages"][1]["rules"]) == (4, {"seconds": None})
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert_sound(page)


def test_a_sheet_is_keyed_in_corrected_and_ruled_on(stage):
    desk = under_way(stage)
    organizer = Organizer.at(stage, desk)
    scores, dialog = organizer.page.locator(".side.large b"), organizer.dialog
    organizer.open_table(1)
    organizer.press("Key in hands")
    for place, figures in enumerate(["4 3", "8", "6", "6"]):
        dialog.get_by_role("textbox").nth(place).fill(figures)
    organizer.press("Save hand")
    expect(dialog).to_contain_text("add up to 14")
    dialog.get_by_label("Tricks").last.fill("5")
    organizer.answer("Save hand")
    organizer.answer("Done")
    expect(scores).to_have_text(["71", "\N{MINUS SIGN}60"])
    organizer.press("Correct hand 1")
    dialog.get_by_label("Bid").last.fill("5")
    organizer.answer("Save hand", {"Reason": "Misheard"})
    organizer.press("Penalty")
    organizer.answer("Give the ruling", {"Against": desk.get(GAME)["ew"]["team"]["name"], "Reason": "Winked"})
    expect(scores).to_have_text(["71", "\N{MINUS SIGN}50"])
    assert_sound(organizer.page)
    organizer.press("Take back")
    organizer.answer("Take back the ruling")
    organizer.go("Standings")
    organizer.press("Ruling on Treys")
    organizer.answer("Give the ruling", {"Points": 25, "Reason": "Set up the hall"})
    assert [desk.get(GAME)[side]["score"] for side in ("ns", "ew")] == [71, 50]
    with organizer.page.expect_download() as download:
        organizer.press("Download CSV")
    assert "Treys" in download.value.path().read_text(encoding="utf-8").splitlines()[1]


def test_calling_and_held_tables_come_first_on_a_phone(stage):
    desk = under_way(stage, AWKWARD_NAMES)
    desk.post("/rounds/1/games/2/finish")
    table = {"Authorization": f"Bearer {desk.get('/tables')['tables'][1]['token']}"}
    stage.server.http.post(f"/v1/tournaments/{desk.id}/rounds/1/games/2/hands", json=HAND, headers=table)
    desk.post("/rounds/1/games/3/call")
    organizer = Organizer.at(stage, desk, size=PHONE)
    expect(organizer.page.locator(".tile h3")).to_have_text(["Table 3", "Table 2", "Table 1"])
    expect(organizer.step).to_contain_text("Calling the director: table 3.")
    assert_sound(organizer.page)
    organizer.open_table(3)
    organizer.press("Clear the call")
    organizer.go("Tables")
    organizer.open_table(2)
    organizer.press("Accept held hands")
    expect(organizer.page.locator(".side.large b")).to_have_text(["71", "\N{MINUS SIGN}60"])
    assert desk.get("/rounds/1/games/3")["called_at"] is None
    assert_sound(organizer.page)


def test_two_teams_whose_opponents_did_not_come_play_each_other(stage):
    desk = under_way(stage)
    first, second, _ = desk.get("/rounds/1")["games"]
    here = [game["ns"]["team"]["name"] for game in (first, second)]
    organizer = Organizer.at(stage, desk)
    organizer.press("Opponents did not come")
    organizer.answer("Pair them", {"One team": here[0], "The other team": here[1]})
    assert [desk.get(GAME)[side]["team"]["name"] for side in ("ns", "ew")] == here
    absent = {team["id"] for team in desk.get("/teams")["teams"] if team["status"] == "absent"}
    assert absent == {first["ew"]["team"]["id"], second["ew"]["team"]["id"]}


def test_a_monitor_is_offered_only_a_penalty(stage):
    organizer = Organizer.at(stage, under_way(stage))
    organizer.go("Links")
    organizer.press("Add a volunteer")
    organizer.answer("Make their link", {"Name": "Odile", "Job": "Monitor: gives penalties"})
    link = organizer.dialog.get_by_label("Link", exact=True).input_value()
    assert_sound(organizer.page)
    monitor = Organizer(stage.open("/organizer#" + link.partition("#")[2], PHONE))
    monitor.open_table(1)
    expect(monitor.page.locator("main").get_by_role("button")).to_have_text(["Penalty"])
    expect(monitor.page.locator("nav a")).to_have_text(["Tables", "Teams", "Standings", "Log"])


def test_an_uploaded_roster_is_exported_deleted_and_imported_with_a_typed_key(stage):
    desk = stage.tournament([])
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    roster = {"name": "teams.csv", "mimeType": "text/csv", "buffer": b"Team\nAces\nKnigs\n"}
    page.get_by_label("Or upload").set_input_files(roster)
    organizer.press("Preview")
    expect(organizer.dialog).to_contain_text("Knigs")
    assert desk.get("/teams")["teams"] == []
    organizer.answer("Enter 2 teams")
    organizer.press("Edit Knigs")
    organizer.answer("Save", {"Team name": "Kings"})
    page.get_by_label("Here Aces").click()
    page.get_by_text("2 teams, 1 here").wait_for()
    organizer.go("Settings")
    with page.expect_download() as export:
        organizer.press("Export")
    organizer.press("Delete tournament")
    organizer.answer("Delete for good", {"Erase every team, game and score for good": True})
    page.get_by_label("Admin key").fill(ADMIN_KEY)
    organizer.press("Open")
    organizer.press("Import a tournament")
    page.get_by_label("Exported file").set_input_files(export.value.path())
    organizer.answer("Import")
    organizer.step.wait_for()
    teams = read(stage, organizer, "/teams")["teams"]
    assert [(team["name"], team["status"]) for team in teams] == [("Aces", "absent"), ("Kings", "active")]
    assert stage.server.http.get(f"/v1/tournaments/{desk.id}").status_code == 404


def test_a_table_two_hands_behind_is_slow_and_ten_quiet_minutes_are_silent(stage):
    desk = under_way(stage)
    for table, number in product((1, 2), (1, 2)):
        desk.post(f"/rounds/1/games/{table}/hands", {**HAND, "number": number})
    page = Organizer.at(stage, desk).page
    expect(page.locator(".tile").first).to_contain_text("Table 3Slow")

    def ten_minutes_on(route):
        reply = stage.server.http.get(urlsplit(route.request.url).path)
        later = datetime.fromisoformat(reply.headers["Server-Time"]) + timedelta(minutes=10, seconds=30)
        route.fulfill(json=reply.json(), headers={"Server-Time": later.isoformat()})

    page.route("**/v1/**", ten_minutes_on)
    page.reload()
    expect(page.get_by_text("Silent 10 min")).to_have_count(3)


def test_a_scorer_keys_in_final_scores_for_a_round_paired_by_hand(stage):
    desk = stage.tournament(SIX[:2], stages=[{"draw": "manual", "rounds": 1}])
    organizer = Organizer.at(stage, desk)
    organizer.press("Pair round 1")
    organizer.answer("Save the pairing", {"North\N{EN DASH}South": "Kings", "East\N{EN DASH}West": "Aces"})
    organizer.start(1)
    scorer = Organizer.at(stage, desk, desk.post("/staff", {"name": "Odile", "role": "scorer"})["token"])
    scorer.open_table(1)
    offered = scorer.page.locator("main").get_by_role("button")
    expect(offered).to_have_text(["Key in hands", "Final scores from paper"])
    scorer.press("Final scores from paper")
    scorer.answer("Give the ruling", {"Kings": 240, "Aces": -30, "Reason": "Flat battery"})
    assert [desk.get(GAME)[side]["score"] for side in ("ns", "ew")] == [240, -30]


def test_a_hand_entered_twice_is_struck_and_restored(stage):
    desk = stage.tournament()
    desk.post("/rounds/1/start")
    for number in (1, 2, 3):
        desk.post(f"{GAME}/hands", {**HAND, "number": number})
    page = stage.open(
        f"/organizer#tournament={desk.id}&token={desk.token}&tab=game&round=1&table=1", (375, 667)
    )
    organizer = Organizer(page)
    for action, label, counted in (("Strike", "Strike hand 2", False), ("Restore", "Save hand", True)):
        page.get_by_role("button", name=f"{action} hand 2").click()
        organizer.answer(label, {"Reason": "Checked with the table"})
        assert desk.get(GAME)["hands"][1]["counted"] is counted
        expect(page.locator("#Score-sheet .badge")).to_have_count(int(not counted))
        assert page.locator("#Score-sheet").evaluate("sheet => sheet.scrollWidth - sheet.clientWidth") == 0
    assert_sound(page)
