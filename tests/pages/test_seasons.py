"""A season's pages: the organizer's, and the public table."""

import pytest
from playwright.sync_api import expect

from tests.pages.organizer import INDIVIDUALS, Organizer
from tests.pages.stage import AWKWARD_NAMES, PHONE, PROJECTOR, TABLET, Desk, assert_sound
from tests.support.server import ADMIN_KEY

TEAMS = ["Aces", "Kings", "Queens", "Jacks"]


class League:
    """A season's API, as its organizer, for setting a scene."""

    def __init__(self, stage, names=TEAMS, settings=None, **scoring):
        self.stage, self.http = stage, stage.server.http
        settings = settings or {"stages": [{"draw": "manual", "rounds": 1}], "standings": {"win_bonus": 0}}
        made = self._post("", ADMIN_KEY, name="Tuesday League", settings=settings, scoring=scoring)
        self.id, self.token = made["id"], made["organizer_token"]
        entered = self._post(f"/{self.id}/members", self.token, members=[{"name": name} for name in names])
        self.members = {member["name"]: member["id"] for member in entered["members"]}

    def _post(self, path, token, **body):
        reply = self.http.post(f"/v1/seasons{path}", json=body, headers={"Authorization": f"Bearer {token}"})
        assert reply.is_success, reply.text
        return reply.json()

    def start(self, name, names):
        came = [self.members[each] for each in names]
        return Desk(self.http, self._post(f"/{self.id}/nights", self.token, name=name, members=came))

    def play(self, name, scores):
        """A night of one round, in which each two of `scores` meet."""
        night = self.start(name, scores)
        ids = {team["name"]: team["id"] for team in night.get("/teams")["teams"]}
        games = dict(enumerate(zip(list(scores)[::2], list(scores)[1::2], strict=True), 1))
        paired = [{"table": table, "ns": ids[ns], "ew": ids[ew]} for table, (ns, ew) in games.items()]
        night.send("PUT", "/rounds/1/games", {"games": paired})
        night.post("/rounds/1/start")
        for table, (ns, ew) in games.items():
            result = {"kind": "result", "ns": scores[ns], "ew": scores[ew], "reason": "On paper"}
            night.post(f"/rounds/1/games/{table}/rulings", result)
        night.post("/rounds/1/close")
        return night

    def organizer(self, size=PHONE):
        return Organizer(self.stage.open(f"/organizer#season={self.id}&token={self.token}", size))


