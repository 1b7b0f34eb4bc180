"""Hidden results on each screen, and their reveal."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import AWKWARD_NAMES, PHONE, PROJECTOR, assert_sound
from tests.pages.tablet import Tablet

NAMES = ["Aces", "Kings", "Queens", "Jacks", "Tens", "Nines"]
INFO = {
    "starts_at": "2027-03-06T18:00:00Z",
    "place": "<b>Elm Hall",
    "about": "For the roof.",
    "prizes": "A ham",
}


def play(desk, round, points):
    """`points` are by team, in order of entry."""
    desk.post(f"/rounds/{round}/start")
    for game in desk.get(f"/rounds/{round}")["games"]:
        scores = {side: points[game[side]["team"]["id"] - 1] for side in ("ns", "ew")}
        desk.post(
            f"/rounds/{round}/games/{game['table']}/rulings", {"kind": "result", "reason": "Paper", **scores}
        )
    desk.post(f"/rounds/{round}/close")


def finished_in_secret(stage, names=NAMES, points=(771, 661, 551, 441, 331, 221)):
    settings = {
        "standings": {"win_bonus": 0, "ranking": ["points"]},
        "stages": [{"draw": "random", "rounds": 1}],
    }
    desk = stage.tournament(names, hide_from_round=1, **settings)
    play(desk, 1, points)
    return desk


def waiting_board(stage, desk, size, prepare=None):
    page = stage.open(f"/scoreboard#tournament={desk.id}", size, prepare)
    expect(page.locator("#phase")).to_have_text("The results are coming")
    return page


def paused_reveal(stage, desk, prepare=None):
    wall = waiting_board(stage, desk, PROJECTOR, prepare)
    desk.post("/reveal")
    wall.get_by_role("button", name="Pause").click()
    expect(wall.locator("#champion")).to_be_visible(timeout=20_000)
    return wall


def test_a_table_scores_its_own_game_while_the_room_sees_no_score(stage):
    desk = stage.tournament(NAMES)
    play(desk, 1, [310, 300, 290, 280, 270, 260])
    organizer = Organizer.at(stage, desk)
    organizer.go("Settings")
    organizer.page.get_by_text("Results", exact=True).click()
    organizer.page.get_by_label("Hide results from round").fill("2")
    organizer.press("Save settings")
    organizer.page.get_by_text("Saved.").wait_for()
    organizer.start(2)
    expect(organizer.step).to_contain_text("Results from round 2 on are hidden")
    wall, phone = (stage.open(f"/scoreboard#tournament={desk.id}", size) for size in (PROJECTOR, PHONE))

    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    tablet.play((7, 8), (5, 5))
    tablet.sees_scores(71, 50)

    expect(wall.locator("#standings")).to_contain_text("As after round 1. Later results are hidden")
    expect(wall.locator("#games .side b")).to_have_text(["?"] * 6)
    expect(wall.locator("#standings .live")).to_have_count(0)
    assert_sound(wall)
    phone.fill("#query", desk.get("/rounds/2/games/1")["ns"]["team"]["name"])
    phone.locator("#matches button").click()
    expect(phone.locator("#team")).to_contain_text("Score hidden")
    expect(phone.locator("#team")).to_contain_text("as after round 1")


def test_a_score_waits_on_the_phone_when_its_hidden_game_has_moved_to_another_table(stage):
    stages = [{"draw": "random", "rounds": 1, "tables": 2}]
    desk = stage.tournament(NAMES[:2], hide_from_round=1, table_results=True, stages=stages)
    desk.post("/rounds/1/start")
    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    tablet.sees("Scoring on paper?")
    tablet.go_offline()
    tablet.send_score(310, 240)
    desk.send("PUT", "/rounds/1/games/1/place", {"at_table": 2})
    tablet.go_online()
    tablet.sees("Its game has left this table")
    tablet.page.goto(stage.url + desk.table_link(2))
    tablet.sees_scores(0, 0)
    tablet.press("Try again")
    tablet.sees_scores(310, 240)


def test_the_organizer_prints_the_real_places_and_then_reveals_them(stage):
    desk = finished_in_secret(stage)
    public = stage.open(f"/print#tournament={desk.id}&sheet=standings")
    expect(public.locator("#paper")).to_contain_text("Results are hidden until the reveal.")
    expect(public.locator("#paper")).not_to_contain_text("771")
    organizer = Organizer.at(stage, desk)
    with organizer.page.context.expect_page() as opened:
        organizer.page.get_by_role("link", name="Print final standings").first.click()
    expect(opened.value.locator("#paper")).to_contain_text("Champions: Aces")
    expect(opened.value.locator("#paper")).to_contain_text("not yet revealed")
    expect(organizer.step).not_to_contain_text("Aces")

    organizer.press("Reveal the results")
    organizer.answer("Reveal")
    expect(organizer.step).to_contain_text("Champion: Aces")
    assert desk.get()["hide_from_round"] is None


def test_the_projector_names_nobody_before_their_turn_and_ties_come_together(stage):
    wall = paused_reveal(stage, finished_in_secret(stage, points=(771, 661, 661, 441, 331, 221)))
    reveal, told = wall.locator("#reveal"), []
    for title, names in [
        ("6th place", ["Nines"]),
        ("5th place", ["Tens"]),
        ("4th place", ["Jacks"]),
        ("Joint 2nd place…", []),
        ("Joint 2nd place", ["Kings", "Queens"]),
        ("Champions…", []),
        ("Champions", ["Aces"]),
    ]:
        wall.keyboard.press("Space")
        told += names
        expect(reveal.locator("h2")).to_have_text(title)
        assert sorted(reveal.locator(".names strong").all_inner_texts()) == names
        assert {name for name in NAMES if name in reveal.inner_html()} == set(told)
    wall.keyboard.press("PageUp")
    expect(reveal.locator("h2")).to_have_text("Champions…")
    wall.keyboard.press("Escape")
    expect(reveal).to_have_count(0)
    wall.reload()
    expect(wall.locator("#champion")).to_contain_text("Aces")
    expect(reveal).to_have_count(0)


def test_a_projector_that_nobody_attends_gets_to_the_end_by_itself(stage):
    desk = finished_in_secret(stage)
    wall = waiting_board(stage, desk, PROJECTOR, lambda page: page.clock.install())
    desk.post("/reveal")
    expect(wall.locator("#champion")).to_be_visible(timeout=20_000)
    wall.clock.run_for(50_000)
    expect(wall.locator("#reveal .names")).to_have_text("Aces")
    wall.clock.run_for(50_000)
    expect(wall.locator("#reveal")).to_have_count(0)


def test_a_long_field_of_awkward_names_fits_and_stands_still_for_reduced_motion(stage):
    names = [*AWKWARD_NAMES, *(f"Team {number}" for number in range(34))]
    desk = finished_in_secret(stage, names, [900, 800, 800, 800, 800, *range(700, 0, -20)])
    wall = paused_reveal(stage, desk, lambda page: page.emulate_media(reduced_motion="reduce"))
    titles = []
    while "Champions" not in titles:
        wall.mouse.click(900, 500)
        titles.append(wall.locator("#reveal h2").inner_text())
        assert wall.locator("#reveal").evaluate("it => it.scrollHeight <= it.clientHeight"), titles
        assert wall.evaluate("document.getAnimations().length") == 0
    assert titles[:3] == ["40th to 17th", "16th to 11th", "10th place"]
    assert_sound(wall)


def test_a_phone_spoils_nothing_until_it_is_asked_even_if_it_was_away(stage):
    desk = finished_in_secret(stage)
    phone, watcher = (waiting_board(stage, desk, PHONE) for _ in range(2))
    phone.goto("about:blank")
    desk.post("/reveal")
    phone.goto(f"{stage.url}/scoreboard#tournament={desk.id}")
    expect(phone.locator("#reveal")).to_contain_text("The final results are in")
    assert phone.locator("#reveal").bounding_box() == {"x": 0, "y": 0, "width": PHONE[0], "height": PHONE[1]}
    assert_sound(phone)
    phone.get_by_role("button", name="Show the results now").click()
    expect(phone.locator("#reveal")).to_have_count(0)
    expect(phone.locator("#champion")).to_contain_text("Aces")

    watcher.get_by_role("button", name="Watch here").click()
    expect(watcher.locator("#reveal")).to_contain_text("From last place to first")
    desk.send("PATCH", "", {"hide_from_round": 1})
    expect(watcher.locator("#reveal")).to_have_count(0, timeout=20_000)


def test_a_teams_page_does_not_spoil_the_reveal(stage):
    desk = finished_in_secret(stage)
    link = desk.get("/signups")["signups"][0]["url"].partition("#")[2]
    phone = stage.open(f"/team#{link}", PHONE)
    expect(phone.locator("#team")).to_contain_text("Results are hidden until the reveal.")
    desk.post("/reveal")
    phone.get_by_role("button", name="Show the results now").click()
    expect(phone.locator("#team")).to_contain_text("771 points", timeout=20_000)


def test_the_scoreboard_says_what_the_organizer_has_said_of_the_event(stage):
    desk = stage.tournament(NAMES, info=INFO)
    wall, phone = (stage.open(f"/scoreboard#tournament={desk.id}", size) for size in (PROJECTOR, PHONE))
    phone.get_by_role("button", name="About").click()
    for page in (wall, phone):
        expect(page.locator("#about dd")).to_contain_text(["March", "<b>Elm Hall", "For the roof.", "A ham"])
        assert_sound(page)
