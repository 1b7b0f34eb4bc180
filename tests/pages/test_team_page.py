"""A team's own page, from the waiting list to the prizes."""

import re

from playwright.sync_api import expect

from tests.pages.players import form_link, on_offer, open_own_page, press, sees, signups_of
from tests.pages.stage import AWKWARD_NAMES, PHONE, SET_HIDDEN, assert_sound
from tests.pages.test_calls import COUNT_TONES, end_game_at, names_in, on_tables
from tests.pages.test_scoreboard import from_paper, north_south_win

COUNT_ALERTS = COUNT_TONES + "window.shakes = 0; navigator.vibrate = () => ++window.shakes;"
ALERTS = "[tones / 2, shakes]"
NOTIFICATIONS = """async () => {
    const worker = await navigator.serviceWorker.ready;
    return (await worker.getNotifications()).map(({ title }) => title);
}"""


def counting(page):
    page.add_init_script(COUNT_ALERTS)


def turn_on_alerts(page):
    page.get_by_role("button", name="Turn on alerts").click()
    page.wait_for_function("() => window.shakes === 1")


def test_a_team_moves_up_the_waiting_list_pays_checks_in_and_cancels(stage):
    desk = on_offer(stage, ["Aces"], capacity=1, fee_cents=2500, payment_url="https://pay.example/spades")
    path = "/signups/{id}".format(**desk.post("/signups", {"name": "Kings", "players": ["Ann", "Bob"]}))
    page = open_own_page(stage, desk, "Kings")
    sees(page, "#entry", "You are number 1 in line")
    expect(page.locator("#entry a")).to_have_count(0)

    desk.send("PATCH", "", {"signup": {"capacity": 2, "check_in_open": True}})
    desk.send("PATCH", path, {"paid_cents": 1000})
    sees(page, "#entry", "To pay: $15 of $25")
    sees(page, "#news", "You are in")
    expect(page.get_by_role("link", name="Pay $15")).to_have_attribute("href", "https://pay.example/spades")
    assert_sound(page)
    page.get_by_role("button", name="Check in").dblclick()
    sees(page, "#entry", "You are checked in")
    assert desk.get(path)["checked_in"]

    press(page, "Cancel sign-up")
    assert_sound(page)
    press(page, "No, keep it")
    assert desk.get(path)["status"] == "accepted"
    press(page, "Cancel sign-up")
    press(page, "Yes, cancel it")
    sees(page, "#entry", re.compile(r"Cancelled.*You paid \$10"))
    assert desk.get(path)["status"] == "cancelled"


def test_a_single_waits_for_a_partner_and_the_poster_leads_back_to_the_page(stage):
    desk = on_offer(stage)
    for name in ("Ann", "Bob"):
        desk.post("/signups", {"players": [name]})
    page = open_own_page(stage, desk, "Ann")
    sees(page, "#entry", "Waiting for a partner")
    desk.post("/signups/pairs", {"by_lot": True})
    sees(page, "h1", "Bob")
    expect(page.locator("#entry")).not_to_contain_text("Waiting")
    desk.send("PATCH", "", {"signup": {"check_in_open": True}})
    page.goto(stage.url + form_link(desk))
    press(page, "Open your page")
    press(page, "Check in")
    sees(page, "#entry", "once your partner has checked in")


