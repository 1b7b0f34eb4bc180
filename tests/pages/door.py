"""The Door tab, worked by taps."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.tablet import PATIENCE


class Door(Organizer):
    def __init__(self, page):
        super().__init__(page)
        self.search = page.get_by_label("Find a name")
        self.report = page.locator(".report")
        self.names = page.locator(".door li b")

    def line(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def tap(self, label, name):
        self.press(f"{label}: {name}")

    def says(self, words):
        expect(self.report).to_contain_text(words, timeout=PATIENCE)

    def check_in(self, name):
        self.tap("Check in", name)
        self.says(f"{name}: checked in.")

    def take(self, fee, name):
        self.tap(f"Take {fee}", name)
        self.says(f"{name}: paid")

    def undo(self, then="undone"):
        self.press("Undo")
        self.says(then)

    def show(self, group):
        self.page.get_by_role("group", name="Show").get_by_role("button", name=group).click()

    def sees_total(self, term, figure):
        total = self.page.locator(".figures div", has_text=term).locator("dd")
        expect(total).to_have_text(figure, timeout=PATIENCE)

    def link_of(self, name):
        self.tap("More", name)
        self.press("Show their link")
        link = self.dialog.get_by_label("Link", exact=True).input_value()
        self.answer("Done")
        return link
