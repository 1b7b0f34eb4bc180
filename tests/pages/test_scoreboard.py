"""The scoreboard, on a wall and on a phone."""

import re
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from time import sleep

import pytest
from playwright.sync_api import expect

from tests.pages.stage import (
    AWKWARD_NAMES,
    PHONE,
    PROJECTOR,
    SET_HIDDEN,
    TABLET,
    WITHOUT_STREAMS,
    assert_sound,
)
from tests.support.hall import hand

SPILLS = """[...document.querySelectorAll("tr, li, #clock, #champion")].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.bottom > innerHeight || box.right > innerWidth;
}).length"""
CUT_NAMES = """[...document.querySelectorAll(".page bdi")].filter((name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const inner = text.getBoundingClientRect();
    const outer = name.closest(".seat, .game, .call, .match, td").getBoundingClientRect();
    return inner.right > outer.right + 1 || inner.bottom > outer.bottom + 3 || inner.top < outer.top - 3;
}).map((name) => name.textContent)"""
CHURCHES = ["Mount Zion Baptist Church Men", "Mount Zion Baptist Church Women"]
NOTE_WAITS = """addEventListener("readystatechange", () => {
    const wait = setTimeout;
    window.setTimeout = (resume, ms) => {
        if (ms === 2500) document.body.classList.add("waiting");
        return wait(resume, ms);
    };
}, { once: true, capture: true })"""


def started(stage, names=AWKWARD_NAMES, **settings):
    desk = stage.tournament(names, **settings)
    desk.post("/rounds/1/start")
    return desk


def board(stage, desk, size=PROJECTOR, prepare=None):
    page = stage.open(f"/scoreboard#tournament={desk.id}", size, prepare)
    page.locator(".panel").first.wait_for()
    return page


def fake_clock(page):
    """It hides the sizes of what was loaded, so `assert_sound` needs a page without it."""
    page.clock.install()


def polls(page, count):
    """What the board reads in its next `count` polls, with the waits between them skipped."""
    asked = []
    page.on("request", note := lambda request: asked.append(request.url.partition("?")[0].split("/", 6)[6:]))
    for _ in range(count):
        page.locator("body.waiting").wait_for()
        page.evaluate("document.body.classList.remove('waiting')")
        page.clock.fast_forward(2500)
    page.locator("body.waiting").wait_for()
    page.remove_listener("request", note)
    return Counter("".join(path) or "tournament" for path in asked)


