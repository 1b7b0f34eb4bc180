"""The organizer's page says what has happened or cannot, and offers the way out."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.test_organizer import GAME, HAND, SIX, under_way


def names(desk, game=GAME):
    return [desk.get(game)[side]["team"]["name"] for side in ("ns", "ew")]


def paper(desk, game, ns, ew):
    return desk.post(f"{game}/rulings", {"kind": "result", "ns": ns, "ew": ew, "reason": "Paper"})


def test_a_short_day_from_too_few_teams_to_its_champion(stage):
    desk = stage.tournament(SIX[:2])
    organizer = Organizer.at(stage, desk)
    page, notices = organizer.page, organizer.page.locator("#notices")
    organizer.press("Draw the tables")
    expect(notices.get_by_role("button", name="Allow rematches")).to_be_visible()
    organizer.press("Play 1 round")
    organizer.open_table(1)
    expect(page.locator("nav + div").get_by_role("button")).to_have_count(0)

    page.get_by_role("button", name="Start round 1").click()
    expect(organizer.step).to_contain_text("under way")
    expect(page.locator(".tap-guard")).to_have_count(0)
    page.get_by_role("button", name="Pause").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    organizer.open_table(1)
    organizer.press("Key in hands")
    organizer.dialog.get_by_label("Bid").first.fill("7")
    organizer.press("Done")
    expect(organizer.dialog).to_contain_text("Hand 1 is not saved.")
    organizer.press("Discard it")
    assert desk.get("/rounds/1")["status"] == "running"

    page.route("**/pause", lambda route: (page.context.set_offline(True), route.abort()))
    organizer.press("Pause")
    expect(notices).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(notices).to_be_empty()

    organizer.press("Close round 1")
    expect(organizer.dialog).to_contain_text("Closing this round ends the tournament.")
    organizer.press("Close the round")
    organizer.press("End them as they stand")
    expect(notices).to_contain_text("Round 1: Table 1 recorded no hand.")
    expect(organizer.step).to_contain_text("Joint champions")
    expect(page.get_by_role("button", name="Extra time")).to_have_count(0)
    paper(desk, GAME, 200, 300)
    expect(notices).to_be_empty()
    expect(organizer.step).to_contain_text(f"Champion: {names(desk)[1]}")


def test_a_games_log_names_teams_and_its_rulings_are_kept_replaced_or_taken_back(stage):
    desk = under_way(stage)
    ns, ew = names(desk)
    desk.post(f"{GAME}/hands", HAND)
    desk.post(f"{GAME}/rulings", {"kind": "penalty", "side": "ns", "reason": "Winked"})
    team = f"/teams/{desk.get(GAME)['ns']['team']['id']}"
    desk.post(f"{team}/rulings", {"kind": "withdraw", "reason": "Went home"})
    organizer = Organizer.at(stage, desk)
    page = organizer.page
    organizer.open_table(1)
    expect(page.locator(".entry").last).to_contain_text(
        f"Hand 1 recorded: {ns} bid 7, took 8; {ew} bid 6, took 5"
    )
    organizer.press("Take back")
    expect(organizer.dialog).to_contain_text(f"the withdrawal of {ns}")
    organizer.answer("Take back the ruling")
    assert (desk.get(team)["status"], desk.get(GAME)["status"]) == ("active", "playing")

    desk.post(f"{GAME}/rulings", {"kind": "forfeit", "side": "ns", "reason": "Not here"})
    expect(page.locator(".entry").first).to_contain_text("Not here")
    organizer.press("Final scores from paper")
    organizer.answer("Give the ruling", {ns: 360, ew: 100})
    organizer.press("Take the forfeit back")
    organizer.answer("Take back the ruling")
    expect(page.locator(".side.large b")).to_have_text(["260", "100"])
    assert desk.get(GAME)["winner"] == "ns"
    expect(page.locator("#notices")).not_to_contain_text("forfeit")

    organizer.press("Final scores from paper")
    organizer.answer("Give the ruling", {ns: 360, ew: 110, "Keep the penalties already given": False})
    expect(page.locator(".side.large b")).to_have_text(["360", "110"])
    expect(page.locator(".entry", has_text="Winked")).to_contain_text("Replaced")


def test_a_held_hand_that_does_not_fit_is_dropped_from_its_refusal(stage):
    desk = under_way(stage)
    desk.post(f"{GAME}/finish")
    table = {"Authorization": f"Bearer {desk.get('/tables')['tables'][0]['token']}"}
    for number in (1, 3):
        hand = {**HAND, "number": number}
        stage.server.http.post(f"/v1/tournaments/{desk.id}{GAME}/hands", json=hand, headers=table)
    organizer = Organizer.at(stage, desk)
    organizer.open_table(1)
    organizer.press("Accept held hands")
    organizer.press("Drop that hand")
    expect(organizer.page.locator("#Held-hands tbody tr")).to_have_count(1)
    assert [hand["number"] for hand in desk.get(GAME)["held"]] == [1]


def test_latecomers_are_seated_in_turn_against_teams_with_a_bye(stage):
    desk = stage.tournament([*SIX, "Tens"], stages=[{"draw": "single_elimination"}])
    for team in (4, 7):
        desk.send("PATCH", f"/teams/{team}", {"absent": True})
    byes = [team["name"] for team in desk.post("/rounds/1/start")["byes"]]
    organizer = Organizer.at(stage, desk)
    organizer.go("Teams")
    expect(organizer.page.get_by_role("button", name="Delete")).to_have_count(2)
    offers = organizer.page.get_by_role("button", name="Seat the team")
    for waiting, name in enumerate(("Jacks", "Tens"), 1):
        organizer.page.get_by_label(f"Here {name}").click()
        expect(offers).to_have_count(waiting)
    for table, name in ((2, "Jacks"), (3, "Tens")):
        organizer.press("Seat the team")
        organizer.answer("Seat them")
        opponent, seated = names(desk, f"/rounds/1/games/{table}")
        assert (opponent in byes, seated) == (True, name)
    expect(organizer.page.locator("#notices")).to_be_empty()


def test_corrections_seat_the_true_qualifier_and_bring_on_a_second_final(stage):
    stages = [{"draw": "random", "rounds": 1}, {"draw": "double_elimination", "teams": 2}]
    desk = stage.tournament(SIX[:4], stages=stages)
    desk.post("/rounds/1/start")
    paper(desk, GAME, 300, 100)
    paper(desk, "/rounds/1/games/2", 400, 100)
    desk.post("/rounds/2/start")
    lucky, missed = names(desk)
    organizer = Organizer.at(stage, desk)

    def correct(round, scores):
        organizer.page.goto(f"{stage.url}/organizer#tournament={desk.id}&tab=game&round={round}&table=1")
        organizer.page.get_by_role("heading", name=f"Round {round}, table 1").wait_for()
        organizer.press("Final scores from paper")
        organizer.answer("Give the ruling", scores)

    correct(1, {lucky: 100, missed: 300})
    organizer.press("Seat the team")
    organizer.answer("Seat them")
    unbeaten, beaten = names(desk, "/rounds/2/games/1")
    assert missed in (unbeaten, beaten)

    paper(desk, "/rounds/2/games/1", 300, 100)
    desk.post("/rounds/3/start")
    expect(organizer.step).to_contain_text("ends the tournament, unless the unbeaten team loses")
    paper(
        desk,
        "/rounds/3/games/1",
        *(300 if name == unbeaten else 100 for name in names(desk, "/rounds/3/games/1")),
    )
    desk.post("/rounds/3/close")
    expect(organizer.step).to_contain_text(f"Champion: {unbeaten}")
    correct(3, {unbeaten: 100, beaten: 300})
    organizer.start(4)


def test_a_redraw_from_another_device_is_announced_until_its_round_starts(stage):
    desk = stage.tournament(SIX, stages=[{"draw": "random", "rounds": 1}])
    organizer = Organizer.at(stage, desk)
    notices = organizer.page.locator("#notices")
    organizer.draw()
    expect(notices).to_be_empty()
    desk.send("PATCH", "/teams/1", {"absent": True})
    expect(notices).to_contain_text("Round 1 has been drawn again")
    organizer.start(1)
    expect(notices).not_to_contain_text("drawn again")
