"""The requests that each screen makes, as its scripts do, and at the pace that they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import inf
from typing import Any

from benchmarks.aws.cloud import Cloud, Page
from functions.pages.files import STATIC

# Each yields the seconds until it has more to do.
Routine = Iterator[float]


def constant(script: str, name: str) -> int:
    """As it is on AWS."""
    text = (STATIC / "assets" / script).read_text()
    (value,) = re.findall(rf"const {name} = (?:paced\(.*paid: )?([\d_]+)", text)
    return int(value)


class Browser:
    def __init__(self, cloud: Cloud, path: str, token: str | None = None) -> None:
        self.cloud, self.path, self.token = cloud, path, token
        self._known: dict[str, Page] = {}

    def load(self, screen: str) -> None:
        scripts = [
            path for folder in (screen, "shared") for path in (STATIC / "assets" / folder).rglob("*.*")
        ]
        for address in (screen, *(path.relative_to(STATIC).as_posix() for path in scripts)):
            self.cloud.get(f"/{address}", None, None)

    def get(self, path: str = "") -> Any:
        self._known[path] = self.cloud.get(self.path + path, self.token, self._known.get(path))
        return self._known[path].value


def organizer_page(browser: Browser) -> Routine:
    browser.load("organizer")
    seconds = constant("organizer/tournament.js", "POLL_SECONDS")
    while True:
        for path in ("/me", "", "/teams", "/rounds"):
            browser.get(path)
        yield seconds


def table_page(browser: Browser, table: int) -> Routine:
    browser.load("table")
    seconds = constant("table/page.js", "POLL_SECONDS")
    at_rest = constant("table/state/table.js", "LOOKS_BETWEEN_FULL_READS")
    in_play = constant("table/state/table.js", "LOOKS_BETWEEN_FULL_READS_IN_PLAY")
    last, looks = None, count(1)
    while True:
        read = browser.get(f"/tables/{table}")
        game = read["game"]
        if read is not last or next(looks) % (in_play if game["status"] == "playing" else at_rest) == 0:
            teams = (f"/teams/{game[side]['team']['id']}" for side in ("ns", "ew"))
            for path in ("", f"/rounds/{game['round']}", *teams):
                browser.get(path)
        last = read
        yield seconds


@dataclass
class Reading:
    """As in scoreboard/reading.js, in seconds."""

    REFRESH = constant("scoreboard/reading.js", "REFRESH_MS") / 1000
    LAG = constant("scoreboard/reading.js", "LAG_MS") / 1000

    path: str | None = None
    value: Any = None
    rest: float = REFRESH
    read_at: float = -inf
    trusted_from: float = -inf
    hurry_until: float = -inf

    def doubt(self, now: float, rest: float = 0) -> None:
        self.trusted_from = now + self.LAG
        if rest:
            self.rest = rest
        else:
            self.hurry_until = self.trusted_from

    def at(self, now: float, browser: Browser, path: str) -> Any:
        if self.read_at < self.hurry_until or now >= self.read_at + self.rest or path != self.path:
            self.value, self.path, self.read_at = browser.get(path), path, now
            if now >= self.trusted_from:
                self.rest = self.REFRESH
        return self.value


def scoreboard(browser: Browser) -> Routine:
    browser.load("scoreboard")
    seconds = constant("scoreboard/main.js", "POLL_SECONDS")
    in_a_rush = constant("scoreboard/feed.js", "IN_A_RUSH_MS") / 1000
    readings = tournament, standings, round, following = Reading(), Reading(), Reading(), Reading()
    cursor = "latest"
    for now in count(0, seconds):
        feed = browser.cloud.get(f"{browser.path}/events?after={cursor}", None, None).value
        cursor = feed["cursor"]
        for event in feed["events"]:
            if not event["data"].get("table") and event["type"] != "spadeboard.round.warning":
                for reading in readings:
                    reading.doubt(now)
            elif event["data"].get("status") == "final":
                standings.doubt(now, in_a_rush)
        current = tournament.at(now, browser, "")["current_round"]
        standings.at(now, browser, "/standings")
        round.at(now, browser, f"/rounds/{current}")
        following.at(now, browser, f"/rounds/{current + 1}")
        yield seconds