def stepped_clock(page):
    """Time passes only in `polls`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_init_script(WITHOUT_STREAMS)
    page.add_init_script(NOTE_WAITS)


def await_event(desk, type):
    for _ in range(400):
        if any(event["type"] == f"spadeboard.{type}" for event in desk.get("/events")["events"]):
            return
        sleep(0.05)
    pytest.fail(f"No {type} reached the feed.")


def play_round(desk, number):
    for game in desk.post(f"/rounds/{number}/start")["games"]:
        desk.post(f"/rounds/{number}/games/{game['table']}/hands", hand(1, (7, 8), (6, 5)))
    desk.post(f"/rounds/{number}/close", {"force": True, "break_seconds": 300})


def from_paper(desk, round, table, ns=300, ew=200):
    ruling = {"kind": "result", "ns": ns, "ew": ew, "reason": "Paper"}
    return desk.post(f"/rounds/{round}/games/{table}/rulings", ruling)


def north_south_win(desk, number):
    games = desk.post(f"/rounds/{number}/start")["games"]
    for game in games:
        from_paper(desk, number, game["table"])
    return games


def choose(page, name):
    if page.locator("#change").count():
        page.click("#change")
    page.get_by_label("Find your").fill(name)
    page.locator("#matches button").first.click()


def assert_fits_the_wall(page):
    for width, height in (TABLET, PROJECTOR):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert (page.evaluate(SPILLS), page.evaluate(CUT_NAMES)) == (0, [])
    assert_sound(page)


def test_the_wall_shows_the_clock_and_every_name_as_text(stage):
    desk = started(stage)
    page = board(stage, desk)
    expect(page.locator("#clock")).to_have_text(re.compile(r"(20:00|19:\d\d)"))
    assert sorted(page.locator("#standings bdi").all_text_contents()) == sorted(AWKWARD_NAMES)
    expect(page.locator("td.rank")).to_have_count(0)
    (code,) = desk.post("/qr", {"links": [page.url]})["codes"]
    expect(page.get_by_role("img", name="QR code")).to_have_attribute("src", code)
    assert_fits_the_wall(page)


def test_a_minute_with_a_hand_costs_24_polls_and_one_refresh(stage):
    desk = started(stage)
    await_event(desk, "round.started")
    page = board(stage, desk, prepare=stepped_clock)
    assert polls(page, 1)["standings"] == 1, "The first read may have been stale."
    polls(page, 3)
    desk.post("/rounds/1/games/1/hands", hand(1, (7, 8), (6, 5)))
    assert polls(page, 24) == {"events": 24, "tournament": 1, "standings": 1, "rounds/1": 1, "rounds/2": 1}


def test_a_hand_and_a_result_reach_the_wall(stage):
    desk = started(stage)
    await_event(desk, "round.started")
    page = board(stage, desk, prepare=stepped_clock)
    polls(page, 2)
    desk.post("/rounds/1/games/1/hands", hand(1, (7, 8), (6, 5)))
    await_event(desk, "hand.recorded")
    assert polls(page, 2) == {"events": 2}
    expect(page.locator(".game").first.locator(".side b")).to_have_text(["71", "\N{MINUS SIGN}60"])
    desk.post("/rounds/1/games/1/finish")
    await_event(desk, "game.finished")
    polls(page, 4)
    expect(page.locator("td.points").first).to_have_text("121")
    expect(page.locator("td.rank").first).to_have_text("1")


def test_the_break_gives_the_wall_to_40_whole_names_with_their_tables_and_opponents(stage):
    desk = started(stage, [*AWKWARD_NAMES, *CHURCHES, *(f"Team {n}" for n in range(32))])
    page = board(stage, desk)
    play_round(desk, 1)
    expect(page.locator("#phase")).to_have_text("Break · Round 2 starts in", timeout=20_000)
    expect(page.locator("#clock")).to_have_text(re.compile(r"(5:00|4:\d\d)"))
    expect(page.locator(".panel h2")).to_have_text(["Round 2 seating"])
    seats = page.locator(".seat").evaluate_all(
        "(seats) => seats.map((seat) => [...seat.querySelectorAll('b, bdi')].map((each) => each.textContent))"
    )
    assert sorted(seats) == sorted(
        [str(game["table"]), game[us]["team"]["name"], game[them]["team"]["name"]]
        for game in desk.get("/rounds/2")["games"]
        for us, them in (("ns", "ew"), ("ew", "ns"))
    )
    assert_fits_the_wall(page)


def test_a_round_that_a_correction_drops_leaves_the_wall_at_the_next_poll(stage):
    desk = stage.tournament(AWKWARD_NAMES[:4], stages=[{"draw": "single_elimination"}])
    north_south_win(desk, 1)
    desk.post("/rounds/1/close")
    await_event(desk, "round.closed")
    page = board(stage, desk, prepare=stepped_clock)
    polls(page, 2)
    expect(page.locator(".panel h2")).to_have_text(["Final seating"])
    warnings = from_paper(desk, 1, 1, 250, 250)["warnings"]
    assert "round_dropped" in [warning["code"] for warning in warnings]
    await_event(desk, "game.corrected")
    polls(page, 1)
    expect(page.locator(".panel h2")).to_have_text(["Bracket"])


def test_time_is_not_up_at_a_table_with_extra_time_and_a_tie_gives_everyone_three_figures(stage):
    desk = started(stage, [*CHURCHES, "Aces", "Kings", "Queens", "Jacks"])
    game = desk.get("/rounds/1")["games"][2]
    from_paper(desk, 1, 1)
    from_paper(desk, 1, 2, 200, 200)
    desk.post("/rounds/1/extend", {"seconds": -1200})
    await_event(desk, "round.expired")
    page = board(stage, desk, prepare=stepped_clock)
    polls(page, 2)
    expect(page.locator("#phase")).to_have_text("Round 1 of 5 · Time is up")
    records = Counter(text.replace("\N{EN DASH}", "") for text in page.locator(".record").all_text_contents())
    assert records == {"WLT": 1, "100": 1, "010": 1, "001": 2, "000": 2}
    desk.post("/rounds/1/games/3/rulings", {"kind": "extra_time", "seconds": 300, "reason": "A ruling"})
    await_event(desk, "game.extended")
    polls(page, 1)
    expect(page.locator("#phase")).to_contain_text(re.compile(r"Time is up, except at table 3 \([45]:\d\d\)"))
    page.click("#view")
    choose(page, game["ns"]["team"]["name"])
    polls(page, 1)
    expect(page.locator("#phase")).to_have_text("Round 1 of 5 · Extra time at table 3")
    expect(page.locator("#clock")).to_have_text(re.compile(r"[45]:\d\d"))


def test_a_team_that_is_out_is_told_apart_from_one_that_waits_for_the_final(stage):
    desk = stage.tournament([*CHURCHES, "Aces", "Kings"], stages=[{"draw": "double_elimination"}])
    first = north_south_win(desk, 1)
    unbeaten = {game["ns"]["team"]["name"] for game in first}
    second = {game["ns"]["team"]["name"] in unbeaten: game for game in north_south_win(desk, 2)}
    desk.post("/rounds/2/close")
    page = board(stage, desk, PHONE)
    waiting, out = second[True]["ns"]["team"]["name"], second[False]["ew"]["team"]["name"]
    expect(page.locator(".seat", has_text="Waiting for the final").locator("bdi")).to_have_text(waiting)
    choose(page, waiting)
    expect(page.locator(".fixture")).to_have_text(
        "Next · Losers' finalStill inWaiting for the final, in round 4"
    )
    choose(page, out)
    expect(page.locator(".fixture")).to_have_text("Out of the tournament")
    page.goto(f"{stage.url}/print#tournament={desk.id}&sheet=schedules")
    for name, words in ((waiting, "Sits out this round"), (out, "Out")):
        slip = page.locator(".slip", has=page.get_by_role("heading", name=name))
        expect(slip.locator("tbody tr").nth(2).locator("td")).to_have_text(words)


def test_a_bracket_of_sixteen_long_names_fits_the_wall(stage):
    names = [*AWKWARD_NAMES, *(f"{church} {n}" for church in CHURCHES for n in range(5))]
    page = board(stage, started(stage, names, stages=[{"draw": "single_elimination"}]))
    assert sorted(page.locator(".match bdi").all_text_contents()) == sorted(names)
    assert_fits_the_wall(page)


def test_a_won_final_names_its_champion_before_the_close(stage):
    desk = stage.tournament(CHURCHES, stages=[{"draw": "single_elimination"}])
    (final,) = north_south_win(desk, 1)
    await_event(desk, "game.finished")
    page = board(stage, desk)
    expect(page.locator("#champion strong")).to_have_text(final["ns"]["team"]["name"])
    expect(page.locator("#phase")).to_have_text("The final is won")


def test_the_search_finds_players_and_ignores_apostrophes_accents_and_case(stage):
    desk = stage.tournament(["Auntie\N{RIGHT SINGLE QUOTATION MARK}s Aces", "Pop's Crew"])
    desk.post("/teams", {"teams": [{"name": "Cutters", "players": ["José O'Neal", "Søren Berg"]}]})
    page = board(stage, desk, PHONE)
    for typed, found in {
        "auntie's": ["Auntie\N{RIGHT SINGLE QUOTATION MARK}s Aces"],
        "POP\N{RIGHT SINGLE QUOTATION MARK}S": ["Pop's Crew"],
        "oneal jose": ["Cutters", "José O'Neal"],
        "soren": ["Cutters", "Søren Berg"],
        "nobody": [],
    }.items():
        page.get_by_label("Find your team").fill(typed)
        expect(page.locator("#matches bdi")).to_have_text(found)


def test_2048_teams_page_by_themselves(stage):
    desk = started(stage, [f"Team {n}" for n in range(1, 2049)], stages=[{"draw": "random", "rounds": 1}])
    page = board(stage, desk, prepare=fake_clock)
    assert page.evaluate(SPILLS) == 0
    page.clock.fast_forward(8000)
    expect(page.locator("#standings .pager")).to_have_text("2 / 74")
    expect(page.locator(".badge b").first).to_have_text("15")


@pytest.mark.parametrize(("draw", "rounds"), [("single_elimination", 2), ("double_elimination", 4)])
def test_a_knockout_shows_its_bracket_and_then_its_champion(stage, draw, rounds):
    desk = started(stage, AWKWARD_NAMES[:4], stages=[{"draw": draw}])
    page = board(stage, desk, prepare=fake_clock)
    expect(page.locator("#bracket")).to_contain_text("Winner at table 1")
    expect(page.locator(".match .badge b")).to_have_text(["1", "2"])
    assert page.evaluate(CUT_NAMES) == []
    if draw == "double_elimination":
        page.clock.fast_forward(8000)
        expect(page.locator("#bracket")).to_contain_text("Loser at table 1")
    for number in range(1, rounds + 1):
        play_round(desk, number)
    if desk.get()["status"] != "finished":
        play_round(desk, rounds + 1)
    page = board(stage, desk)
    champion = desk.get("/bracket")["champion"]["name"]
    expect(page.locator("#champion strong")).to_have_text(champion)
    assert_fits_the_wall(page)


def test_a_phone_remembers_its_team_with_its_table_and_next_opponent(stage):
    desk = started(stage)
    page = board(stage, desk, PHONE)
    page.get_by_label("Find your team").fill("ACES")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.reload()
    for when, fixture in zip(("Now", "Next"), desk.get("/teams/2")["schedule"], strict=False):
        shown = page.locator(".fixture", has_text=f"{when} · Round {fixture['round']}")
        expect(shown.locator("strong")).to_have_text(f"Table {fixture['table']}")
        expect(shown.locator("bdi")).to_have_text(fixture["opponent"]["name"])
    assert_sound(page)


def test_a_board_says_when_it_is_stale_and_rests_while_hidden(stage):
    page = board(stage, started(stage), prepare=fake_clock)
    page.context.set_offline(True)
    page.clock.fast_forward(11_000)
    expect(page.get_by_role("alert")).to_contain_text("Not up to date")
    assert page.evaluate(SPILLS) == 0
    page.evaluate(SET_HIDDEN, True)
    page.context.set_offline(False)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(20_000)
    assert asked == []
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_role("alert")).to_be_hidden(timeout=20_000)


def test_another_site_can_frame_the_board(stage, tmp_path):
    link = f"{stage.url}/scoreboard#tournament={started(stage).id}"
    (tmp_path / "index.html").write_text(f'<iframe sandbox="allow-scripts" src="{link}"></iframe>')
    page = stage.open("/health")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as club:
        Thread(target=club.serve_forever, daemon=True).start()
        page.goto(f"{stage.url.rpartition(':')[0]}:{club.server_port}/")
        club.shutdown()
    expect(page.frame_locator("iframe").locator("#phase")).to_have_text("Round 1 of 5", timeout=20_000)


def test_a_link_to_no_tournament_says_so(stage):
    page = stage.open("/scoreboard#tournament=nothing")
    expect(page.get_by_role("alert")).to_contain_text("no such tournament")
