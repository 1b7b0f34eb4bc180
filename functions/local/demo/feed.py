"""Follows a tournament's events, as a scoreboard does."""

import time

from functions.local.demo.client import Client
from functions.local.failures import CannotGoOn

# A real scoreboard polls every two seconds, but that is a whole round on the demo's clock.
POLL_SECONDS = 0.25
PATIENCE_SECONDS = 60


class Feed:
    def __init__(self, tournament: Client) -> None:
        self._tournament = tournament
        self._position: dict[str, str] = {}

    def wait_for_buzzer(self, round_number: int) -> None:
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up_at:
            page = self._tournament.get("/events", **self._position)
            if page["events"]:
                self._position = {"after": page["cursor"]}
            for event in page["events"]:
                if event["type"] == "spadeboard.round.expired" and event["data"]["round"] == round_number:
                    return
            if not page["more"]:
                time.sleep(POLL_SECONDS)
        raise CannotGoOn(f"Round {round_number} gave no round.expired event in {PATIENCE_SECONDS} seconds.")
