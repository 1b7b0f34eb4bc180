"""Signing up on a phone, whatever the network and the thumb do."""

import pytest
from playwright.sync_api import expect

from tests.pages.players import fill_in, form_link, on_offer, open_form, press, sees, signups_of
from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound

POSTS = "**/v1/tournaments/*/signups"
NO_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw new Error("Refused"); } })"""


def lose_the_reply(route):
    # The test's own client does not know the hall's name.
    route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
    route.abort()


def test_a_couple_reads_the_terms_signs_up_with_a_double_tap_and_gets_its_page(stage):
    desk = on_offer(stage, ["Aces"], capacity=8, fee_cents=2500)
    page = open_form(stage, desk)
    sees(page, "#terms", "Room for 7 more teams$25 a team")
    sees(page, "header", "St Mark's hall")
    sees(page, "#about", "<b>Supper</b> is included.Prizes$200, $100 and a ham")
    page.get_by_text("The rules").click()
    sees(page, "#rule-sheet", desk.get("/rules")["sections"][0]["rules"][0])
    assert_sound(page)

    fill_in(page, " Ann ", "Bob", AWKWARD_NAMES[0], "ann@example.org")
    page.get_by_role("button", name="Sign up", exact=True).dblclick()
    sees(page, "#own", f"You are in{AWKWARD_NAMES[0]}")
    sees(page, "#terms", "Room for 6 more teams")
    assert [(each["players"], each["contact"]) for each in signups_of(desk)[1:]] == [
        (["Ann", "Bob"], "ann@example.org")
    ]
    assert "example.org" not in page.evaluate("JSON.stringify(localStorage)")
    assert_sound(page)
    press(page, "Open your page")
    sees(page, "#entry", "To pay: $25")


def test_a_lost_reply_and_then_a_reload_are_one_signup_and_still_give_the_link(stage):
    desk = on_offer(stage, capacity=1)
    page = open_form(stage, desk)
    page.route(POSTS, lose_the_reply)
    fill_in(page, "Ann", "Bob")
    press(page, "Sign up")
    sees(page, "#problem", "No answer yet")
    expect(page.get_by_label("Your name")).not_to_be_editable()

    page.goto("about:blank")
    page.unroute(POSTS)
    desk.send("PATCH", "", {"signup": {"closes_at": "2020-01-01T00:00:00Z"}})
    page.goto(stage.url + form_link(desk))
    sees(page, "#own", "You are in")
    (signup,) = signups_of(desk)
    assert signup["token"] in page.get_by_role("link", name="Open your page").get_attribute("href")


def test_a_phone_keeps_what_was_typed_finds_its_link_again_and_signs_up_someone_else(stage):
    desk = on_offer(stage, capacity=1)
    page = open_form(stage, desk)
    fill_in(page, "Ann")
    page.reload()
    press(page, "Sign up")
    sees(page, "#own", "Waiting for a partner")
    page.reload()
    sees(page, "#own", "Signed up on this phoneAnn")
    sees(page, "#terms", "Room for one single player")
    expect(page.locator("form")).to_be_hidden()

    press(page, "Sign up someone else")
    fill_in(page, "Cy", "Di")
    page.get_by_label("Team name").press("Enter")
    sees(page, "#own", "You are number 1 in line")
    expect(page.get_by_role("link", name="Open your page")).to_have_count(2)


def test_the_same_players_on_another_phone_are_told_so_and_get_no_link(stage):
    desk = on_offer(stage)
    desk.post("/signups", {"players": ["Ann", "Bob"]})
    page = open_form(stage, desk)
    fill_in(page, "Bob", "Ann")
    press(page, "Sign up")
    sees(page, "#problem", "already")
    expect(page.locator("#own")).to_be_hidden()
    fill_in(page, "Cy", "Di")
    press(page, "Sign up")
    sees(page, "#own", "You are in")


def test_where_people_enter_alone_it_asks_one_name_and_needs_no_storage(stage):
    alone = {"entry": "individual", "stages": [{"draw": "rotating", "rounds": 3}]}
    desk = on_offer(stage, settings=alone, capacity=12, fee_cents=500, approve=True)
    page = open_form(stage, desk, lambda page: page.add_init_script(NO_STORAGE))
    sees(page, "#terms", "Room for 12 more players$5 a player")
    expect(page.locator("input:visible")).to_have_count(2)
    fill_in(page, "Ann")
    press(page, "Sign up")
    sees(page, "#own", "Waiting for approval")
    press(page, "Open your page")
    sees(page, "#entry", "Wait for a place before you pay")


def test_a_replaced_link_a_closed_form_and_half_a_link_each_say_so(stage):
    desk = on_offer(stage)
    page = open_form(stage, desk)
    fill_in(page, "Ann")
    desk.post("/signups/token")
    press(page, "Sign up")
    sees(page, "#problem", "no longer works")
    closed = form_link(desk)
    desk.send("PATCH", "", {"signup": None})
    page = stage.open(closed, PHONE)
    sees(page, "#terms", "Sign-up is closed")
    expect(page.locator("form")).to_be_hidden()
    sees(stage.open(f"/signup#tournament={desk.id}", PHONE), "#trouble", "not whole")


@pytest.mark.parametrize(
    ("typed", "answer", "players", "due"),
    [
        ("Cy and Di", "Yes, sign up as a team", ["Cy", "Di"], 2000),
        ("Cy&Di Ames", "Yes, sign up as a team", ["Cy", "Di Ames"], 2000),
        ("Metin And Jr", "No, sign up as one player", ["Metin And Jr"], 1000),
        ("Sandy Anderson", None, ["Sandy Anderson"], 1000),
    ],
)
def test_two_names_in_one_box_are_split_only_if_the_player_says_so(stage, typed, answer, players, due):
    desk = on_offer(stage, fee_cents=2000)
    page = open_form(stage, desk)
    fill_in(page, typed)
    page.get_by_role("button", name="Sign up", exact=True).dblclick()
    if answer:
        sees(page, "#two-names", "two players?")
        assert signups_of(desk) == []
        press(page, answer)
    sees(page, "#own", "You are in")
    assert [(each["players"], each["due_cents"]) for each in signups_of(desk)] == [(players, due)]
