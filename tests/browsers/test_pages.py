"""Each page works in WebKit and in Firefox, with no script error."""

import pytest

from tests.browsers.window import Window
from tests.pages.stage import Stage

GAME = "/rounds/1/games/1"
HAND = {"number": 1, "ns": {"bids": [12], "tricks": [13]}, "ew": {"bids": [4], "tricks": [0]}}
REFUSE_POLLS = """void (window.fetch = ((real) => (url, options) =>
    url.includes("/events") ? Promise.reject(new Error()) : real(url, options))(fetch))"""
SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def choose(window, key):
    """Until it takes, since the pad may absorb a quick tap as the second of a double tap."""

    def is_chosen():
        window.tap(key)
        return window.count(f"{key}:checked")

    window.until(is_chosen, f"choose {key}")


def play(window, number, bids, taken):
    window.sees(f"Hand {number}: bids", "#step")
    choose(window, f"#bids-ns-0-{bids[0]}")
    choose(window, f"#bids-ew-0-{bids[1]}")
    window.press("Next: tricks")
    choose(window, f"#tricks-ns-0-{taken}")
    window.press("Save hand")
    window.until(lambda: not window.count("#tricks-ns-0"), "save the hand")


def test_a_game_is_played_through_an_offline_spell_and_a_reload(window, desk, network):
    window.open(desk.table_link(1))
    play(window, 1, bids=(7, 5), taken=8)
    window.sees("71", "#score-ns")
    window.run("navigator.serviceWorker.ready.then(() => null)")

    network.state = "cut"
    play(window, 2, bids=(6, 6), taken=6)
    window.reload()
    play(window, 3, bids=(9, 5), taken=9)
    assert window.count("tr.unsent") == 2
    assert len(desk.get(GAME)["hands"]) == 1

    network.state = "up"
    window.sees("221", "#score-ns")
    play(window, 4, bids=(13, 4), taken=13)
    window.sees("Final score")
    game = desk.get(GAME)
    assert [hand["ns"]["tricks"] for hand in game["hands"]] == [[8], [6], [9], [13]]
    assert (game["status"], game["ns"]["score"], game["ew"]["score"]) == ("final", 351, 21)
    assert window.run(SPILL) <= 0


@pytest.mark.parametrize("view", ["list", "wall"])
def test_the_scoreboard_follows_a_hand(window, desk, view):
    window.open(f"/scoreboard#tournament={desk.id}&view={view}")
    window.sees("Round 1 of 5", "#phase")
    assert window.count("html.wall") == (view == "wall")
    assert window.run(SPILL) <= 0
    desk.post(f"{GAME}/hands", HAND)
    window.sees("121", "#panels")


def test_each_of_the_organizers_tabs_opens_and_a_dialog_is_answered(window, desk):
    window.open(f"/organizer#tournament={desk.id}&token={desk.token}")
    for tab in ("teams", "paper", "standings", "log", "links", "settings", "tables"):
        window.tap(f"#tab-{tab}")
        window.sees(tab.title(), f"#tab-{tab}[aria-current]")
        assert window.text("nav + div").strip()
        assert window.run(SPILL) <= 0, tab
    window.tap("#table-1-1")
    window.sees("Round 1, table 1")
    ends_at = desk.get(GAME)["ends_at"]
    window.press("Add time")
    window.press("Change the clock")
    window.until(lambda: desk.get(GAME)["ends_at"] > ends_at, "add time")


def test_a_hand_reaches_the_scoreboard_by_stream(driver, server, desk):
    """Not through the `network`, which cannot carry a stream."""
    window = Window(driver, server.url)
    window.open(f"/scoreboard#tournament={desk.id}")
    window.until(lambda: window.run("localStorage['spadeboard-stream-1']"), "open a stream")
    window.run(REFUSE_POLLS)
    desk.post(f"{GAME}/hands", HAND)
    window.sees("121", "#panels")
    driver.get("about:blank")


def test_the_overlay_follows_a_hand(window, desk):
    window.open(f"/overlay#tournament={desk.id}&table=1")
    window.sees("Table 1", "h1")
    desk.post(f"{GAME}/hands", HAND)
    window.sees("121", "#panel")
    assert window.run(SPILL) <= 0


def test_a_couple_signs_up_checks_in_and_pays_at_the_door(window, server):
    desk = Stage(None, server, server.url).tournament(signup={"fee_cents": 2000, "check_in_open": True})
    window.open(desk.get("/signups")["url"].removeprefix(server.url))
    window.type("#player", "Zoe")
    window.type("#partner", "Yan")
    assert window.run(SPILL) <= 0
    window.press("Sign up")
    window.tap("#own a")
    window.sees("To pay", "#entry")
    window.press("Check in")
    window.until(lambda: desk.get("/signups")["totals"]["checked_in"], "check in")
    window.press("Turn on alerts")
    assert window.run(SPILL) <= 0

    window.open(f"/organizer#tournament={desk.id}&token={desk.token}&tab=door")
    window.type("[type=search]", "zoe")
    window.until(lambda: window.count(".door li") == 1, "find them")
    window.sees("✓ Here", ".door li")
    window.tap("[id^=paid_cents]")
    window.sees("Yan: paid", ".report")
    assert desk.get("/signups")["totals"]["paid_cents"] == 2000
    assert window.run(SPILL) <= 0


def test_a_teams_page_tells_of_its_table_when_the_round_starts(window, server):
    desk = Stage(None, server, server.url).tournament()
    window.open(desk.get("/signups")["signups"][0]["url"].removeprefix(server.url))
    window.sees("Spring Open", "#event")
    desk.post("/rounds/1/start")
    window.sees("Table", "#team")
    window.sees("able ", "#news")


def test_each_printout_is_drawn(window, desk):
    window.open(f"/print#tournament={desk.id}&token={desk.token}")
    window.sees("Spring Open", "#paper")
    for sheet in ("schedules", "scoresheets", "rules", "standings"):
        before = window.text("#paper")
        window.tap(f"#sheets a[href*='sheet={sheet}']")
        window.until(lambda old=before: window.text("#paper") not in ("", old), f"see the {sheet}")


def test_the_api_reference_opens_at_a_route(window):
    window.open("/docs#list_tables")
    window.sees("1 to 2048", ".route[open]")


def test_a_refused_script_and_stylesheet_are_fetched_again(window, desk, network):
    asked = []
    network.refuses = lambda path: asked.append(path) or ("/assets/" in path and asked.count(path) <= 2)
    window.open(f"/scoreboard#tournament={desk.id}")
    window.sees("Spring Open", "#name")
    window.until(lambda: window.run("getComputedStyle(document.body).marginTop") != "8px", "see the styles")


def test_a_script_error_would_be_noticed(window, network):
    noting = network.rewrite
    network.rewrite = lambda path, body: noting(path, body) + b"\nmissing();" * path.endswith(".js")
    window.open("/docs")
    window.until(lambda: "missing" in str(window.errors()), "notice the error")
    window.run("sessionStorage.clear()")