def test_a_call_alerts_a_phone_in_a_pocket_once_and_a_reload_does_not(stage):
    desk = on_tables(stage, 2, AWKWARD_NAMES)
    us, them = names_in(desk.get("/queue")["waiting"][0])
    page = open_own_page(stage, desk, us, counting)
    sees(page, "#team", f"minutesAgainst {them}Number 1 in the queue")
    sees(page, "#alerts", "no sound until you tap")
    turn_on_alerts(page)
    sees(page, "#alerts", re.compile("Sound is on.*no notifications on the hall"))

    page.evaluate(SET_HIDDEN, True)
    end_game_at(desk, 2)
    sees(page, "#team .called", "Table 2")
    sees(page, "#phase", "Table 2 · Clock starts in")
    page.evaluate(SET_HIDDEN, False)
    game = desk.get("/tables/2")["game"]
    desk.post("/rounds/1/pause")
    sees(page, "#phase", "paused")
    assert page.evaluate(ALERTS) == [2, 2]
    assert_sound(page)

    page.reload()
    sees(page, "#team", "Table 2")
    assert page.evaluate(ALERTS) == [0, 0]
    page.click("h1")
    press(page, "Turn off alerts")
    desk.send("PUT", f"/rounds/1/games/{game['table']}/place", {"at_table": None, "held": True})
    sees(page, "#news", "back in the queue")
    assert page.evaluate(ALERTS) == [0, 0]


def test_over_https_the_start_is_a_notification_and_the_redraws_before_it_are_not(stage):
    # Browsers trust 127.0.0.1 as they do https.
    stage.url = stage.server.url
    desk = stage.tournament(["Aces", "Kings"], stages=[{"draw": "random", "rounds": 1}])
    desk.post("/draw")

    def allowing(page):
        counting(page)
        page.context.grant_permissions(["notifications"])

    page = open_own_page(stage, desk, "Aces", allowing)
    turn_on_alerts(page)
    sees(page, "#alerts", "Notifications are on")
    sees(page, "#team", "against KingsThe draw can change")
    desk.post("/teams", {"teams": [{"name": "Queens"}, {"name": "Jacks"}]})
    desk.send("DELETE", f"/teams/{signups_of(desk)[1]['team']}")
    desk.post("/teams", {"teams": [{"name": "Tens"}]})
    sees(page, "#team", re.compile("against (Queens|Jacks|Tens)"))
    assert page.evaluate("shakes") == 1

    game = next(game for game in desk.post("/rounds/1/start")["games"] if "Aces" in names_in(game))
    sees(page, "#news", "Round 1 has started")
    expected = [f"Go to table {game['table']}"]
    assert any(page.evaluate(NOTIFICATIONS) == expected for _ in range(200))


def test_it_lists_results_keeps_hidden_ones_hidden_and_ends_with_the_champions(stage):
    desk = stage.tournament(["Aces", "Kings"], stages=[{"draw": "random", "rounds": 2, "rematches": True}])
    desk.send("PATCH", "", {"hide_from_round": 2})
    north_south_win(desk, 1)
    desk.post("/rounds/1/close")
    us, them = names_in(desk.get("/rounds/1/games/1"))
    page = open_own_page(stage, desk, us)
    sees(page, "#results", f"Round 1Against {them}Won")
    sees(page, "#team", "Rank 1")

    is_north = names_in(desk.post("/rounds/2/start")["games"][0])[0] == us
    from_paper(desk, 2, 1, *((437, 111) if is_north else (111, 437)))
    sees(page, "#results", f"Round 2Against {them}Hidden")
    desk.post("/rounds/2/close")
    expect(page.locator("#alerts")).to_be_hidden(timeout=20_000)
    sees(page, "#team", "1 won, 0 lost · as after round 1")
    assert not re.search("437|null|Champions|Final results", page.locator("body").inner_text())

    desk.post("/reveal")
    sees(page, "#results", "Won437 to 111")
    sees(page, "#champion", "Well played")
    assert_sound(page)


def test_a_wrong_link_says_so_and_so_does_a_page_that_is_out_of_date(stage, desk):
    page = stage.open(f"/team#tournament={desk.id}&signup=1&token=wrong", PHONE)
    sees(page, "#trouble", "This link does not work")
    page = open_own_page(stage, desk, "Aces")
    page.context.set_offline(True)
    sees(page, "#trouble", "Not up to date")
    page.context.set_offline(False)
    expect(page.locator("#trouble")).to_be_hidden(timeout=20_000)
