"""Six teams, five rounds, and every write made by a click. The API is only read, to check the pages."""

from collections import Counter

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, PROJECTOR, Desk
from tests.pages.tablet import Tablet
from tests.support.server import ADMIN_KEY

TEAMS = ["Aces", "Kings", "Queens", "Jacks", "Deuces", "Late Shift"]
AN_HOUR_SLOW = "const trueNow = Date.now; Date.now = () => trueNow() - 3_600_000;"
BUZZER_ROUND = 2


def play_across_the_buzzer(organizer, tablets):
    """Gives each table's final score. North-south leads everywhere, after one hand of 71 to 50."""
    offline, slow, idle = tablets
    offline.go_offline()
    offline.play(ns=(6, 6), ew=(6, 7))
    organizer.extend(-20)

    # By its own clock this tablet has an hour in hand, but its hand is the one that ends the game.
    slow.sees("Time is up", "#clock")
    slow.play(ns=(4, 4), ew=(8, 9), before_buzzer=False)
    slow.sees("Final score")
    idle.sees("Time is up", "#clock")
    idle.finish()

    offline.sees_unsent(1)
    offline.go_online()
    offline.sees("Time is up", "#clock")
    offline.play(ns=(9, 9), ew=(5, 4), before_buzzer=False)
    offline.sees_scores(221, 61)
    offline.confirm()
    return [(221, 61), (111, 131), (71, 50)]


def test_a_tournament_is_run_from_nothing_to_its_champion(stage):
    organizer = Organizer.as_admin(stage)
    organizer.create("Spring Open")
    organizer.enter_teams(TEAMS)
    organizer.draw()
    desk = Desk(stage.server.http, {"id": organizer.tournament_id, "organizer_token": ADMIN_KEY})
    tablets = [
        Tablet(
            stage.open(
                desk.table_link(table), PHONE, lambda page, script=script: page.add_init_script(script)
            )
        )
        for table, script in enumerate(("", AN_HOUR_SLOW, ""), 1)
    ]

    points = Counter()
    for round in range(1, 6):
        organizer.start(round)
        for tablet in tablets:
            tablet.sees_round(round)
            tablet.play(ns=(7, 8), ew=(5, 5))
            tablet.sees_scores(71, 50)
        scores = play_across_the_buzzer(organizer, tablets) if round == BUZZER_ROUND else [(71, 50)] * 3
        organizer.close(round, force=round != BUZZER_ROUND)
        for game, (ns, ew) in zip(desk.get(f"/rounds/{round}")["games"], scores, strict=True):
            points[game["ns"]["team"]["name"]] += ns + 50 * (ns > ew)
            points[game["ew"]["team"]["name"]] += ew + 50 * (ew > ns)

    standings = desk.get("/standings")
    assert {row["team"]["name"]: row["points"] for row in standings["standings"]} == points
    board = stage.open(f"/scoreboard#tournament={desk.id}", PROJECTOR)
    expect(board.locator("#champion")).to_contain_text(standings["winners"][0]["name"], timeout=20_000)
