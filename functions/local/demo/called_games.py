"""The tables of a stage whose games are called: each plays whatever game the queue gives it."""

import time
from collections.abc import Mapping
from random import Random

from click import echo

from functions.local.demo.client import Client, Json
from functions.local.demo.commentary import call, called_result
from functions.local.demo.feed import PATIENCE_SECONDS, POLL_SECONDS
from functions.local.demo.tablet import Tablet
from functions.local.failures import CannotGoOn


class CalledGames:
    def __init__(self, organizer: Client, tokens: Mapping[int, str], seed: str) -> None:
        self._organizer, self._tokens, self._seed = organizer, tokens, seed
        self._tablets: dict[str, Tablet] = {}

    def play_until_the_stage_ends(self) -> None:
        last_news = time.monotonic()
        while (queue := self._organizer.get("/queue"))["state"] != "ended":
            if sum(map(self._play, queue["playing"])):
                last_news = time.monotonic()
            elif time.monotonic() > last_news + PATIENCE_SECONDS:
                raise CannotGoOn(f"No game was called, and none ended, in {PATIENCE_SECONDS} seconds.")
            time.sleep(POLL_SECONDS)

    def _play(self, game: Json) -> bool:
        """Whether there was anything for its table to do."""
        path = f"/rounds/{game['round']}/games/{game['table']}"
        tablet = self._tablets.get(path)
        if tablet is None:
            echo(call(game))
            table = self._organizer.at(path, self._tokens[game["at_table"]])
            tablet = self._tablets[path] = Tablet(table, Random(self._seed + path))
            tablet.play_before_the_buzzer(played_at=game["starts_at"])
        elif game["status"] == "time_up" and not tablet.is_final:
            tablet.hear_the_buzzer()
        else:
            return False
        if tablet.is_final:
            echo(called_result(self._organizer.get(path)))
        return True
