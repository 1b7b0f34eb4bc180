"""Setting up sign-up, and the Door tab."""

import csv

import pytest
from playwright.sync_api import expect

from tests.pages.door import Door
from tests.pages.stage import AWKWARD_NAMES, PHONE, TABLET, Desk, assert_sound
from tests.pages.tablet import PATIENCE
from tests.pages.test_individuals import assert_says_no_team
from tests.pages.test_print import opened, pages_on_a4_and_letter
from tests.pages.test_seasons import League

COUPLES = {"Aces": ["Ann", "Bob"], "Kings": ["José", "Dev"], "Queens": ["Esi", "Finn"]}
NEVER_ANSWER_WRITES = """void (window.fetch = ((real) => (url, options) =>
    options.method === "GET" ? real(url, options) : new Promise(() => {}))(fetch))"""


def with_signups(stage, couples=COUPLES, singles=(), entry="team", **terms):
    desk = stage.tournament([], entry=entry, signup={"fee_cents": 2000, **terms})
    form = Desk(desk.http, {"id": desk.id, "organizer_token": desk.get("/signups")["form_token"]})
    for name, players in couples.items():
        form.post("/signups", {"name": name, "players": players, "contact": f"{len(name)}@example.org"})
    for name in singles:
        form.post("/signups", {"players": [name]})
    return desk


def volunteer_at(stage, desk):
    return Door.at(stage, desk, desk.post("/staff", {"name": "Vi", "role": "scorer"})["token"], PHONE)


def stored(desk, key):
    return {each["name"]: each[key] for each in desk.get("/signups")["signups"]}


def test_a_plain_tournament_has_no_door_tab_and_never_reads_the_sign_ups(stage, desk):
    asked = []
    link = f"/organizer#tournament={desk.id}&token={desk.token}"
    door = Door(
        stage.open(link, prepare=lambda page: page.on("request", lambda sent: asked.append(sent.url)))
    )
    for tab in ("Teams", "Links", "Settings"):
        door.go(tab)
    expect(door.page.get_by_role("navigation")).not_to_contain_text("Door")
    assert [url for url in asked if "/signups" in url] == []


def test_sign_up_is_set_up_from_the_first_step_and_closed_and_reopened_at_the_door(stage):
    desk = stage.tournament([])
    door = Door.at(stage, desk, size=PHONE)
    door.press("Let players sign up")
    door.dialog.get_by_label("Fee for a team").fill("1,000")
    door.press("Open sign-up")
    expect(door.dialog).to_contain_text("Give an amount such as 20 or 12.50")
    assert_sound(door.page)
    door.answer(
        "Open sign-up", {"Where": "Elm Hall", "Most teams": 8, "Fee for a team": "12,5", "Currency": "eur"}
    )
    door.sees_total("Places left", "8")
    tournament = desk.get()
    assert tournament["info"]["place"] == "Elm Hall"
    assert tournament["signup"].items() >= {"capacity": 8, "fee_cents": 1250, "currency": "EUR"}.items()

    door.press("Sign-up settings")
    desk.send("PATCH", "", {"signup": {"capacity": 9}})
    door.answer("Save", {"Where": "", "Approve each sign-up": True})
    assert desk.get()["signup"] == tournament["signup"] | {"capacity": 9, "approve": True}
    for button, words, is_open in (
        ("Close sign-up", "is closed", False),
        ("Reopen sign-up", "is open", True),
    ):
        door.press(button)
        door.page.get_by_text(f"Sign-up {words}").wait_for()
        assert desk.get("/form")["open"] is is_open


@pytest.mark.parametrize("length", [1, 100])
def test_the_poster_fits_one_page_and_its_code_is_the_forms_link(stage, length):
    info = dict.fromkeys(("place", "about", "prizes"), "Words " * length)
    terms = {"fee_cents": 2500, "capacity": 16, "closes_at": "2099-03-06T18:00:00-05:00"}
    desk = stage.tournament([], name=AWKWARD_NAMES[4], signup=terms, info=info)
    page = opened(stage, desk, "signup")
    link = desk.get("/signups")["url"].replace(stage.server.url, stage.url)
    assert [page.locator("img").get_attribute("src")] == desk.post("/qr", {"links": [link]})["codes"]
    expect(page.locator("dl")).to_contain_text("$25 a team, or $12.50 for a single")
    assert pages_on_a4_and_letter(page) == [1, 1]
    assert_sound(page)


