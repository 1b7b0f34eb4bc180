"""The tablet on one table, for one game."""

from random import Random

from core.seats import PARTNERS, Seat, Side
from functions.local.demo.client import Client, Json
from functions.local.demo.players import play_hand

# About what a table gets through in a real round of twenty minutes.
HANDS_IN_A_ROUND = (4, 5, 6)


class Tablet:
    def __init__(self, game: Client, random: Random) -> None:
        self._game = game
        self._random = random
        self._dealer = random.choice(list(Seat))
        self.hands = 0
        self.is_final = False

    def play_before_the_buzzer(self, played_at: str) -> None:
        """Saying when the hands were played makes them count, however late a slow line delivers them."""
        for _ in range(self._random.choice(HANDS_IN_A_ROUND)):
            if not self.is_final:
                self._post("/hands", {**self._next_hand(), "played_at": played_at})

    def hear_the_buzzer(self) -> None:
        """A table plays out the hand that is under way or, if it has none, says that it has finished."""
        if self.is_final:
            return
        if self._random.choice((True, False)):
            self._post("/hands", self._next_hand())
        else:
            self._post("/finish")

    def _next_hand(self) -> Json:
        dealer, self._dealer = self._dealer, self._dealer.left
        self.hands += 1
        hand = play_hand(dealer, self._random)
        bids = {side.value: {"bids": [hand.bids[seat] for seat in PARTNERS[side]]} for side in Side}
        return {"number": self.hands, "dealer": dealer, "plays": hand.plays, **bids}

    def _post(self, path: str, body: Json | None = None) -> None:
        self.is_final = self._game.post(path, body)["status"] == "final"
