"""37 people on 6 tables, from the poster to the prizes, with every write made by a click in Chromium."""

import csv
from collections import Counter

from playwright.sync_api import expect

from tests.pages.door import Door
from tests.pages.stage import PHONE, PROJECTOR
from tests.pages.tablet import PATIENCE, Tablet

COUPLES = {f"Team {letter}": (f"{letter}na", f"{letter}ob") for letter in "ABCDEFGHIJKLM"}
SINGLES = ["Nia", "Omar", "Pia", "Quin", "Rae", "Sol", "Tam", "Uma", "Vic", "Wes", "Zed"]
WALK_IN, FOLLOWED, RUDE = "Zed", "Team A", "Team M"
PRIZES = "$150, $80 and $40"
TEAMS, ROUNDS, TABLES, BONUS = 18, 2, 6, 50


def set_up(organizer):
    page = organizer.page
    page.get_by_label("Tournament name").fill("Harvest Cup")
    page.get_by_text("Rounds and stages").click()
    page.get_by_label("Rounds", exact=True).fill(str(ROUNDS))
    organizer.press("Add stage")
    page.get_by_label("Teams that qualify").last.fill("4")
    page.get_by_label("Play for third place").last.check()
    page.get_by_label("The final is different").last.check()
    page.get_by_label("The final is", exact=True).last.select_option(label="Best of 3 games")
    page.get_by_text("Results", exact=True).click()
    page.get_by_label("Tables may send a final score from paper").check()
    organizer.press("Create tournament")
    organizer.press("Let players sign up")
    terms = {"Most teams": 19, "Fee for a team": 25, "Approve each sign-up": True}
    organizer.answer("Open sign-up", {"Where": "Elm Hall", "Prizes": PRIZES, **terms})


def printed_links(organizer, sheet):
    """The addresses under a printout's QR codes."""
    with organizer.page.context.expect_page() as opened:
        organizer.page.get_by_role("link", name=sheet).click()
    addresses = opened.value.locator(".address")
    addresses.first.wait_for()
    links = addresses.all_text_contents()
    opened.value.close()
    return links


def scan(stage, link):
    return stage.open(link.removeprefix(stage.url), PHONE)


def sign_up(phone, player, partner="", team=""):
    expect(phone.locator("body")).to_contain_text(PRIZES)
    if (another := phone.get_by_role("button", name="Sign up someone else")).is_visible():
        another.click()
    boxes = {"#player": player, "[name=partner]": partner, "[name=team]": team}
    for box, typed in (boxes | {"[name=contact]": f"{player}@example.org"}).items():
        phone.fill(box, typed)
    phone.keyboard.press("Enter")
    expect(phone.locator("#own .card").first).to_contain_text(f"Waiting for approval{team or player}")


def everyone_signs_up(stage, poster):
    """Gives the phone of the team that follows the day on it."""
    own, passed_round = scan(stage, poster), scan(stage, poster)
    for team, players in COUPLES.items():
        sign_up(own if team == FOLLOWED else passed_round, *players, "Rude Word" if team == RUDE else team)
    for single in SINGLES[:-1]:
        sign_up(passed_round, single)
    passed_round.close()
    own.get_by_role("link", name="Open your page").click()
    return own


def approve(organizer):
    organizer.tap("More", "Rude Word")
    organizer.answer("Save", {"Team name": RUDE})
    for name in (*COUPLES, *SINGLES[:-1]):
        organizer.tap("Accept", name)
        organizer.says(f"{name}: accepted.")


def volunteer_for(stage, organizer):
    organizer.go("Links")
    organizer.press("Add a volunteer")
    organizer.answer("Make their link", {"Name": "Vi"})
    link = organizer.dialog.get_by_label("Link", exact=True).input_value()
    organizer.answer("Done")
    organizer.go("Door")
    return Door(scan(stage, link))


def work_the_door(volunteer):
    for name in (*COUPLES, *SINGLES[:-1]):
        volunteer.search.fill(COUPLES.get(name, [name])[-1])
        if name != FOLLOWED:
            volunteer.check_in(name)
        volunteer.take("$25" if name in COUPLES else "$12.50", name)
    volunteer.search.fill(WALK_IN)
    volunteer.press("Walk-in")
    volunteer.answer("Add the walk-in", {"Paid in full": True})


def pair_the_singles(organizer):
    """Gives the odd one out, who gets the fee back."""
    organizer.line(WALK_IN).wait_for()
    organizer.tap("Pair", "Nia")
    organizer.answer("Pair them", {"Partner": "Omar (here)"})
    organizer.press("Pair by lot")
    organizer.answer("Draw the partners")
    organizer.show("Singles 1")
    [odd] = organizer.names.all_text_contents()
    organizer.tap("✓ Paid $12.50", odd)
    organizer.answer("Save", {"Paid so far": 0})
    return odd


def fees_in_the_csv(organizer):
    organizer.go("Door")
    with organizer.page.expect_download() as saved:
        organizer.press("Download CSV")
    rows = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    return {row["name"]: row["paid"] for row in rows}


