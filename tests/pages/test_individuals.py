"""A night of people who came alone, as they see it: at a table, on the wall, on a phone and on paper."""

import re

from playwright.sync_api import expect

from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound
from tests.pages.tablet import PATIENCE, Tablet
from tests.pages.test_print import cells, opened, pages_on_a4_and_letter
from tests.pages.test_scoreboard import assert_fits_the_wall, board, choose, from_paper, north_south_win

PEOPLE = ["Ann", "Bob", "Cleo", "Dev", "Esi", "Finn", "Gus", "Hana", "Ivy"]
NIL = {"nil": {"points": 100}}
ALL_WORDS = """[document.title, document.body.innerText, ...[...document.querySelectorAll("body *")].flatMap(
    (each) => ["aria-label", "placeholder", "alt", "title"].map((name) => each.getAttribute(name))
)].join(" ")"""


def night(stage, draw="rotating", names=PEOPLE, rules=None, **more):
    stages = [{"draw": draw, "rounds": 3, **more}]
    desk = stage.tournament(names, entry="individual", stages=stages, rules=rules or {})
    desk.post("/draw", {"seed": "spring"})
    return desk


def four_in(game):
    """North, south, east and west."""
    return [member["name"] for side in ("ns", "ew") for member in game[side]["members"]]


def seat_of(name, round):
    """The table, the seat and the partner."""
    [game] = [game for game in round["games"] if name in four_in(game)]
    place = four_in(game).index(name)
    return game["table"], ("North", "South", "East", "West")[place], four_in(game)[place ^ 1]


def assert_says_no_team(page):
    assert re.findall(r"(?i).{0,40}\b(?:teams?|byes?)\b.{0,40}", page.evaluate(ALL_WORDS)) == []


def assert_no_tab_says_team(phone):
    for tab in phone.locator("#tabs button").all():
        tab.click()
        assert_says_no_team(phone)


def test_the_table_seats_four_people_asks_each_for_a_bid_and_sends_each_on(stage):
    desk = night(stage, rules=NIL)
    four = four_in(desk.get("/rounds/1/games/1"))
    page = stage.open(desk.table_link(1), PHONE)
    tablet = Tablet(page)
    tablet.sees(f"North: {four[0]}South: {four[1]}East: {four[2]}West: {four[3]}")
    desk.post("/rounds/1/start")
    tablet.sees("Hand 1: bids")
    seats = ["North", "South", "East", "West"]
    expect(page.locator(".person")).to_have_text([s + name for s, name in zip(seats, four, strict=True)])
    expect(page.locator(".who strong")).to_have_text(four)
    assert_says_no_team(page)
    assert_sound(page)
    tablet.play(((0, 5), (0, 6)), ((3, 4), 7))
    tablet.sees_scores(151, 70)

    from_paper(desk, 1, 1)
    tablet.sees(f"Won by {four[0]} & {four[1]}")
    second = desk.get("/rounds/2")
    for name in four:
        line = page.locator(".destination", has=page.locator("p > bdi", has_text=name))
        if name == second["byes"][0]["name"]:
            expect(line).to_contain_text("Sits out")
        else:
            table, seat, partner = seat_of(name, second)
            expect(line).to_contain_text(re.compile(f"{seat}, with {partner}.*able {table}"))
    assert_says_no_team(page)


def test_the_wall_and_a_phone_give_each_person_a_table_and_a_partner(stage):
    desk = night(stage)
    first = desk.get("/rounds/1")
    south, resting = four_in(first["games"][1])[1], first["byes"][0]["name"]
    north, _, east, west = four_in(first["games"][1])
    wall, phone = board(stage, desk), board(stage, desk, PHONE)
    expect(wall.locator(".seat strong")).to_have_text(PEOPLE)
    seats = wall.locator(".seat").all_text_contents()
    assert {f"Table2{south}South, with {north}", f"\N{EN DASH}{resting}Sits out"} <= set(seats)
    assert_says_no_team(wall)
    phone.get_by_label("Find your name").fill("Zed")
    expect(phone.locator("#matches")).to_have_text("No player has that name.")
    assert_says_no_team(phone)
    choose(phone, south)
    expect(phone.locator(".fixture")).to_contain_text(f"Table 2South, with {north}, against {east} & {west}")
    assert_no_tab_says_team(phone)
    assert_sound(phone)

    desk.post("/rounds/1/start")
    hand = {"number": 1, "ns": {"bids": [7], "tricks": [7]}, "ew": {"bids": [6], "tricks": [6]}}
    desk.post("/rounds/1/games/2/hands", hand)
    expect(wall.locator("tr", has_text=south).locator(".live")).to_have_text("70", timeout=PATIENCE)
    expect(phone.locator(".fixture").first).to_contain_text("70 to 60", timeout=PATIENCE)
    assert_says_no_team(wall)
    assert_no_tab_says_team(phone)


