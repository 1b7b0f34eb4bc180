"""The organizer's page while games are called to tables."""

import re

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, assert_sound
from tests.pages.test_organizer import read

TEAMS = ["Aces", "Kings", "Queens", "Jacks", "Tens", "Nines", "Eights", "Sevens"]
HAND = {"number": 1, "ns": {"bids": [7], "tricks": [7]}, "ew": {"bids": [6], "tricks": [6]}}


def calling(stage, teams=TEAMS, **keys):
    desk = stage.tournament(teams, stages=[{"draw": "random", "tables": 2} | keys])
    desk.post("/rounds/1/start")
    return desk


def at(desk, table):
    return next((game for game in desk.get("/queue")["playing"] if game["at_table"] == table), None)


def path(game):
    return f"/rounds/{game['round']}/games/{game['table']}"


def names(game):
    return [game[side]["team"]["name"] for side in ("ns", "ew")]


def against(game):
    return " against ".join(names(game))


def win(desk, game):
    desk.post(f"{path(game)}/rulings", {"kind": "result", "ns": 500, "ew": 300, "reason": "Paper"})


def test_one_answer_sets_every_stage_and_the_day_then_runs_to_its_champion(stage):
    stages = [{"draw": "random", "rounds": 2}, {"draw": "single_elimination", "teams": 2}]
    desk = stage.tournament(TEAMS[:4], stages=stages)
    organizer = Organizer.at(stage, desk)
    organizer.page.get_by_label("How many tables?").fill("some")
    organizer.press("Draw the tables")
    expect(organizer.page.locator("#notices")).to_contain_text("as a whole number")
    organizer.draw(tables=1)
    assert [each["tables"] for each in desk.get()["stages"]] == [1, 1]

    organizer.start_calling()
    for _ in range(4):
        game = at(desk, 1)
        expect(organizer.page.locator(f"#hall-1 #table-{game['round']}-{game['table']}")).to_be_visible()
        expect(organizer.step).to_contain_text("1 of 1 table in play")
        expect(organizer.step).not_to_contain_text(re.compile("Start|Close"))
        win(desk, game)
    expect(organizer.step).to_contain_text("Stage 2 (Knockout) is next")
    organizer.press("Start play")
    if desk.get("/cut")["ties"]:
        organizer.answer("Call the first games")
    expect(organizer.page.locator("#hall-1")).to_contain_text("Final")
    final = at(desk, 1)
    win(desk, final)
    expect(organizer.step).to_contain_text(f"Champion: {names(final)[0]}")


def test_a_game_is_sent_back_moved_and_forfeited_and_the_tables_change(stage):
    desk = calling(stage, seat_seconds=0)
    first, second = at(desk, 1), at(desk, 2)
    desk.post(f"{path(first)}/hands", HAND)
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    expect(page.get_by_role("region", name="Needs you")).to_contain_text("Table 2 has not sat down")
    assert_sound(page)

    organizer.press("Close table 2")
    expect(page.locator("#hall-2")).to_contain_text("Closes after this game")
    organizer.press(f"Send back: {against(second)}")
    organizer.answer("Send it back", {"It waits until": "I release it"})
    expect(page.locator("#hall-2")).to_contain_text("Closed")

    organizer.press("Pause")
    organizer.press("Number of tables")
    organizer.answer("Save", {"Tables": 3})
    organizer.press(f"Move: {against(first)}")
    organizer.answer("Move the game", {"To": "Table 3"})
    organizer.press("Resume")
    expect(organizer.step).to_contain_text("2 of 2 tables in play")
    page.locator("#hall-3").get_by_role("link").click()
    expect(page.get_by_role("heading", name="Round 1, table 3")).to_be_visible()
    assert path(at(desk, 3)) == path(first)

    organizer.go("Tables")
    organizer.press(f"Forfeit: {against(second)}")
    organizer.answer("Give the ruling", {"Who forfeits": names(second)[0]})
    assert desk.get(path(second))["winner"] == "ew"

    organizer.press("Stop calling")
    organizer.answer("Call no more games")
    expect(organizer.step).to_contain_text("The last games are being played")
    organizer.press("Call games again")
    expect(organizer.step).to_contain_text("Games are being called")


