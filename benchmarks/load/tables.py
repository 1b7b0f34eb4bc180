"""Tablets, each of which posts its next hand the moment that the last is answered."""

import time
from dataclasses import dataclass
from random import Random

from benchmarks.load.connection import Connection, request
from tests.support.server import ADMIN_KEY

# Too few for either side to reach the target.
HANDS_A_GAME = 4
TARGET = 500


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
    sent: float
    at: float


async def start_round(
    desk: Connection, tournament: str, round: int, chance: Random, most_hands: int | None = HANDS_A_GAME
) -> list[list[Hand]]:
    """Gives each table's hands."""
    path = f"{tournament}/rounds/{round}"
    cards = (await desk.ask("GET", f"{tournament}/tables", ADMIN_KEY))["tables"]
    games = (await desk.ask("POST", f"{path}/start", ADMIN_KEY))["games"]
    return [
        deal(f"{path}/games/{game['table']}", card["token"], game["ns"]["team"]["id"], chance, most_hands)
        for game, card in zip(games, cards, strict=True)
    ]


def deal(game: str, token: str, team: int, chance: Random, most_hands: int | None) -> list[Hand]:
    """Both sides make their bids exactly, until one has won or there are enough hands."""
    hands: list[Hand] = []
    score = theirs = 0
    while len(hands) != most_hands and (max(score, theirs) < TARGET or score == theirs):
        number, ns = len(hands) + 1, chance.randint(5, 8)
        score, theirs = score + 10 * ns, theirs + 10 * (13 - ns)
        sides = {side: {"bids": [books], "tricks": [books]} for side, books in (("ns", ns), ("ew", 13 - ns))}
        key = {"Idempotency-Key": f"{chance.getrandbits(64):x}"}
        posted = request("POST", f"{game}/hands", token, {"number": number, **sides}, key)
        hands.append(Hand(posted, team, score))
    return hands


async def play(line: Connection, hands: list[Hand]) -> list[Answered]:
    answered = []
    for hand in hands:
        sent = time.time()
        heard = await line.send(hand.request)
        answered.append(Answered(hand, heard.status, sent, heard.at))
    return answered
