"""The organizer's page on a night when people enter alone."""

import re

from playwright.sync_api import expect

from tests.pages.organizer import INDIVIDUALS, Organizer
from tests.pages.stage import PHONE, assert_sound

PEOPLE = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon"]
# Folded text and a list's options too. The choice of who enters has to name teams.
ALL_WORDS = """() => [...document.querySelectorAll("body *")]
    .filter((each) => !each.closest("[hidden], [data-key=entry]"))
    .flatMap((each) => [
        ...[...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
        ...["aria-label", "placeholder"].map((name) => each.getAttribute(name) ?? ""),
    ])"""


def night(stage, people=PEOPLE, **first_stage):
    stages = [{"draw": "rotating", "rounds": 3, **first_stage}]
    desk = stage.tournament(people, entry="individual", stages=stages)
    desk.post("/draw")
    desk.post("/rounds/1/start")
    return desk, Organizer.at(stage, desk)


def seated(desk, table=1):
    """North, south, east and west."""
    game = desk.get(f"/rounds/1/games/{table}")
    return [member["name"] for side in ("ns", "ew") for member in game[side]["members"]]


def sitting_out(desk):
    return [each["name"] for each in desk.get("/rounds/1")["byes"]]


def points(desk):
    return {row["team"]["name"]: row["points"] for row in desk.get("/standings")["standings"]}


class Proofreader:
    """Collects whatever on the organizer's page speaks of teams or byes."""

    def __init__(self, organizer):
        self.organizer, self.found = organizer, set()

    def read(self):
        words = self.organizer.page.evaluate(ALL_WORDS)
        self.found |= {each for each in words if re.search(r"\b(team|bye)s?\b", each, re.IGNORECASE)}

    def dialogs(self, *buttons):
        for name in buttons:
            self.organizer.page.get_by_role("button", name=name).first.click()
            self.organizer.dialog.wait_for()
            self.read()
            self.organizer.dialog.get_by_role("button", name="Cancel").click()

    def tab(self, name, *buttons):
        self.organizer.go(name)
        self.read()
        self.dialogs(*buttons)


def test_the_form_offers_the_draws_that_suit_who_enters(stage):
    organizer = Organizer.as_admin(stage, PHONE)
    page = organizer.page
    page.get_by_label("Tournament name").fill("Friday")
    page.get_by_text("Rounds and stages").click()
    page.get_by_label("Rounds", exact=True).fill("3")
    draws = page.get_by_label("Pairing").locator("option")
    expect(draws.filter(has_text="partners")).to_have_count(0)

    page.get_by_label("Who enters").select_option(label=INDIVIDUALS)
    expect(draws).to_have_text(["New partners every round", "Winners move up a table", "By hand"])
    page.get_by_label("Start from").select_option(label="Classic")
    page.get_by_label("Pairing").select_option(label="Winners move up a table")
    expect(page.locator("#preview")).to_contain_text("3 rounds")
    assert_sound(page)
    organizer.press("Create tournament")
    organizer.step.wait_for()

    def stored():
        made = stage.server.http.get(f"/v1/tournaments/{organizer.tournament_id}").json()
        return made["name"], made["entry"], made["rules"]["target"], made["stages"][0]["draw"]

    assert stored() == ("Friday", "individual", 500, "progressive")
    organizer.go("Settings")
    page.get_by_label("Who enters").select_option(label="Teams of two")
    organizer.press("Save settings")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert stored() == ("Friday", "team", 500, "random")


def test_no_tab_or_dialog_speaks_of_teams(stage):
    organizer = Organizer.as_admin(stage)
    page, reader = organizer.page, Proofreader(organizer)
    organizer.create("Friday", rounds=2, individual=True)
    reader.read()
    page.get_by_label("Type or paste players").fill("\n".join(PEOPLE))
    reader.dialogs("Preview")
    organizer.enter_players(PEOPLE)
    expect(organizer.step).to_contain_text("10 players will play, with 2 sitting out each round.")
    reader.tab("Players", "Edit Ann", "Delete Ann", "Start check-in")
    organizer.draw()
    reader.dialogs("Draw again", "Number of tables")
    organizer.start(1)
    reader.tab("Tables", "Pair by hand", "A player did not come", "Add time", "Close round 1")
    organizer.open_table(1)
    reader.dialogs("Penalty", "Final scores from paper", "Forfeit", "Extra time", "A player leaves")
    organizer.press("A player leaves")
    organizer.dialog.get_by_label("Who leaves").select_option(index=1)
    organizer.answer("Withdraw the player")
    reader.read()
    reader.tab("Paper")
    reader.tab("Standings", "Ruling on")
    reader.tab("Links", "Add a volunteer", "Replace a table's card")
    organizer.go("Settings")
    page.get_by_text("Rounds and stages").click()
    organizer.press("Add stage")
    expect(page.locator("#preview")).not_to_be_empty()
    reader.dialogs("Delete tournament")
    organizer.close(1, force=True)
    reader.dialogs("Finish early")
    reader.tab("Log", "Take back")
    assert reader.found == set()


