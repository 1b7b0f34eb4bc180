"""A night of ten people, one of whom leaves in mid-game, with every write made by a click in Chromium."""

from math import floor
from statistics import mean

from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, PROJECTOR, Desk
from tests.pages.tablet import PATIENCE, Tablet
from tests.pages.test_individuals import assert_says_no_team
from tests.pages.test_scoreboard import choose
from tests.support.server import ADMIN_KEY

PEOPLE = ["Ann", "Bob", "Cleo", "Dev", "Esi", "Finn", "Gus", "Hana", "Ivy", "Jon"]
ROUNDS, BONUS = (1, 2, 3), 50


class Tally:
    """The night as the tables showed it, added up by hand."""

    def __init__(self):
        self.scores = {name: [] for name in PEOPLE}
        self.sit_outs = dict.fromkeys(PEOPLE, 0)
        self.partnerships = []

    def note(self, partners, score):
        self.partnerships.append(frozenset(partners))
        for name in set(partners) & set(PEOPLE):
            self.scores[name].append(score)

    def total(self, name):
        average = mean(self.scores[name])
        rounded = floor(abs(average) + 0.5) * (1 if average > 0 else -1)
        return sum(self.scores[name]) + self.sit_outs[name] * rounded


def four_at(tablet):
    """North, south, east and west."""
    return tablet.page.locator("#scores .team").all_text_contents()


def north_south_win(tablet, tally, bid, so_far):
    """A made bid of 10 or more ends a game to 100. East-west bid 4, and are set."""
    four, (ns, ew) = four_at(tablet), (so_far[0] + 10 * bid, so_far[1] - 40)
    tablet.play((bid, bid), (4, 13 - bid))
    tablet.sees_scores(ns, ew)
    tablet.confirm()
    tally.note(four[:2], ns + BONUS)
    tally.note(four[2:], ew)


def leave_after_a_hand(organizer, tablet, leaver):
    """Gives the scores so far."""
    tablet.play((5, 6), (7, 7))
    tablet.sees_scores(51, 70)
    organizer.open_table(1, round=2)
    organizer.press("A player leaves")
    organizer.answer("Withdraw the player", {"Who leaves": leaver, "Stand-in": "Sam"})
    tablet.sees(f"Samstanding in for {leaver}", "#scores")
    organizer.go("Tables")
    return 51, 70


def test_ten_people_change_partners_and_a_stand_in_finishes_a_game(stage):
    organizer, tally, leaver = Organizer.as_admin(stage), Tally(), None
    organizer.create("Friday Social", target=100, rounds=len(ROUNDS), individual=True)
    organizer.enter_players(PEOPLE)
    organizer.draw()
    desk = Desk(stage.server.http, {"id": organizer.tournament_id, "organizer_token": ADMIN_KEY})
    tablets = [Tablet(stage.open(desk.table_link(table), PHONE)) for table in (1, 2)]
    wall, phone = (stage.open(f"/scoreboard#tournament={desk.id}", size) for size in (PROJECTOR, PHONE))

    for round in ROUNDS:
        organizer.start(round)
        for tablet in tablets:
            tablet.sees_round(round)
        for name in set(PEOPLE) - {leaver, *four_at(tablets[0]), *four_at(tablets[1])}:
            tally.sit_outs[name] += 1
        so_far = 0, 0
        if round == 2:
            leaver = next(name for name in four_at(tablets[0]) if tally.scores[name])
            so_far = leave_after_a_hand(organizer, tablets[0], leaver)
        if round == 3:
            north, south, *others = four_at(tablets[1])
            assert leaver not in (north, south, *others, *four_at(tablets[0]))
            choose(phone, south)
            expect(phone.locator(".fixture")).to_have_count(1, timeout=PATIENCE)
            expect(phone.locator(".fixture")).to_contain_text(f"South, with {north}", timeout=PATIENCE)
        north_south_win(tablets[0], tally, 9 + round, so_far)
        north_south_win(tablets[1], tally, 14 - round, (0, 0))
        organizer.close(round)

    assert len(set(tally.partnerships)) == 12
    assert sorted(tally.sit_outs.values()) == [0] * 5 + [1] * 5
    wall.get_by_role("heading", name="Final standings").wait_for()
    shown = zip(
        *(wall.locator(f"td.{each}").all_text_contents() for each in ("name bdi", "points")), strict=True
    )
    totals = {name: tally.total(name) for name in PEOPLE}
    assert {name: int(points.replace("\N{MINUS SIGN}", "-")) for name, points in shown} == totals
    best = max(totals[name] for name in PEOPLE if name != leaver)
    assert {totals[name] for name in wall.locator("#champion strong").all_text_contents()} == {best}
    for page in (wall, phone, tablets[0].page):
        assert_says_no_team(page)