def test_enter_finds_a_person_only_when_one_name_matches(stage):
    phone = board(stage, night(stage, names=["Ann Lee", "Ann Ray", "Bob", "Cy"]), PHONE)
    box = phone.get_by_label("Find your name")
    box.fill("ann")
    box.press("Enter")
    expect(phone.locator("#matches button")).to_have_count(2)
    box.fill("ann r")
    box.press("Enter")
    expect(phone.locator("#team").get_by_role("heading", name="Ann Ray")).to_be_visible()


def test_the_longest_names_fit_the_wall_in_pairs(stage):
    desk = night(stage, names=AWKWARD_NAMES + PEOPLE[:2])
    wall = board(stage, desk)
    assert_fits_the_wall(wall)
    desk.post("/rounds/1/start")
    wall.locator("#games").wait_for()
    assert_fits_the_wall(wall)


def test_under_progressive_a_person_learns_the_move_at_once_and_the_seat_when_it_is_drawn(stage):
    desk = night(stage, "progressive", PEOPLE[:8])
    north_south_win(desk, 1)
    north, south, east, west = four_in(desk.get("/rounds/1/games/2"))
    tablet, phone = Tablet(stage.open(desk.table_link(2), PHONE)), board(stage, desk, PHONE)
    tablet.sees(f"{north} & {south}Up to table 1{east} & {west}Stay at table 2")
    choose(phone, south)
    expect(phone.locator(".fixture").last).to_contain_text("Up to table 1")
    desk.post("/rounds/1/close")
    table, seat, partner = seat_of(south, desk.get("/rounds/2"))
    assert table == 1
    tablet.sees(f"{south}Round 2, {seat}, with {partner}Table 1")
    expect(phone.locator(".fixture")).to_have_count(1, timeout=PATIENCE)
    expect(phone.locator(".fixture")).to_contain_text(f"Table 1{seat}, with {partner}", timeout=PATIENCE)


def test_a_person_in_the_queue_is_told_their_partner_and_then_their_table(stage):
    desk = night(stage, names=PEOPLE[:8], tables=1)
    desk.post("/rounds/1/start")
    north, south, east, west = four_in(desk.get("/queue")["waiting"][0])
    tablet, phone = Tablet(stage.open(desk.table_link(1), PHONE)), board(stage, desk, PHONE)
    choose(phone, west)
    expect(phone.locator(".fixture")).to_contain_text(f"With {east}, against {north} & {south}Number 1")
    assert_no_tab_says_team(phone)

    tablet.play((13, 13), (5, 0))
    from_paper(desk, 1, 1)
    expect(tablet.page.locator("#scores .team")).to_have_text([north, south, east, west], timeout=PATIENCE)
    expect(phone.locator(".fixture.called")).to_contain_text(f"Table 1West, with {east}", timeout=PATIENCE)
    assert_says_no_team(tablet.page)
    assert_no_tab_says_team(phone)


def test_each_person_has_a_tally_card_and_no_printout_says_team(stage):
    desk = night(stage)
    rounds = desk.get("/rounds")["rounds"]
    name = rounds[0]["byes"][0]["name"]
    page = opened(stage, desk, "schedules")
    expect(page.locator(".tally h2")).to_have_text(PEOPLE)
    assert cells(page.locator(".tally").nth(PEOPLE.index(name)).locator("tbody tr")) == [
        ["1", "Sit out: you score your average", ""],
        *([str(round["number"]), *map(str, seat_of(name, round)), ""] for round in rounds[1:]),
    ]
    assert pages_on_a4_and_letter(page) == [2, 2]
    assert_sound(page)
    for title in ("Table cards", "Score sheets", "Scoreboard poster", "Rules", "Standings", "Tally cards"):
        page.get_by_role("link", name=title).click()
        expect(page).to_have_title(f"{title} · Spring Open")
        assert_says_no_team(page)
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(6)


def test_tally_cards_print_blank_before_the_draw_and_fit_their_pages_with_the_longest_names(stage):
    names = [letter + "W" * 79 for letter in "ABCD"]
    desk = stage.tournament(
        names, name="W" * 80, entry="individual", stages=[{"draw": "rotating", "rounds": 11}]
    )
    page = opened(stage, desk, "schedules")
    assert cells(page.locator(".tally").first.locator("tr"))[-2:] == [
        ["11", "", "", "", ""],
        ["Add 50 for a win", "Total", ""],
    ]
    desk.post("/draw")
    page = opened(stage, desk, "schedules")
    assert pages_on_a4_and_letter(page) == [2, 2]
