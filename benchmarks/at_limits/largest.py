"""The largest of each thing that a request may hold."""

import json
from random import Random
from typing import Any

from core.limits import MAX_NAME, MAX_POINTS, MAX_REASON
from core.seats import Seat
from core.settings.rules import MAX_ROWS
from functions.local.demo.players import play_hand

Json = dict[str, Any]

# Chinese characters that take four bytes each. Chosen at random, they hardly compress.
_FOUR_BYTES = range(0x20000, 0x2A6D0)
_luck = Random(0)


def name(length: int = MAX_NAME) -> str:
    return "".join(map(chr, _luck.choices(_FOUR_BYTES, k=length)))


def reason() -> str:
    return name(MAX_REASON)


def team() -> Json:
    return {"name": name(), "players": [name(), name()], "group": name()}


def hand(number: int) -> Json:
    dealer = list(Seat)[number % len(Seat)]
    plays = play_hand(dealer, _luck).plays
    return {
        "number": number,
        "ns": {"bids": [2, 2]},
        "ew": {"bids": [3, 3]},
        "dealer": dealer,
        "plays": plays,
    }


def rules() -> Json:
    def points() -> int:
        return _luck.randrange(MAX_POINTS)

    contracts = [
        {"bids": [1, 13], "blind": True, "behind": MAX_POINTS - row, "made": points(), "set": -points()}
        for row in range(MAX_ROWS)
    ]
    offences = ["cheating", *(name() for _ in range(MAX_ROWS - 1))]
    ladders = {offence: [{"points": points()} for _ in range(10)] for offence in offences}
    return {"contracts": contracts, "penalties": ladders}


def encoded(body: Json, size: int = 0) -> bytes:
    """Padded with spaces to the size given."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode().ljust(size)