def test_a_volunteer_finds_a_player_checks_in_takes_the_fee_and_undoes_each(stage):
    desk = with_signups(stage, check_in_open=True)
    door = volunteer_at(stage, desk)
    door.search.fill("jose")
    expect(door.names).to_have_text(["Kings"])
    door.page.get_by_role("button", name="Check in: Kings").dblclick()
    door.says("Kings: checked in.")
    assert stored(desk, "checked_in") == {"Aces": False, "Kings": True, "Queens": False}
    door.undo()
    door.take("$20", "Kings")
    assert stored(desk, "paid_cents")["Kings"] == 2000
    door.undo()
    assert not any([*stored(desk, "checked_in").values(), *stored(desk, "paid_cents").values()])

    door.tap("More", "Kings")
    door.answer("Save", {"Paid so far": "$7.50", "Note": "Rest after lunch"})
    door.sees_total("Money taken", "$7.50")
    door.take("$12.50", "Kings")
    door.sees_total("Money taken", "$20")
    door.sees_total("Still to collect", "$40")
    with door.page.expect_download() as saved:
        door.press("Download CSV")
    rows = list(csv.reader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert ["Rest after lunch" in row for row in rows if "Kings" in row] == [True]


def test_no_line_moves_until_the_search_or_the_group_changes(stage):
    desk = with_signups(stage)
    door = volunteer_at(stage, desk)
    door.show("To come")
    door.check_in("Aces")
    desk.post("/signups", {"name": "Bishops", "players": ["Gus", "Hana"]})
    expect(door.names).to_have_text(["Aces", "Kings", "Queens", "Bishops"], timeout=PATIENCE)
    door.show("To come")
    expect(door.names).to_have_text(["Bishops", "Kings", "Queens"])


def test_a_payment_tapped_with_no_network_stays_on_the_screen_until_it_is_saved(stage):
    desk = with_signups(stage)
    door = volunteer_at(stage, desk)
    door.line("Aces").wait_for()
    door.page.context.set_offline(True)
    door.tap("Take $20", "Aces")
    door.says("Not saved: Aces, paid $20.")
    door.page.context.set_offline(False)
    door.check_in("Kings")
    door.go("Teams")
    door.go("Door")
    door.press("Try again")
    door.says("Aces: paid $20.")
    assert stored(desk, "paid_cents") == {"Aces": 2000, "Kings": 0, "Queens": 0}


def test_taps_that_were_not_answered_outlast_a_reload_until_they_are_saved_or_discarded(stage):
    desk = with_signups(stage)
    door = volunteer_at(stage, desk)
    door.page.route("**/signups/*", lambda route: route.abort())
    for label, name in (("Take $20", "Aces"), ("Check in", "Kings"), ("Take $20", "Queens")):
        door.tap(label, name)
        expect(door.page.locator(".report")).to_contain_text(f"Not saved: {name}", timeout=PATIENCE)
    door.page.unroute("**/signups/*")
    door.page.evaluate(NEVER_ANSWER_WRITES)
    door.tap("Check in", "Aces")
    desk.send("PATCH", f"/signups/{stored(desk, 'id')['Queens']}", {"paid_cents": 2000})
    door.page.reload()

    unsaved = door.page.locator(".report .notice")
    expect(unsaved).to_contain_text(["Aces, paid $20.", "Kings, checked in.", "Aces, checked in."])
    expect(unsaved).to_have_count(3)
    unsaved.filter(has_text="paid").get_by_role("button", name="Try again").click()
    door.says("Aces: paid $20.")
    door.page.reload()
    unsaved.filter(has_text="Kings").get_by_role("button", name="Discard").click()
    door.page.reload()
    expect(unsaved).to_contain_text(["Aces, checked in."])
    expect(unsaved).to_have_count(1)
    assert stored(desk, "paid_cents") == {"Aces": 2000, "Kings": 0, "Queens": 2000}
    assert not stored(desk, "checked_in")["Kings"]


def test_a_name_is_accepted_renamed_or_refused_before_it_reaches_the_roster(stage):
    desk = with_signups(stage, approve=True)
    door = Door.at(stage, desk)
    door.show("To approve")
    door.tap("Refuse", "Aces")
    door.says("Aces: refused.")
    door.undo()
    assert stored(desk, "status")["Aces"] == "pending"
    door.tap("Refuse", "Queens")
    door.tap("More", "Kings")
    door.answer("Save", {"Team name": "Knaves"})
    door.tap("Accept", "Knaves")
    door.go("Teams")
    expect(door.page.locator("td b")).to_have_text(["Knaves"], timeout=PATIENCE)
    assert stored(desk, "status") == {"Aces": "pending", "Knaves": "accepted", "Queens": "refused"}


def test_a_cancellation_moves_the_waiting_list_up_and_its_money_is_still_shown(stage):
    desk = with_signups(stage, capacity=2)
    door = volunteer_at(stage, desk)
    expect(door.line("Queens")).to_contain_text("Waiting, no. 1")
    door.take("$20", "Aces")
    door.tap("More", "Aces")
    door.press("Cancel their entry")
    door.says("Aces: cancelled. Up from the waiting list: Queens.")
    assert stored(desk, "status") == {"Aces": "cancelled", "Kings": "accepted", "Queens": "accepted"}
    door.page.get_by_text("$20 of the money taken is from people who are not coming.").wait_for()
    door.undo()
    assert stored(desk, "status") == {"Aces": "accepted", "Kings": "accepted", "Queens": "waitlisted"}


def test_a_walk_in_starts_from_the_name_not_found_and_can_be_taken_off_again(stage):
    desk = with_signups(stage, capacity=3, fee_cents=2001)
    door = volunteer_at(stage, desk)
    door.search.fill("Zed")
    door.press("Walk-in")
    door.answer("Add the walk-in", {"Paid in full": True, "Let them in, though every place is taken": True})
    door.says("Zed: added.")
    [zed] = [each for each in desk.get("/signups")["signups"] if each["players"] == ["Zed"]]
    assert (zed["status"], zed["checked_in"], zed["paid_cents"]) == ("accepted", True, zed["due_cents"])
    door.undo("Zed: taken off the list.")
    assert (stored(desk, "status")["Zed"], stored(desk, "paid_cents")["Zed"]) == ("cancelled", 0)


def test_singles_are_paired_by_hand_and_by_lot_and_each_pairing_is_undone(stage):
    desk = with_signups(stage, {}, ["Gus", "Hana", "Ivy", "Jon", "Kim"])
    door = Door.at(stage, desk)
    door.tap("Pair", "Gus")
    door.answer("Pair them", {"Partner": "Jon"})
    door.says("Gus and Jon are a team.")
    door.press("Pair by lot")
    expect(door.dialog).to_contain_text("One will be left over")
    door.answer("Draw the partners")
    assert len(desk.get("/teams")["teams"]) == 2
    door.undo()
    assert [team["players"] for team in desk.get("/teams")["teams"]] == [["Gus", "Jon"]]
    door.tap("More", "Jon")
    door.press("Unpair")
    door.says("are singles again.")
    assert set(stored(desk, "team").values()) == {None}
    door.undo("are a team.")
    door.tap("More", "Gus")
    door.press("Cancel their entry")
    door.says("Gus: cancelled.")
    door.undo()
    assert [sorted(team["players"]) for team in desk.get("/teams")["teams"]] == [["Gus", "Jon"]]


def test_the_warning_of_who_is_not_checked_in_goes_once_it_is_untrue(stage):
    door = Door.at(stage, with_signups(stage))
    notices = door.page.locator("#notices")
    door.press("Start check-in")
    door.answer("Start check-in")
    expect(notices).to_contain_text("Not checked in")
    expect(door.step).to_contain_text("Not checked in")
    door.check_in("Aces")
    expect(notices).not_to_contain_text("Aces", timeout=PATIENCE)


def test_who_is_left_out_is_said_before_round_1_starts(stage):
    couples = {f"Team {letter}": [f"{letter}1", f"{letter}2"] for letter in "ABCDEFG"}
    desk = with_signups(stage, couples, ["Solo", "Late"], capacity=8)
    desk.post("/signups", {"name": "Extra", "players": ["X", "Y"], "status": "waitlisted"})
    door = Door.at(stage, desk)
    door.press("Start check-in")
    door.answer("Start check-in")
    for name in (*[*couples][:6], "Solo"):
        door.check_in(name)
    door.draw()
    door.press("Start round 1")
    said = ["Not checked in: Team G, Late.", "No partner: Solo.", "On the waiting list: Extra."]
    for place in (door.step, door.dialog):
        expect(place.locator(".left-out > span")).to_have_text(said)
    door.answer("Start the round")
    expect(door.step).not_to_contain_text("Left out")
    games = desk.get("/rounds/1")["games"]
    assert {game[side]["team"]["name"] for game in games for side in ("ns", "ew")} == {*[*couples][:6]}


def test_check_in_that_was_started_too_soon_is_undone(stage):
    desk = stage.tournament(["Aces", "Kings"])
    door = Door.at(stage, desk)
    door.press("Start check-in")
    door.answer("Start check-in")
    door.check_in("Aces")
    assert desk.get("/teams/2")["status"] == "absent"
    door.press("Stop check-in")
    door.answer("Stop check-in", {"Check-in was started too soon: put back those it left out": True})
    assert [team["status"] for team in desk.get("/teams")["teams"]] == ["active", "active"]
    assert stored(desk, "checked_in") == {"Aces": True, "Kings": False}

    door.tap("More", "Kings")
    door.press("Cancel their entry")
    door.says("Kings: cancelled.")
    door.undo()
    assert stored(desk, "status")["Kings"] == "accepted"


def test_a_team_that_has_played_is_withdrawn_only_after_a_question(stage, desk):
    door = Door.at(stage, desk)
    door.go("Teams")
    door.page.get_by_role("link", name="Payments, contacts and links").click()
    door.tap("More", "Aces")
    door.press("Withdraw")
    door.answer("Withdraw the team")
    assert desk.get("/teams/1")["status"] == "withdrawn"
    door.undo()
    assert desk.get("/teams/1")["status"] == "active"


def test_a_typed_teams_own_link_is_shown_to_a_scorer_and_printed(stage):
    desk = stage.tournament(signup={})
    door = volunteer_at(stage, desk)
    link = stored(desk, "url")["=1+1"].replace(stage.server.url, stage.url)
    assert door.link_of("=1+1") == link
    slips = opened(stage, desk, "links")
    expect(slips.locator(".own-link")).to_have_count(len(AWKWARD_NAMES))
    code = slips.get_by_alt_text("QR code for =1+1").get_attribute("src")
    assert [code] == desk.post("/qr", {"links": [link]})["codes"]
    assert_sound(slips)


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_awkward_names_stay_text_and_on_the_screen(stage, size):
    couples = {name: [f"A{place}", f"B{place}"] for place, name in enumerate(AWKWARD_NAMES)}
    desk = with_signups(stage, couples, ["<i>Solo", "V" * 40], check_in_open=True)
    door = Door.at(stage, desk, size=size)
    door.check_in("W" * 80)
    assert sorted(door.names.all_text_contents()) == sorted([*AWKWARD_NAMES, "<i>Solo", "V" * 40])
    assert_sound(door.page)
    door.tap("More", "W" * 80)
    assert_sound(door.page)


def test_people_who_enter_alone_pay_the_whole_fee_and_are_never_called_a_team(stage):
    desk = with_signups(stage, {}, ["Gus", "Hana"], entry="individual")
    door = Door.at(stage, desk)
    door.take("$20", "Gus")
    expect(door.page.locator(".door")).not_to_contain_text("partner")
    door.tap("More", "Hana")
    assert_says_no_team(door.page)
    door.answer("Save", {"Name": "Hannah"})
    door.press("Walk-in")
    assert_says_no_team(door.page)
    door.answer("Add the walk-in", {"Name": "Ivy", "Paid in full": True})
    assert stored(desk, "paid_cents") == {"Gus": 2000, "Hannah": 0, "Ivy": 2000}


def test_accepting_or_putting_back_when_every_place_is_taken_offers_the_waiting_list_first(stage):
    desk = with_signups(stage, approve=True, capacity=1)
    door = volunteer_at(stage, desk)
    door.tap("Accept", "Aces")
    door.says("Aces: accepted.")
    door.tap("Accept", "Kings")
    assert_sound(door.page)
    expect(door.dialog.get_by_role("button", name="Add to the waiting list")).to_be_focused()
    door.answer("Add to the waiting list")
    door.says("Kings: on the waiting list.")
    door.tap("More", "Aces")
    door.press("Cancel their entry")
    door.says("Up from the waiting list: Kings.")
    door.tap("Put back", "Aces")
    door.answer("Cancel")
    door.tap("Accept", "Queens")
    door.answer("Let them in anyway")
    door.says("Queens: accepted.")
    assert stored(desk, "status") == {"Aces": "cancelled", "Kings": "accepted", "Queens": "accepted"}


def test_an_acceptance_that_is_still_on_its_way_has_taken_its_place(stage):
    door = volunteer_at(stage, with_signups(stage, approve=True, capacity=1))
    door.page.evaluate(NEVER_ANSWER_WRITES)
    door.tap("Accept", "Aces")
    door.tap("Accept", "Kings")
    expect(door.dialog).to_contain_text("No place for Kings")


@pytest.mark.parametrize(
    ("is_two", "players", "paid"), [(True, ["Cy", "Di"], 2000), (False, ["Cy & Di"], 1000)]
)
def test_a_walk_in_typed_as_two_names_is_a_team_unless_the_volunteer_says_not(stage, is_two, players, paid):
    desk = with_signups(stage, {})
    door = volunteer_at(stage, desk)
    door.press("Walk-in")
    door.answer(
        "Add the walk-in", {"Player 1": "Cy & Di", "These are two players": is_two, "Paid in full": True}
    )
    [added] = desk.get("/signups")["signups"]
    assert (added["players"], added["paid_cents"], added["due_cents"]) == (players, paid, paid)


def test_check_in_alone_opens_no_sign_up_until_that_is_set_up(stage):
    desk = stage.tournament(["Aces", "Kings"])
    door = Door.at(stage, desk)
    door.press("Start check-in")
    door.answer("Start check-in")
    door.check_in("Aces")
    for words in ("Sign-up is", "Sign-up poster"):
        expect(door.page.locator("main")).not_to_contain_text(words)
    assert desk.get("/form")["closed_because"] == "not_offered"

    door.press("Set up sign-up")
    expect(door.dialog.get_by_label("Sign-up closes at")).to_be_empty()
    door.answer("Open sign-up")
    door.page.get_by_text("Sign-up is open.").wait_for()
    assert desk.get("/form").items() >= {"open": True, "check_in_open": True}.items()


@pytest.mark.parametrize("is_in_another_tab", [False, True])
def test_starting_a_round_warns_of_this_browsers_taps_that_are_not_saved(stage, is_in_another_tab):
    desk = stage.tournament(["Aces", "Kings", "Queens", "Jacks", "Tens", "Nines"], signup={})
    desk.post("/draw")
    organizer = door = Door.at(stage, desk)
    organizer.line("Aces").wait_for()
    if is_in_another_tab:
        door = Door(organizer.page.context.new_page())
        door.page.goto(organizer.page.url)
    door.page.route("**/signups/*", lambda route: route.abort())
    door.tap("Check in", "Aces")
    door.says("Not saved")
    door.page.unroute("**/signups/*")
    organizer.go("Tables")
    organizer.press("Start round 1")
    expect(organizer.dialog).to_contain_text("Not saved at the door: Aces, checked in.")
    organizer.answer("Go to the door")
    organizer.press("Try again")
    organizer.says("Aces: checked in.")
    organizer.start(1)


def test_a_walk_in_at_a_seasons_night_leads_to_the_members(stage):
    night = League(stage).start("Night 1", ["Aces", "Kings"])
    night.send("PATCH", "", {"signup": {}})
    door = volunteer_at(stage, night)
    door.press("Walk-in")
    expect(door.dialog.get_by_label("Player 1", exact=True)).to_be_focused()
    door.answer("Go to Teams")
    door.press("Add a member who came late")
    door.answer("Add them", {"Member": "Jacks"})
    door.go("Door")
    expect(door.names).to_have_text(["Aces", "Jacks", "Kings"])
