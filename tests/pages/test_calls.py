"""Games called to tables, as the players see them: on the wall, on a phone, at a table and on paper."""

import re

from playwright.sync_api import expect

from tests.pages.stage import AWKWARD_NAMES, PHONE, assert_sound
from tests.pages.tablet import PATIENCE, Tablet
from tests.pages.test_scoreboard import assert_fits_the_wall, board, choose, from_paper, started

TEAMS = ["Aces", "Kings", "Queens", "Jacks", "Tens", "Nines"]
COUNT_TONES = """window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...at) { window.tones++; start.apply(this, at); };"""


def on_tables(stage, tables, names=TEAMS):
    return started(stage, names, stages=[{"draw": "random", "rounds": 3, "tables": tables}])


def names_in(game):
    return [game[side]["team"]["name"] for side in ("ns", "ew")]


def end_game_at(desk, table):
    game = desk.get(f"/tables/{table}")["game"]
    from_paper(desk, game["round"], game["table"])


def test_the_wall_calls_a_game_to_its_table_with_a_chime_until_the_teams_sit_down(stage):
    desk = on_tables(stage, 2, AWKWARD_NAMES)
    page = board(stage, desk, prepare=lambda page: page.add_init_script(COUNT_TONES))
    first = desk.get("/queue")["waiting"][0]
    expect(page.locator(".turn").first.locator("bdi")).to_have_text(names_in(first))
    assert_fits_the_wall(page)
    assert_sound(page)
    page.get_by_role("button", name="Chime at a call").click()
    page.wait_for_function("() => window.tones === 2")

    end_game_at(desk, 1)
    call = page.locator(".call", has_text="Now at table 1")
    expect(call.locator("bdi")).to_have_text(names_in(first), timeout=PATIENCE)
    assert (first["table"], page.evaluate("window.tones")) == (3, 4)
    Tablet(stage.open(desk.table_link(1), PHONE)).bid(5, 5)
    expect(call).to_have_count(0, timeout=PATIENCE)


def test_a_phone_says_when_its_team_is_likely_to_play_and_then_where(stage):
    desk = on_tables(stage, 2)
    us, them = names_in(desk.get("/queue")["waiting"][0])
    page = board(stage, desk, PHONE)
    choose(page, us)
    expect(page.locator("#team")).to_contain_text(
        re.compile(rf"In about \d+ minutesAgainst {them}Number 1 in the queue")
    )
    assert_sound(page)
    end_game_at(desk, 2)
    expect(page.locator("#team .called strong")).to_have_text("Table 2", timeout=PATIENCE)
    expect(page.locator("#phase")).to_have_text("Table 2 · Clock starts in")


def test_the_bracket_names_only_the_tables_that_its_games_have_now(stage):
    desk = started(stage, stages=[{"draw": "single_elimination", "tables": 1}])
    end_game_at(desk, 1)
    page = board(stage, desk)
    at_a_table = page.locator(".match", has=page.locator(".badge"))
    expect(at_a_table.locator("bdi")).to_have_text(names_in(desk.get("/tables/1")["game"]), timeout=PATIENCE)
    expect(at_a_table.locator(".badge b")).to_have_text("1")
    expect(page.locator(".match .side b:not(:empty)")).to_have_text(["300", "200", "0", "0"])
    assert_fits_the_wall(page)


def test_open_play_lists_the_free_teams_and_counts_down_to_the_last_call(stage):
    desk = started(stage, TEAMS, stages=[{"draw": "open_play", "tables": 1, "seconds": 7200}])
    free = [team["name"] for team in desk.get("/queue")["free_teams"]]
    page = board(stage, desk)
    expect(page.locator(".turn bdi")).to_have_text(free)
    expect(page.locator("#clock")).to_contain_text("1:59:")
    page.get_by_role("button", name="Find your team").click()
    choose(page, free[2])
    expect(page.locator("#team")).to_contain_text("Number 3 in the queue")


def test_a_table_says_where_its_game_has_gone_and_warns_other_teams_while_offline(stage):
    desk = on_tables(stage, 4)
    game = desk.get("/tables/1")["game"]
    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    tablet.sees("Clock starts in", "#clock")
    tablet.go_offline()
    tablet.play((5, 8), (5, 5))
    tablet.sees("Unless you are {} and {}, keep score on paper".format(*names_in(game)))
    desk.send("PUT", f"/rounds/1/games/{game['table']}/place", {"at_table": 4})
    tablet.go_online()
    tablet.sees("This game has moved to table 4")
    tablet.sees("{} against {}: Hand 1 is with the organizer".format(*names_in(game)))
    assert_sound(tablet.page)


def test_a_late_hand_stays_on_the_page_when_a_correction_has_taken_its_game_from_the_bracket(stage):
    desk = started(stage, TEAMS[:4], stages=[{"draw": "single_elimination", "tables": 1}])
    for _ in range(2):
        end_game_at(desk, 1)
    final = desk.get("/tables/1")["game"]
    tablet = Tablet(stage.open(desk.table_link(1), PHONE))
    tablet.sees("Clock starts in", "#clock")
    tablet.go_offline()
    tablet.play((5, 8), (5, 5))
    desk.send("PUT", "/rounds/2/games/1/place", {"at_table": None, "held": True})
    from_paper(desk, 1, 1, ns=200, ew=300)
    assert names_in(desk.get("/tables/1")["game"]) != names_in(final)
    tablet.go_online()
    for _ in range(2):
        tablet.sees("Hand 1 was not accepted")
        tablet.sees("{} bid 5 and took 8".format(*names_in(final)))
        tablet.page.reload()


def test_a_schedule_gives_a_table_only_for_a_game_that_has_one(stage):
    desk = on_tables(stage, 2)
    end_game_at(desk, 1)
    team, _ = names_in(desk.get("/tables/1")["game"])
    page = stage.open(f"/print#tournament={desk.id}&sheet=schedules")
    slip = page.locator(".slip").filter(has=page.get_by_role("heading", name=team))
    expect(slip.locator("tbody td:nth-child(2)")).to_have_text(["1", "When called", "When called"])