def test_a_season_is_made_and_its_first_night_started_by_ticking_who_came(stage):
    organizer = Organizer.as_admin(stage)
    page = organizer.page
    page.get_by_role("link", name="Start a season").click()
    page.get_by_label("Season name").fill("Winter League")
    page.get_by_label("Who enters").select_option(label=INDIVIDUALS)
    page.get_by_label("Minutes a round").fill("20")
    page.get_by_label("Best nights that count").fill("0")
    organizer.press("Create season")
    expect(page.get_by_label("Best nights that count")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Best nights that count").fill("6")
    organizer.press("Create season")

    organizer.enter_players(["Ann", "Bob", "Cy", "Dee", "Eve"])
    organizer.go("Tonight")
    for name in ("Ann", "Bob", "Cy"):
        page.get_by_label(name, exact=True).check()
    page.reload()
    page.get_by_label("type a walk-in").fill("Zed")
    organizer.press("Start the night")
    expect(page.get_by_role("alert")).to_contain_text("“Zed” is typed, but not ticked or added.")
    page.get_by_label("type a walk-in").press("Enter")
    expect(page.get_by_text("4 here")).to_be_visible()
    assert_sound(page)
    organizer.press("Start the night")

    organizer.press("Add a member who came late")
    organizer.answer("Add them", {"Member": "Eve"})
    organizer.draw()
    organizer.start(1)
    teams = stage.server.http.get(f"/v1/tournaments/{organizer.tournament_id}/teams").json()["teams"]
    assert sorted(team["name"] for team in teams) == ["Ann", "Bob", "Cy", "Eve", "Zed"]
    page.get_by_role("link", name="Season: Winter League").click()
    expect(page.get_by_role("heading", name="Night 1 is not over")).to_be_visible()
    expect(page.get_by_text("0 here")).to_be_visible()


def test_a_tie_at_the_play_offs_cut_is_settled_by_a_tick(stage):
    league = League(stage)
    league.play("Night 1", {"Aces": 300, "Kings": 200, "Queens": 200, "Jacks": 250})
    organizer = league.organizer()
    page = organizer.page
    organizer.go("Play-off")
    page.get_by_label("How many from the top").fill("3")
    expect(page.get_by_text("Kings, Queens are level for 1 place.")).to_be_visible()
    assert_sound(page)
    organizer.press("Start the play-off")
    expect(page.get_by_role("alert")).to_have_text("The play-off is for 3, and you have ticked 2.")
    page.get_by_label("Queens").check()
    organizer.press("Start the play-off")

    organizer.press("Draw the tables")
    teams = league.http.get(f"/v1/tournaments/{organizer.tournament_id}/teams").json()["teams"]
    assert {team["name"]: team["seed"] for team in teams} == {"Aces": 1, "Jacks": 2, "Queens": 3}
    assert [night["counts"] for night in league.http.get(f"/v1/seasons/{league.id}").json()["nights"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("entry", "top", "refusal"),
    [
        ({}, "1", "Type how many play: more than one."),
        ({"entry": "individual"}, "3", "A game needs 4 players."),
    ],
)
def test_a_play_off_too_small_for_a_game_is_not_started(stage, entry, top, refusal):
    league = League(stage, settings=entry)
    organizer = league.organizer()
    organizer.go("Play-off")
    organizer.page.get_by_label("How many from the top").fill(top)
    for name in TEAMS[: int(top)]:
        organizer.page.get_by_label(name).check()
    organizer.press("Start the play-off")
    expect(organizer.page.get_by_role("alert")).to_contain_text(refusal)
    assert league.http.get(f"/v1/seasons/{league.id}").json()["nights"] == []


def test_a_phone_says_to_slide_the_table_only_when_nights_are_out_of_view(stage):
    league = League(stage)
    league.start("Night 1", TEAMS)
    page = stage.open(f"/season#season={league.id}", PHONE)
    advice = page.get_by_text("Slide the table sideways")
    expect(page.get_by_role("cell", name="Aces")).to_be_visible()
    expect(advice).to_be_hidden()
    for number in range(2, 6):
        league.start(f"Night {number}", TEAMS)
    page.reload()
    expect(advice).to_be_visible()
    assert_sound(page)


def test_the_seasons_link_runs_its_nights_and_is_never_handed_out_as_a_nights(stage):
    league = League(stage)
    league.play("Night 1", {"Aces": 300, "Kings": 200})
    organizer = league.organizer()
    page = organizer.page
    organizer.go("Standings")
    expect(page.get_by_text("Finished", exact=True)).to_be_visible()
    page.get_by_role("link", name="Night 1").click()
    organizer.go("Links")
    expect(page.get_by_role("button", name="Replace my link")).to_be_visible()
    expect(page.get_by_role("button", name="Show my link")).to_have_count(0)

    page.goto(f"{stage.url}/organizer")
    expect(page.get_by_label("Call it")).to_have_value("Night 2")


def test_a_seasons_export_is_imported(stage, tmp_path):
    league = League(stage)
    league.play("Night 1", {"Aces": 300, "Kings": 200})
    organizer = Organizer.as_admin(stage)
    page = organizer.page
    page.locator(f"a[href$='{league.id}']").click()
    organizer.go("Settings")
    with page.expect_download() as saved:
        organizer.press("Export")
    saved.value.save_as(tmp_path / "season.json.gz")

    page.get_by_role("link", name="All tournaments").click()
    organizer.press("Import a season")
    organizer.dialog.get_by_label("Exported file").set_input_files(tmp_path / "season.json.gz")
    organizer.answer("Import")
    organizer.go("Standings")
    assert league.id not in page.url
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["1", "Aces", "300", "300"])


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_the_public_table_strikes_out_the_nights_that_do_not_count(stage, size):
    first, second, *others = AWKWARD_NAMES
    league = League(stage, AWKWARD_NAMES, best=2)
    league.play(AWKWARD_NAMES[3], {first: 300, second: 100})
    league.play("Night 2", {first: -50, others[0]: 120})
    league.play("Night 3", {first: 200, second: 210})
    page = stage.open(f"/season#season={league.id}", size)
    rows = page.get_by_role("row")
    expect(rows.nth(1).get_by_role("cell")).to_have_text(
        ["1", first, "500", "300", "\N{MINUS SIGN}50, not counted", "200"]
    )
    expect(rows.nth(2).get_by_role("cell")).to_have_text(["2", second, "310", "100", "\N{EN DASH}", "210"])
    assert_sound(page)

    page.emulate_media(media="print")
    expect(page.locator("s:visible")).to_have_text(["\N{MINUS SIGN}50, not counted"])
    expect(rows).to_have_count(1 + len(AWKWARD_NAMES))


def test_a_night_goes_to_the_right_member_and_follows_a_change_of_scoring(stage):
    league = League(stage)
    night = league.play("Night 1", {"Aces": 300, "Kings": 200})
    organizer = league.organizer()
    page = organizer.page
    organizer.go("Settings")
    page.get_by_label("A night gives").select_option(label="Points by place")
    page.get_by_label("Points for each place").fill("5, 2")
    organizer.press("Save settings")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.goto(f"{stage.url}/organizer#tournament={night.id}&tab=teams")
    organizer.press("Put a wrong member right")
    organizer.answer("Put it right", {"Entered as": "Aces", "Really is": "Jacks"})
    page.goto(f"{stage.url}/scoreboard#tournament={night.id}")
    page.get_by_role("link", name="Season table").click()
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["1", "Jacks", "5", "5"])


def test_many_nights_with_long_names_leave_a_projector_room_for_the_members(stage):
    league = League(stage)
    for number in range(12):
        league.start(f"Tuesday {number + 1} at the Royal Legion Hall", TEAMS)
    page = stage.open(f"/season#season={league.id}", TABLET)
    assert page.get_by_role("cell", name="Aces").bounding_box()["width"] > 200
    expect(page.get_by_role("columnheader").last).to_be_in_viewport(ratio=0.99)
