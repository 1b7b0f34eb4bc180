"""On a laptop, pages change when an event comes."""

import signal
from contextlib import closing
from shutil import copytree

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, PROJECTOR, WITHOUT_POLLING, Stage
from tests.pages.tablet import PATIENCE, Tablet
from tests.pages.test_calls import end_game_at, names_in, on_tables
from tests.support.hall import hand
from tests.support.server import serving

GAME = "/rounds/1/games/1"
STREAMS_HELD = "Object.keys(localStorage).filter((key) => key.startsWith('spadeboard-stream-')).length"


def pushed(stage, link, size=PHONE):
    """A page that never polls, once its stream is open."""
    opened = []

    def prepare(page):
        page.add_init_script(WITHOUT_POLLING)
        page.on("response", lambda reply: opened.append(reply.headers.get("content-type")))

    page = stage.open(link, size, prepare)
    while "text/event-stream" not in opened:
        page.wait_for_event("response")
    return page


def sees(page, selector, words):
    expect(page.locator(selector).first).to_contain_text(words, timeout=PATIENCE)


def test_a_hand_and_a_pause_reach_every_page_with_no_polling(stage, desk):
    wall = pushed(stage, f"/scoreboard#tournament={desk.id}", PROJECTOR)
    organizer = Organizer(pushed(stage, f"/organizer#tournament={desk.id}&token={desk.token}"))
    tablet = Tablet(pushed(stage, desk.table_link(1)))
    desk.post(f"{GAME}/hands", hand(1, (7, 8), (6, 5)))
    sees(wall, ".game .side b", "71")
    sees(organizer.page, "#main", "71")
    tablet.sees_scores(71, -60)
    desk.post("/rounds/1/pause")
    sees(wall, "#phase", "Paused")
    expect(organizer.step).to_contain_text("paused", ignore_case=True, timeout=PATIENCE)
    tablet.sees("Paused", "#clock")


def test_a_table_hears_of_each_game_that_comes_or_goes_with_no_polling(stage):
    desk = on_tables(stage, 2)
    waiting = desk.get("/queue")["waiting"][0]
    tablet = Tablet(pushed(stage, desk.table_link(1)))
    end_game_at(desk, 1)
    tablet.sees(names_in(waiting)[0], "#scores")
    desk.send("PATCH", "/tables/1", {"closed": True})
    desk.send("PUT", f"/rounds/{waiting['round']}/games/{waiting['table']}/place", {"at_table": None})
    tablet.sees("This game is back in the queue")


def test_a_table_reads_nothing_for_another_tables_game(stage, desk):
    tablet, asked = Tablet(pushed(stage, desk.table_link(1))), []
    desk.post(f"{GAME}/hands", hand(1, (7, 8), (6, 5)))
    tablet.sees_scores(71, -60)
    tablet.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    desk.post("/rounds/1/games/2/hands", hand(1, (7, 8), (6, 5)))
    desk.post("/rounds/1/games/2/finish")
    desk.post(f"{GAME}/hands", hand(2, (7, 8), (6, 5)))
    tablet.sees_scores(142, -120)
    assert asked == ["1?details=true"]


def test_a_hand_goes_at_once_from_a_browser_with_eight_tabs_in_view(stage, desk):
    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    walls = [tablet.page.context.new_page() for _ in range(7)]
    for wall in walls:
        wall.goto(f"{stage.url}/scoreboard#tournament={desk.id}&view=wall")
        wall.locator(".panel").first.wait_for()
    assert tablet.page.evaluate(STREAMS_HELD) == 3
    tablet.play((7, 8), (6, 5))
    for wall in walls:
        sees(wall, ".game .side b", "71")


def test_a_scoreboard_follows_a_server_that_comes_back_with_less_than_it_had(browser, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    with serving(first) as server:
        laptop = Stage(browser, server, server.url)
        desk = laptop.tournament()
        desk.post("/rounds/1/start")
        server.stop(signal.SIGINT)
    copytree(first, second)
    port = ("--port", server.url.rpartition(":")[2])
    with closing(laptop):
        with serving(first, options=port) as server:
            desk.http = server.http
            wall = laptop.open(f"/scoreboard#tournament={desk.id}", PROJECTOR)
            for number in (1, 2, 3):
                desk.post(f"{GAME}/hands", hand(number, (7, 8), (6, 5)))
            sees(wall, ".game .side b", "213")
        with serving(second, options=port) as server:
            desk.http = server.http
            desk.post(f"{GAME}/hands", hand(1, (5, 8), (6, 5)))
            sees(wall, ".game .side b", "53")
    assert laptop.errors == []
