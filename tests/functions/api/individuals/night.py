"""Nights whose seats are known: people are numbered from 1, and a game is (north, south, east, west)."""

from tests.support.hall import Organizer, hand

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
RULES = {"max_hands": 2, "penalties": {"marking": [{"disqualify": True}]}}


def entered(hall, people, **stage):
    stages = [{"draw": "manual", "rounds": 2} | stage]
    night = hall.tournament(0, entry="individual", stages=stages, rules=RULES)
    night.post("/teams", {"teams": [{"name": name} for name in NAMES[:people]]}).ok()
    return night


def pair(night, round, *games, byes=()):
    games = [{"table": table, "ns": game[:2], "ew": game[2:]} for table, game in enumerate(games, 1)]
    return night.put(f"/rounds/{round}/games", {"games": games, "byes": byes})


def started(hall, people=8):
    night = entered(hall, people)
    pair(night, 1, (1, 2, 3, 4), (5, 6, 7, 8), byes=list(range(9, people + 1))).ok()
    night.post("/rounds/1/start").ok()
    return night


def seats(night, round):
    """The games by their numbers, and who sits out."""
    shown = night.get(f"/rounds/{round}").ok()
    games = {
        game["table"]: tuple(each["id"] for side in ("ns", "ew") for each in game[side]["members"])
        for game in shown["games"]
    }
    return games, sorted(each["id"] for each in shown["byes"])


def play(night, round, table, *numbers):
    """Each hand is 70 to 60."""
    for number in numbers:
        night.game(round, table).post("/hands", hand(number, (7, 7), (6, 6))).ok()


def leave(night, person, kind="withdraw", **more):
    return night.post(f"/teams/{person}/rulings", {"kind": kind, "reason": "Called home", **more})


def take_back(night, left):
    return night.delete(f"/teams/{left['team']['id']}/rulings/{left['ruling']['id']}").ok()


def codes(reply):
    return [warning["code"] for warning in reply["warnings"]]


def copy_of(night):
    made = night.hall.admin.post("/v1/imports", night.get("/export").ok().content).ok()
    return Organizer(night.hall, made["id"], made["organizer_token"])
