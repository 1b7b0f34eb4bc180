"""Which key the organizer's page uses, and for how long."""

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.test_organizer import under_way


def test_the_browser_remembers_the_organizer_through_a_volunteers_link_until_signed_out(stage):
    desk = under_way(stage)
    scorer = desk.post("/staff", {"name": "Odile", "role": "scorer"})
    organizer = Organizer.at(stage, desk)
    page, role = organizer.page, organizer.page.locator("header span")
    expect(role).to_have_text("organizer")
    page.goto(f"{stage.url}/organizer#tournament={desk.id}&token={scorer['token']}")
    expect(role).to_have_text("Odile, scorer")

    other = Organizer(page.context.new_page())
    other.page.goto(f"{stage.url}/organizer")
    expect(other.page.locator("header span")).to_have_text("organizer")
    organizer.press("Back to organizer")
    expect(page.locator("#tab-settings")).to_be_visible()

    other.press("Sign out")
    other.dialog.get_by_role("button", name="Sign out").click()
    page.get_by_label("Admin key").fill("a guess")
    assert page.evaluate("Object.keys({...localStorage, ...sessionStorage}).join()").count("-key-") == 0
    organizer.press("Open")
    expect(page.get_by_role("alert")).to_contain_text("That is not the admin key.")


def test_a_link_that_has_been_replaced_says_so(stage):
    desk = under_way(stage)
    desk.post("/token")
    expect(Organizer.at(stage, desk).page.locator("main")).to_contain_text("This link no longer works.")
