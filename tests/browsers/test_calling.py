"""Seven teams on two tables and then a knockout, with every write made by a click in Chromium."""

from collections import Counter

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, PROJECTOR, Desk
from tests.pages.tablet import PATIENCE, Tablet
from tests.support.server import ADMIN_KEY

# A team beats any that comes after it.
TEAMS = [f"Team {letter}" for letter in "ABCDEFG"]
WON, LOST = (13, 13), (5, 0)


def create(organizer):
    page = organizer.page
    page.get_by_label("Tournament name").fill("Two Tables")
    page.get_by_label("Score that wins").fill("100")
    page.get_by_text("Rounds and stages").click()
    page.get_by_label("Pairing").select_option(label="Round robin")
    organizer.press("Add stage")
    page.get_by_label("Teams that qualify").last.fill("4")
    organizer.press("Create tournament")
    organizer.step.wait_for()


def teams_at(tablet):
    return tablet.page.locator("#scores .team").all_text_contents()


def play_a_game(tablets, board):
    """At the first of `tablets` that has one, which then goes to the back. Gives its winner and loser."""
    while not any(each.page.locator("#step").count() for each in tablets):
        board.wait_for_timeout(100)
    tablet = next(each for each in tablets if each.page.locator("#step").count())
    tablets.sort(key=lambda each: each is tablet)
    teams, table = teams_at(tablet), tablet.page.locator("h1").text_content().lower()
    call = board.locator(".call", has_text=f"Now at {table}")
    expect(call.locator("bdi")).to_have_text(teams, timeout=PATIENCE)
    winner, loser = sorted(teams)
    tablet.play(*((WON, LOST) if teams[0] == winner else (LOST, WON)))
    tablet.sees(f"Won by {winner}")
    tablet.confirm("ns")
    tablet.page.click("button#confirm-ew")
    expect(tablet.page.locator("button#confirm-ew")).to_have_count(0)
    return winner, loser


def test_seven_teams_share_two_tables_and_the_best_four_play_off(stage):
    organizer = Organizer.as_admin(stage)
    create(organizer)
    organizer.enter_teams(TEAMS)
    organizer.draw(tables=2)
    desk = Desk(stage.server.http, {"id": organizer.tournament_id, "organizer_token": ADMIN_KEY})
    tablets = [Tablet(stage.open(desk.table_link(table), PHONE)) for table in (1, 2)]
    board = stage.open(f"/scoreboard#tournament={desk.id}", PROJECTOR)
    tablets[0].sees("This table is free")

    organizer.start_calling()
    results = [play_a_game(tablets, board) for _ in range(21)]
    assert len(set(results)) == 21
    wins = Counter(winner for winner, _ in results)
    assert {row["team"]["name"]: row["losses"] for row in desk.get("/standings")["standings"]} == {
        team: 6 - wins[team] for team in TEAMS
    }

    first, second, third, fourth = TEAMS[:4]
    organizer.start_calling()
    assert {play_a_game(tablets, board) for _ in range(2)} == {(first, fourth), (second, third)}
    assert play_a_game(tablets, board) == (first, second)

    expect(organizer.step).to_contain_text(f"Champion: {first}", timeout=PATIENCE)
    expect(board.locator("#champion strong")).to_have_text(first, timeout=PATIENCE)
    for tablet in tablets:
        tablet.sees("The tournament is over")
