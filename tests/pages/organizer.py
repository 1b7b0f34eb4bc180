"""The organizer's page, worked by clicks."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.pages.stage import TABLET
from tests.support.server import ADMIN_KEY

INDIVIDUALS = "Players on their own, who change partners"


class Organizer:
    def __init__(self, page):
        self.page = page
        self.dialog = page.locator("dialog[open]")
        self.step = page.get_by_role("region", name="Next step")

    @classmethod
    def as_admin(cls, stage, size=TABLET):
        return cls(stage.open(f"/organizer#key={ADMIN_KEY}", size))

    @classmethod
    def at(cls, stage, desk, token=None, size=TABLET):
        return cls(stage.open(f"/organizer#tournament={desk.id}&token={token or desk.token}", size))

    @property
    def tournament_id(self):
        return parse_qs(self.page.url.partition("#")[2])["tournament"][0]

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def go(self, tab):
        link = self.page.get_by_role("navigation").get_by_role("link", name=tab)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def answer(self, button, fields=None):
        """Fill in the open dialog by its labels, and see it accepted."""
        for label, value in (fields or {}).items():
            field = self.dialog.get_by_label(label, exact=True)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        dialog = self.dialog.element_handle()
        self.dialog.get_by_role("button", name=button, exact=True).click()
        dialog.wait_for_element_state("hidden")

    def create(self, name, preset="Base", minutes=None, rounds=None, individual=False, target=None):
        self.page.get_by_label("Start from").select_option(label=preset)
        self.page.get_by_label("Tournament name").fill(name)
        if individual:
            self.page.get_by_label("Who enters").select_option(label=INDIVIDUALS)
        if target:
            self.page.get_by_label("Score that wins").fill(str(target))
        if minutes:
            self.page.get_by_label("Minutes a round").fill(str(minutes))
        if rounds:
            self.page.get_by_text("Rounds and stages").click()
            self.page.get_by_label("Rounds", exact=True).fill(str(rounds))
        self.press("Create tournament")
        self.step.wait_for()

    def enter_teams(self, lines, word="team"):
        self.page.get_by_label(f"Type or paste {word}s").fill("\n".join(lines))
        self.press("Preview")
        self.answer(f"Enter {len(lines)} {word}{'s' * (len(lines) != 1)}")

    def enter_players(self, names):
        self.enter_teams(names, "player")

    def draw(self, tables=None):
        if tables:
            self.page.get_by_label("How many tables?").fill(str(tables))
        self.press("Draw the tables")
        self.step.get_by_role("button", name="Start").wait_for()
        self.page.locator("#round-1").wait_for()

    def start_calling(self):
        self.press("Start play")
        self.page.locator("#hall-1").wait_for()

    def start(self, round):
        self.press(f"Start round {round}")
        self.step.get_by_role("button", name=f"Close round {round}").wait_for()

    def extend(self, minutes):
        self.press("Add time")
        self.answer("Change the clock", {"Minutes to add": minutes})

    def close(self, round, force=False, break_minutes=""):
        self.press(f"Close round {round}")
        forced = {"End unfinished games as they stand": True} if force else {}
        pause = {"Minutes of break": break_minutes} if break_minutes else {}
        self.answer("Close the round", pause | forced)

    def open_table(self, table, round=1):
        self.page.locator(f"#table-{round}-{table}").click()
        self.page.get_by_role("heading", name=f"Round {round}, table {table}", exact=True).wait_for()
