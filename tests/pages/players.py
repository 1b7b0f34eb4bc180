"""A player's phone, on the sign-up page and on the team's."""

from playwright.sync_api import expect

from tests.pages.stage import PHONE

INFO = {
    "starts_at": "2999-03-06T18:30:00Z",
    "place": "St Mark's hall, 12 Elm Street",
    "about": "Our yearly night for the food bank. <b>Supper</b> is included.",
    "prizes": "$200, $100 and a ham",
}


def on_offer(stage, names=(), settings=None, **terms):
    return stage.tournament(names, info=INFO, signup=terms, **settings or {})


def signups_of(desk):
    return desk.get("/signups")["signups"]


def form_link(desk):
    return "/signup#" + desk.get("/signups")["url"].partition("#")[2]


def open_form(stage, desk, prepare=None):
    return stage.open(form_link(desk), PHONE, prepare)


def fill_in(page, player, partner="", team="", contact=""):
    typed = {
        "Your name": player,
        "Partner\u2019s name": partner,
        "Team name": team,
        "Phone or email": contact,
    }
    for label, text in typed.items():
        if text:
            page.get_by_label(label).fill(text)


def press(page, name):
    page.locator(".tap-guard").wait_for(state="detached")
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def open_own_page(stage, desk, name, prepare=None):
    url = next(signup["url"] for signup in signups_of(desk) if signup["name"] == name)
    page = stage.open("/team#" + url.partition("#")[2], PHONE, prepare)
    sees(page, "h1", name)
    return page


def sees(page, selector, words):
    expect(page.locator(selector)).to_contain_text(words, timeout=20_000)
