"""The table page, worked as a player works it."""

from playwright.sync_api import expect

PATIENCE = 20_000


def _figures(given):
    return [] if given is None else [given] if isinstance(given, int) else list(given)


class Tablet:
    """A bid or a count of tricks is one number for the side, or a pair for the partners."""

    def __init__(self, page):
        self.page = page

    def play(self, ns, ew, before_buzzer=None):
        """Each side is (bid, tricks), with no bid if the hand bids itself. Time being up needs an answer."""
        if ns[0] is not None:
            self.bid(ns[0], ew[0])
        self.take(ns[1], ew[1])
        self.save(before_buzzer)

    def bid(self, ns, ew):
        self.sees(": bids", "#step")
        if self.page.locator("#bids-ns-1").count() != len(_figures(ns)) - 1:
            self.page.click("#by-partner")
        self._tap("bids", ns, ew)
        self.press("Next: tricks")

    def take(self, ns, ew):
        self._tap("tricks", ns, ew)

    def save(self, before_buzzer=None):
        self.press("Save hand")
        if before_buzzer is not None:
            self.press("Yes, before the buzzer" if before_buzzer else "No, after the buzzer")
        expect(self.page.locator("#tricks-ns-0")).to_have_count(0, timeout=PATIENCE)

    def fix(self, ns, ew):
        """The last hand's tricks."""
        self.page.click("#fix")
        self.take(ns, ew)
        self.press("Save the fix")

    def send_score(self, ns, ew, button="Enter the final score"):
        """From paper."""
        self.press(button)
        for side, score in (("ns", ns), ("ew", ew)):
            self.page.fill(f"#paper-{side}", str(abs(score)))
            self.page.set_checked(f"#paper-{side}-minus", score < 0)
        self.press("Send the score")
        expect(self.page.locator("dialog")).to_have_count(0)

    def finish(self):
        self.press("Finish the game")
        self.press("Yes, finish")
        self.sees("Final score")

    def confirm(self, *sides):
        for side in sides or ("ns", "ew"):
            self.page.click(f"button#confirm-{side}")
            self.sees("Confirmed by", f"#confirm-{side}")

    def go_offline(self):
        self.page.context.set_offline(True)

    def go_online(self):
        self.page.context.set_offline(False)

    def press(self, words, within="body"):
        self.page.locator(within).get_by_role("button", name=words, exact=True).click()

    def sees(self, words, within="body"):
        expect(self.page.locator(within)).to_contain_text(words, timeout=PATIENCE)

    def sees_round(self, number):
        self.sees(f"Round {number} ·", "#heading")

    def sees_scores(self, ns, ew):
        for side, score in (("ns", ns), ("ew", ew)):
            shown = str(score).replace("-", "\N{MINUS SIGN}")
            expect(self.page.locator(f"#score-{side}")).to_have_text(shown, timeout=PATIENCE)

    def sees_unsent(self, count):
        expect(self.page.locator("tr.unsent")).to_have_count(count, timeout=PATIENCE)

    def _tap(self, kind, ns, ew):
        for side, given in (("ns", ns), ("ew", ew)):
            for place, count in enumerate(_figures(given)):
                self.page.click(f"#{kind}-{side}-{place}-{count}")
