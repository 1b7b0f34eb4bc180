"""The printouts, on a screen and as Chromium prints them."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound

NOTE_PRINTING = """() => {
    const numbers = () => [...document.querySelectorAll(".table-card h2 span")];
    window.print = () => (document.body.dataset.printed = numbers().map((n) => n.textContent).join(" "));
}"""


def drawn(stage, names=AWKWARD_NAMES, **settings):
    desk = stage.tournament(names, **settings)
    desk.post("/draw", {"seed": "spring"})
    return desk


def opened(stage, desk, sheet, **device):
    page = stage.open(f"/print#tournament={desk.id}&token={desk.token}&sheet={sheet}", **device)
    expect(page.get_by_role("button", name="Print")).to_be_enabled(timeout=20_000)
    return page


def pages_on_a4_and_letter(page):
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


def cells(rows):
    return rows.evaluate_all("(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")


def test_each_card_has_its_own_tables_link_and_code_and_66_cards_take_17_pages(stage):
    desk = drawn(stage, name="W" * 80)
    page = opened(stage, desk, "cards&count=66")
    links = [
        table["url"].replace(stage.server.url, stage.url) for table in desk.get("/tables?count=66")["tables"]
    ]
    assert page.locator(".address").all_text_contents() == links
    last = page.get_by_alt_text("QR code for table 66").get_attribute("src")
    assert [last] == desk.post("/qr", {"links": links[-1:]})["codes"]
    assert pages_on_a4_and_letter(page) == [17, 17]


def test_six_teams_get_three_cards_until_spares_are_asked_for(stage):
    page = opened(stage, drawn(stage), "cards", size=PHONE)
    expect(page.locator(".table-card")).to_have_count(3)
    assert_sound(page)
    page.get_by_label("How many").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".table-card")).to_have_count(5)


def test_print_prints_the_number_just_typed_and_ten_cards_include_a_fixed_table_30(stage):
    desk = stage.tournament()
    desk.send("PATCH", "/teams/1", {"fixed_table": 30})
    page = stage.open(f"/print#tournament={desk.id}&token={desk.token}&sheet=cards")
    expect(page.get_by_role("alert")).to_contain_text("No tables are drawn")
    page.evaluate(NOTE_PRINTING)
    for count, tables in (("10", "1 2 3 4 5 6 7 8 9 30"), ("3", "1 2 30")):
        page.get_by_label("How many").fill(count)
        page.get_by_role("button", name="Print").click(delay=50)
        expect(page.locator("body")).to_have_attribute("data-printed", tables)


def test_the_poster_has_the_scoreboards_code_on_one_page_and_needs_no_token(stage):
    desk = stage.tournament(name="W" * 80)
    page = stage.open(f"/print#tournament={desk.id}&sheet=scoreboard", PHONE)
    link = f"{stage.url}/scoreboard#tournament={desk.id}"
    expect(page.locator(".address")).to_have_text(link)
    assert [page.locator("img").get_attribute("src")] == desk.post("/qr", {"links": [link]})["codes"]
    assert_sound(page)
    assert pages_on_a4_and_letter(page) == [1, 1]


def test_cards_that_no_phone_could_open_come_with_a_warning(stage):
    desk = drawn(stage)
    reply = {"tables": [{"table": 1, "url": "http://localhost:8000/table#table=1"}]}
    page = opened(stage, desk, "cards")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.route("**/tables?at_least=*", lambda call: call.fulfill(json=reply))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("--lan")


def test_a_slip_agrees_with_the_teams_own_schedule_without_asking_for_it(stage):
    desk, asked = drawn(stage, AWKWARD_NAMES[:5]), []
    page = opened(
        stage,
        desk,
        "schedules",
        size=PHONE,
        prepare=lambda page: page.on("request", lambda request: asked.append(request.url)),
    )
    seats = {"ns": "North\N{EN DASH}South", "ew": "East\N{EN DASH}West"}
    for team in desk.get("/teams")["teams"]:
        slip = page.locator(".slip", has=page.get_by_role("heading", name=team["name"]))
        assert cells(slip.locator("tbody tr")) == [
            [str(game["round"]), "Bye"]
            if game["bye"]
            else [str(game["round"]), str(game["table"]), seats[game["side"]], game["opponent"]["name"]]
            for game in desk.get(f"/teams/{team['id']}")["schedule"]
        ]
    assert [url for url in asked if "/teams/" in url] == []
    assert_sound(page)


def test_swiss_rounds_not_yet_drawn_are_left_blank_to_fill_in(stage):
    page = opened(stage, drawn(stage, stages=[{"draw": "swiss", "rounds": 3}]), "schedules")
    assert cells(page.locator(".slip").first.locator("tbody tr"))[1:] == [["2", ""], ["3", ""]]


def test_eleven_rounds_against_the_longest_names_go_on_two_slips_that_each_fit_a_page(stage):
    names = ["W" * 79 + letter for letter in "ABCDEFGHIJKL"]
    page = opened(stage, drawn(stage, names, name="W" * 80, stages=[{"draw": "round_robin"}]), "schedules")
    heights = page.locator(".slip").evaluate_all("(slips) => slips.map((slip) => slip.offsetHeight)")
    assert len(heights) == 24
    assert max(heights) / 96 * 25.4 < 255


def test_four_score_sheets_take_two_pages_and_the_toolbar_is_not_printed(stage):
    page = opened(stage, stage.tournament(name="W" * 80), "scoresheets&count=4", size=PHONE)
    assert_sound(page)
    assert pages_on_a4_and_letter(page) == [2, 2]
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.get_by_role("link", name="Rules")).to_be_hidden()


def test_the_rules_are_the_servers_words_on_one_page_and_need_no_token(stage):
    desk = stage.tournament()
    page = stage.open(f"/print#tournament={desk.id}&sheet=scoresheets")
    page.get_by_role("link", name="Rules").press("Enter")
    rules = [rule for section in desk.get("/rules")["sections"] for rule in section["rules"]]
    expect(page.locator(".rules li")).to_have_text(rules)
    assert_sound(page)
    assert pages_on_a4_and_letter(page) == [1, 1]


def test_standings_are_final_once_play_has_ended_and_include_the_winners_50(stage):
    desk = drawn(stage, AWKWARD_NAMES[:2], stages=[{"draw": "random", "rounds": 1}])
    winner = desk.post("/rounds/1/start")["games"][0]["ns"]["team"]["name"]
    page = opened(stage, desk, "standings", size=PHONE)
    expect(page.get_by_role("heading", name="Standings so far")).to_be_visible()
    assert [row[0] for row in cells(page.locator("tbody tr"))] == ["\N{EN DASH}"] * 2
    desk.post("/rounds/1/games/1/rulings", {"kind": "result", "ns": 200, "ew": -60, "reason": "Paper"})
    desk.post("/rounds/1/close")
    page.reload()
    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(page.locator(".champions")).to_have_text(f"Champions: {winner}")
    assert [(row[0], row[-1]) for row in cells(page.locator("tbody tr"))] == [
        ("1", "250"),
        ("2", "\N{MINUS SIGN}60"),
    ]
    assert_sound(page)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "names no tournament"),
        ("tournament={id}&sheet=menu", "no such sheet"),
        ("tournament={id}&sheet=cards", "needs the organizer's link"),
        ("tournament={id}&sheet=cards&token={token}", "No tables are drawn"),
        ("tournament={id}&sheet=schedules", "No round is drawn"),
        ("tournament={id}&sheet=scoresheets&count=lots", "from 1 to 2048"),
    ],
)
def test_a_sheet_that_cannot_be_printed_says_why(stage, link, cause):
    desk = stage.tournament()
    page = stage.open("/print#" + link.format(id=desk.id, token=desk.token))
    expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(page.get_by_role("button", name="Print")).to_be_disabled()