def test_a_stand_in_finishes_a_game_and_a_penalty_names_one_partner(stage):
    desk, organizer = night(stage)
    north, south, east, west = seated(desk)
    organizer.open_table(1)
    organizer.press("A player leaves")
    organizer.answer("Withdraw the player", {"Who leaves": south, "Stand-in": "Zed"})
    expect(organizer.page.get_by_text(f"Zed stands in for {south}.")).to_be_visible()
    organizer.press("Penalty")
    organizer.answer(
        "Give the ruling",
        {"Against": f"{west} alone", "Offence": "A one-off", "Points off": 30, "Reason": "Table talk"},
    )
    expect(organizer.page.get_by_text(f"Penalty: {west} alone, 30 points")).to_be_visible()
    organizer.press("Final scores from paper")
    organizer.answer("Give the ruling", {f"{north} & {south}": 200, f"{east} & {west}": 200})
    assert [points(desk)[name] for name in (north, south, east, west)] == [200, 0, 200, 170]
    assert_sound(organizer.page)


def test_a_wrong_stand_in_is_refused_or_taken_back(stage):
    desk, organizer = night(stage)
    north, south, _, _ = seated(desk)
    organizer.open_table(1)
    organizer.press("A player leaves")
    organizer.dialog.get_by_label("Who leaves").select_option(label=south)
    organizer.dialog.get_by_label("Stand-in").fill(north)
    organizer.press("Withdraw the player")
    expect(organizer.dialog).to_contain_text(f"{north} is in this game already")
    organizer.answer("Withdraw the player", {"Stand-in": "Zed"})
    organizer.page.get_by_role("link", name="take it back on the Log tab").click()
    organizer.press("Take back")
    organizer.answer("Take back the ruling")
    assert {each["status"] for each in desk.get("/teams")["teams"]} == {"active"}


def test_a_missing_player_is_replaced_and_partners_are_changed_by_hand(stage):
    desk, organizer = night(stage)
    (north, south, east, west), (spare, last) = seated(desk), sitting_out(desk)
    organizer.press("A player did not come")
    organizer.answer("Change the game", {"Who is missing": south, "Who takes the seat": spare})
    assert (seated(desk), sitting_out(desk)) == ([north, spare, east, west], [last])
    assert [each["name"] for each in desk.get("/teams")["teams"] if each["status"] == "absent"] == [south]

    organizer.press("Pair by hand")
    organizer.dialog.get_by_label("South").first.select_option(label=west)
    organizer.dialog.get_by_label("West").first.select_option(label=spare)
    organizer.answer("Save the pairing")
    assert seated(desk) == [north, west, east, spare]

    first, *others = seated(desk, 2)
    organizer.press("A player did not come")
    nobody = "Nobody: the other three sit out"
    organizer.answer("Change the game", {"Who is missing": first, "Who takes the seat": nobody})
    assert sorted(sitting_out(desk)) == sorted([last, *others])


def test_the_queue_finds_a_partner_and_offers_to_replace_one_who_is_not_here(stage):
    desk, organizer = night(stage, tables=1)
    page, reader = organizer.page, Proofreader(organizer)
    waiting = desk.get("/queue")["waiting"][0]
    partner = waiting["ew"]["members"][1]
    desk.send("PATCH", f"/teams/{partner['id']}", {"absent": True})
    expect(page.get_by_role("region", name="Needs you")).to_contain_text(f"{partner['name']} is not here.")
    page.get_by_label("Find a player").fill(partner["name"])
    expect(page.locator(f"#queued-1-{waiting['table']}")).to_be_visible()
    reader.dialogs("Forfeit", "Withdraw", "Send back", "Stop calling")

    spare = sitting_out(desk)[0]
    organizer.press(f"Replace {partner['name']}")
    organizer.answer("Change the game", {"Who takes the seat": spare})
    assert seated(desk, waiting["table"])[3] == spare
    reader.read()
    assert reader.found == set()
