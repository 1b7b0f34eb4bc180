"""Tablets, each of which posts its next hand the moment that the last is answered."""

from dataclasses import dataclass
from random import Random

from benchmarks.load.connection import Connection, request

HANDS_A_GAME = 4


@dataclass(frozen=True, slots=True)
class Hand:
    request: bytes
    # Who sits north-south, and their score with this hand, which is always higher than before it.
    team: int
    score: int


@dataclass(frozen=True, slots=True)
class Answered:
    hand: Hand
    status: int
    at: float


def deal(game: str, token: str, team: int, chance: Random) -> list[Hand]:
    """Both sides make their bids exactly, and neither reaches the target."""
    hands, score = [], 0
    for number in range(1, HANDS_A_GAME + 1):
        ns = chance.randint(5, 8)
        score += 10 * ns
        sides = {side: {"bids": [books], "tricks": [books]} for side, books in (("ns", ns), ("ew", 13 - ns))}
        key = {"Idempotency-Key": f"{chance.getrandbits(64):x}"}
        posted = request("POST", f"{game}/hands", token, {"number": number, **sides}, key)
        hands.append(Hand(posted, team, score))
    return hands


async def play(line: Connection, hands: list[Hand]) -> list[Answered]:
    answered = []
    for hand in hands:
        heard = await line.send(hand.request)
        answered.append(Answered(hand, heard.status, heard.at))
    return answered