def test_a_score_half_typed_from_paper_is_not_saved_when_another_table_gets_its_next_game(stage):
    desk = calling(stage)
    page = Organizer.at(stage, desk).page
    page.get_by_role("link", name="Paper").click()
    first, second = at(desk, 1), at(desk, 2)
    page.get_by_label(names(second)[0]).fill("500")
    page.get_by_label(names(second)[1]).press_sequentially("3")
    win(desk, first)
    following = at(desk, 1)
    expect(page.get_by_role("group", name="Table 1")).to_contain_text(names(following)[0])
    page.keyboard.type("20\n")
    expect(page.get_by_role("group", name="Table 2").first).to_contain_text("Saved: 500 to 320")
    assert len(desk.get("/rulings")["rulings"]) == 2


def test_open_play_is_set_up_on_the_form_and_teams_rest_and_buy_back(stage):
    organizer = Organizer.as_admin(stage, PHONE)
    page = organizer.page
    page.get_by_text("Rounds and stages").click()
    page.get_by_label("Pairing").select_option(label="Open play")
    for label, value in {"Tables": 1, "Minutes of open play": 90, "Defeats that put a team out": 1}.items():
        page.get_by_label(label, exact=True).fill(str(value))
    organizer.create("Open Night")
    organizer.enter_teams(TEAMS[:5])
    organizer.press("Start play")
    expect(organizer.step.get_by_role("timer")).to_contain_text("1:29:")

    resting = read(stage, organizer, "/queue")["free_teams"][0]["name"]
    organizer.press(f"Rest: {resting}")
    expect(page.get_by_role("button", name=f"Back in: {resting}")).to_be_visible()
    loser = names(read(stage, organizer, "/queue")["playing"][0])[0]
    page.locator("#hall-1").get_by_role("link").click()
    organizer.press("Forfeit")
    organizer.answer("Give the ruling", {"Who forfeits": loser, "Reason": "Gave up"})
    organizer.go("Tables")
    assert_sound(page)
    organizer.press(f"Buy back {loser}")
    organizer.answer("Put the team back in")
    expect(page.get_by_role("button", name=f"Rest: {loser}")).to_be_visible()

    organizer.press("Move the deadline")
    organizer.answer("Move it", {"Minutes to add": 30})
    expect(organizer.step.get_by_role("timer")).to_contain_text("1:59:")


def test_a_second_tap_presses_neither_the_next_game_in_the_queue_nor_what_was_behind_a_dialog(stage):
    desk = calling(stage)
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    page.evaluate("addEventListener('click', (click) => (window.tap = click), true)")
    under_the_finger = "document.elementFromPoint(tap.clientX, tap.clientY).className"
    hold = page.get_by_role("button", name="Hold back").first
    hold.wait_for()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    hold.click()
    expect(page.get_by_role("button", name="Release")).to_have_count(1)
    assert page.evaluate(under_the_finger) == "tap-guard"

    organizer.press("Number of tables")
    organizer.press("Cancel")
    expect(organizer.dialog).to_have_count(0)
    assert page.evaluate(under_the_finger) == "tap-guard"


def test_tables_typed_for_a_stage_reach_the_later_ones_that_do_not_differ(stage):
    organizer = Organizer.as_admin(stage)
    organizer.page.get_by_text("Rounds and stages").click()
    organizer.press("Add stage")
    first, second = organizer.page.get_by_label("Tables", exact=True).all()
    first.press_sequentially("12")
    expect(second).to_have_value("12")
    expect(organizer.page.get_by_label("Minutes to sit down").last).to_be_visible()
    second.fill("3")
    first.clear()
    first.press_sequentially("32")
    organizer.create("Two stages")
    assert [each["tables"] for each in read(stage, organizer, "")["stages"]] == [32, 3]


def test_a_room_on_paper_is_not_marked_unseated_and_a_forfeit_in_the_queue_frees_no_table(stage):
    desk = calling(stage, seat_seconds=0, turn_seconds=0)
    played, waiting = at(desk, 1), desk.get("/queue")["waiting"][0]
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    organizer.press(f"Forfeit: {against(waiting)}")
    organizer.answer("Give the ruling", {"Who forfeits": names(waiting)[0]})
    expect(page.get_by_role("region", name="Queue")).to_contain_text(f"forfeited by {names(waiting)[0]}")
    expect(page.get_by_text("Not seated")).to_have_count(0)
    desk.post(f"{path(played)}/hands", HAND)
    expect(page.locator("#hall-2")).to_contain_text("Not seated")

    win(desk, played)
    for game, ruling, freed in (waiting, "Forfeit:", 0), (played, "Result:", 1):
        organizer.go("Tables")
        page.locator(f"#finished-{game['round']}-{game['table']}").click()
        expect(page.get_by_role("main")).to_contain_text(ruling)
        expect(page.get_by_text("Table freed")).to_have_count(freed)