class Room:
    """Six tables that score on paper. A team always scores the same, more the earlier its name comes."""

    def __init__(self, tablets, teams, phone):
        self.tablets, self.phone = tablets, phone
        self.scores = {team: 540 - 10 * place for place, team in enumerate(teams)}
        self.totals, self.tables_used, self.upsets = Counter(), set(), set()

    def play(self):
        """Gives the winner and the loser. The stronger team wins, unless the other is due an upset."""
        while not (ready := [each for each in self.tablets if self._has_game(each)]):
            self.phone.wait_for_timeout(100)
        tablet = ready[0]
        self.tablets.sort(key=lambda each: each is tablet)
        teams = tablet.page.locator("#scores .team").all_text_contents()
        self.tables_used.add(table := tablet.page.locator("h1").text_content())
        if FOLLOWED in teams:
            expect(self.phone.locator("#team .fixture strong").first).to_have_text(table, timeout=PATIENCE)
        winner, loser = sorted(teams, key=lambda team: (team not in self.upsets, -self.scores[team]))
        self.upsets.discard(winner)
        scores = {winner: self.scores[winner], loser: self.scores[loser] - 300}
        tablet.send_score(*(scores[team] for team in teams))
        tablet.sees(f"Won by {winner}")
        tablet.confirm("ns")
        tablet.page.click("button#confirm-ew")
        expect(tablet.page.locator("button#confirm-ew")).to_have_count(0)
        self.totals.update(scores | {winner: scores[winner] + BONUS})
        return winner, loser

    @staticmethod
    def _has_game(tablet):
        return tablet.page.locator("button:visible", has_text="Enter the final score").count()


def test_couples_and_singles_sign_up_pay_and_play_for_three_prizes(stage):
    organizer = Door.as_admin(stage)
    set_up(organizer)
    [poster] = printed_links(organizer, "Print the poster")
    phone = everyone_signs_up(stage, poster)
    approve(organizer)
    volunteer = volunteer_for(stage, organizer)
    organizer.press("Start check-in")
    organizer.answer("Start check-in")
    work_the_door(volunteer)
    volunteer.page.close()
    odd = pair_the_singles(organizer)
    organizer.sees_total("Money taken", f"${TEAMS * 25}")

    left_out = organizer.step.locator(".left-out > span")
    expect(left_out).to_have_text([f"Not checked in: {FOLLOWED}.", f"No partner: {odd}."])
    phone.get_by_role("button", name="Check in").click()
    expect(left_out).to_have_text([f"No partner: {odd}."], timeout=PATIENCE)
    organizer.sees_total("Checked in", "24 of 24")

    organizer.go("Teams")
    pairs = sorted(set(organizer.page.locator("td b").all_text_contents()) - set(COUPLES))
    assert sorted(single for pair in pairs for single in pair.split(" & ")) == sorted({*SINGLES} - {odd})
    organizer.draw(tables=TABLES)
    tablets = [Tablet(scan(stage, card)) for card in printed_links(organizer, "Print table cards")]
    organizer.press("Start play")
    organizer.answer("Call the first games")

    room = Room(tablets, [*COUPLES, *pairs], phone)
    results = [room.play() for _ in range(ROUNDS * TEAMS // 2)]
    assert Counter(team for result in results for team in result) == dict.fromkeys(room.scores, ROUNDS)
    assert len(room.tables_used) == TABLES
    best_four = {team for team, _ in room.totals.most_common(4)}

    organizer.start_calling()
    semi_finals = [room.play() for _ in range(2)]
    assert {team for result in semi_finals for team in result} == best_four
    (first, second), (third, fourth) = (
        sorted(teams, key=room.scores.get, reverse=True) for teams in zip(*semi_finals, strict=True)
    )
    room.upsets.add(second)
    last_games = [room.play() for _ in range(4)]
    assert Counter(last_games) == {(third, fourth): 1, (second, first): 1, (first, second): 2}

    assert first == FOLLOWED
    expect(organizer.step).to_contain_text(f"Champion: {first}", timeout=PATIENCE)
    expect(phone.locator("#champion")).to_contain_text("Well played!", timeout=PATIENCE)
    board = stage.open(f"/scoreboard#tournament={organizer.tournament_id}", PROJECTOR)
    expect(board.locator("#champion strong")).to_have_text(first, timeout=PATIENCE)
    assert board.locator("#standings td.name").all_text_contents()[:4] == [first, second, third, fourth]
    assert board.locator("#standings td.rank").all_text_contents()[:4] == ["1", "2", "3", "4"]
    # The prizes take turns with the bracket.
    expect(board.locator("#about")).to_contain_text(PRIZES, timeout=3 * PATIENCE)

    assert fees_in_the_csv(organizer) == {
        **dict.fromkeys(COUPLES, "25.00"),
        **dict.fromkeys(SINGLES, "12.50"),
        odd: "0.00",
    }
