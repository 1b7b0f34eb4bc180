"""A small tournament in which everything happens, and all that the API says of it."""

from tests.core.notation import sheet, written
from tests.support.damage import damage_game

# Each player holds one suit, so west's spades take every trick.
PLAYS = [
    card
    for trick, rank in enumerate("AKQJT98765432")
    for card in (suit + rank for suit in ("SHDC" if trick else "HDCS"))
]
WHY = {"reason": "Seen by the organizer"}


def rule(target, kind, **terms):
    return target.post("/rulings", {"kind": kind, **WHY, **terms}).ok()["ruling"]["id"]


def play(hall):
    """Leaves round 2 with 15 of its 20 minutes to go, and 5 more at table 1."""
    organizer = hall.tournament(0, stages=[{"draw": "random", "rounds": 3}])
    teams = [{"name": f"Équipe {n}", "players": [f"Zoë {n}", f"Bob {n}"]} for n in range(1, 11)]
    teams[0] |= {"group": "North Club", "fixed_table": 1, "seed": 1}
    organizer.post("/teams", {"teams": teams}).ok()
    organizer.post("/staff", {"name": "Sam", "role": "scorer"}).ok()
    organizer.post("/staff", {"name": "Odile", "role": "monitor"}).ok()
    organizer.post("/draw", {"seed": "spring"}).ok()
    rule(organizer.at("/teams/10"), "adjust", points=5)
    organizer.delete("/teams/10").ok()
    _first_round(hall, organizer)
    _second_round(hall, organizer)
    _knockout_called_off(organizer)
    hall.settle()
    return organizer


def _start(organizer, round, *pairs):
    _pair(organizer, round, *pairs)
    organizer.post(f"/rounds/{round}/start").ok()


def _pair(organizer, round, *pairs):
    games = [{"table": table, "ns": ns, "ew": ew} for table, (ns, ew) in enumerate(pairs, 1)]
    organizer.put(f"/rounds/{round}/games", {"games": games, "byes": [10 - round]}).ok()


def _first_round(hall, organizer):
    _start(organizer, 1, (1, 2), (3, 4), (5, 6), (7, 8))
    first, second, third, fourth = (organizer.game(1, table) for table in range(1, 5))
    tablet = organizer.tablet()
    for hand in sheet("4+3/5+3 6/5", "5/4 6/9", "7/7 6/6"):
        hall.wait(60)
        tablet.post("/hands", hand).ok()
    tablet.post("/hands", written(1, "4+3/5+3 6/5", entry_id="second-phone")).ok()
    first.delete("/hands/2?reason=A%20copy").ok()
    tablet.delete("/hands/3").ok()
    first.put("/hands/2", written(2, "5/5 6/8", **WHY)).ok()
    rule(first, "penalty", side="ns", monitor_name="Odile")
    first.delete(f"/rulings/{rule(first, 'penalty', side='ew', books=1)}").ok()
    second.post("/hands", written(1, "7/7 6/6")).ok()
    damage_game(hall.store, organizer.id, table=2)
    rule(second, "result", ns=210, ew=-40)
    second.post("/confirm", {"side": "ew"}).ok()
    third.post("/call").ok()
    third.delete("/call").ok()
    rule(third, "forfeit", side="ew")
    rule(fourth, "extra_time", seconds=60)
    fourth.post("/finish").ok()
    fourth.delete("/finish").ok()
    hall.wait(1200)
    hall.settle()
    organizer.post("/rounds/1/close", {"force": True, "break_seconds": 300}).ok()
    assert tablet.post("/hands", written(3, "6/6 7/7"))["held"]
    first.post("/held").ok()
    by_cards = {"number": 1, "ns": {"bids": [2]}, "ew": {"bids": [9]}, "dealer": "west", "plays": PLAYS}
    assert organizer.tablet(1, 4).post("/hands", by_cards)["held"]


def _second_round(hall, organizer):
    _start(organizer, 2, (1, 3), (2, 4), (5, 7), (6, 9))
    rule(organizer.game(2, 4), "penalty", side="ns", points=20)
    _pair(organizer, 2, (1, 3), (2, 5), (4, 7))
    hall.wait(300)
    tablet = organizer.tablet(2)
    tablet.post("/hands", written(1, "2/0 13/13", dealer="west", plays=PLAYS)).ok()
    tablet.put("/bids", {"number": 2, "ns": {"bids": [7]}, "ew": {"bids": [6]}}).ok()
    rule(organizer.game(2), "extra_time", seconds=300)
    rule(organizer.at("/teams/7"), "withdraw")
    rule(organizer.at("/teams/9"), "disqualify")
    rule(organizer.at("/teams/2"), "disqualify", player="Bob 2", substitute="Cy")
    rule(organizer.at("/teams/3"), "tiebreak")
    organizer.delete(f"/teams/4/rulings/{rule(organizer.at('/teams/4'), 'adjust', points=-25, wins=-1)}").ok()
    organizer.patch("/teams/6", {"absent": True}).ok()


def _knockout_called_off(organizer):
    stages = organizer.get()["stages"]
    organizer.patch("", {"stages": [*stages, {"draw": "double_elimination", "buy_back": True}]}).ok()
    rule(organizer.at("/teams/1"), "buy_back")
    organizer.patch("", {"stages": stages}).ok()


def answers(organizer):
    """By path, less the id and the tokens, which a move changes."""
    paths = ["", "/teams", "/rounds", "/standings", "/rulings", "/log", "/staff", "/tables/1"]
    paths += [f"/teams/{team['id']}" for team in organizer.get("/teams")["teams"]]
    for round in organizer.get("/rounds")["rounds"]:
        games = [f"/rounds/{round['number']}/games/{game['table']}" for game in round["games"]]
        paths += [*games, *(f"{game}/log" for game in games)]
    said = {path: organizer.get(path).ok().json for path in paths}
    del said[""]["id"]
    for volunteer in said["/staff"]["staff"]:
        del volunteer["token"]
    signups = organizer.get("/signups").ok()["signups"]
    said["/signups"] = [{key: each[key] for key in each if key not in ("token", "url")} for each in signups]
    return said
