"""Further samples, each left in mid-play, for the ways of playing that the eventful tournament lacks."""

from tests.core.notation import written
from tests.formats.eventful import rule
from tests.functions.api.individuals import night
from tests.support.door import Door


def play_called(hall):
    """A tournament whose games are called to two tables, left paused in mid-play."""
    organizer = hall.started(stages=[{"draw": "random", "rounds": 2, "tables": 2}])
    organizer.tablet().post("/hands", written(1, "7/7 6/6")).ok()
    organizer.game(1, 2).put("/place", {"at_table": None}).ok()
    organizer.post("/rounds/1/extend", {"seconds": 60}).ok()
    hall.wait(1300)
    hall.settle()
    rule(organizer.game(1, 3), "result", ns=210, ew=-40)
    organizer.post("/rounds/1/pause").ok()
    hall.settle()
    return organizer


def play_offs(hall):
    """Pools played round by round, and then a called knockout in the middle of its matches."""
    pools = {"draw": "round_robin", "pools": 2}
    knockout = {"draw": "double_elimination", "per_pool": 2, "best_of": 3, "buy_back": True, "tables": 2}
    organizer = hall.started(6, stages=[pools, knockout])
    for round in (1, 2, 3):
        for game in organizer.get(f"/rounds/{round}")["games"]:
            organizer.rule_result(round, game["table"], ns=300 + 10 * round + game["table"])
        organizer.post(f"/rounds/{round + 1}/start").ok()
    for _ in range(2):
        hall.wait(60)
        organizer.rule_result(*organizer.playing()[1])
    hall.settle()
    return organizer


def play_openly(hall):
    """Open play in which one team has bought back and one table is closed."""
    stage = {"draw": "open_play", "tables": 3, "seconds": 3600, "max_losses": 1}
    organizer = hall.started(7, stages=[stage])
    organizer.patch("/tables/3", {"closed": True}).ok()
    hall.wait(600)
    game = organizer.rule_result(*organizer.playing()[3])["game"]
    rule(organizer.at(f"/teams/{game['ew']['team']['id']}"), "buy_back")
    hall.settle()
    return organizer


def play_alone(hall):
    """Nine people who change partners, one with a penalty of their own, and one replaced in mid-game."""
    organizer = night.entered(hall, 9, draw="rotating", rounds=3, tables=2)
    organizer.post("/rounds/1/start").ok()
    games, _ = night.seats(organizer, 1)
    night.play(organizer, 1, 1, 1, 2)
    night.play(organizer, 1, 2, 1)
    rule(organizer.game(1, 1), "penalty", side="ns", member=games[1][1], points=20)
    night.leave(organizer, games[2][3], substitute="Zoe").ok()
    hall.settle()
    return organizer


def play_hidden(hall):
    """Swiss, in a second round whose results are hidden."""
    organizer = hall.started(stages=[{"draw": "swiss", "rounds": 3, "tables": 3}], hide_from_round=2)
    for table in (1, 2, 3):
        organizer.rule_result(1, table, ns=300 + table)
    hall.settle()
    organizer.tablet(2).post("/hands", written(1, "7/7 6/6")).ok()
    hall.settle()
    return organizer


def play_signed_up(hall):
    """Sign-ups of every kind, with a check-in and a payment that the roster has yet to follow."""
    stages = [{"draw": "random", "rounds": 2, "tables": 2}]
    door = Door.opened(hall, settings={"stages": stages}, capacity=5, fee_cents=4000)
    door.post("/teams", b"Team,Email,Paid\nAces,ann@example.com,Venmo\nKings,,15.50").ok()
    first, second, leaver = door.couples(3)
    leaver.delete().ok()
    singles = [door.sign_up(name, contact="202-555-0101").get()["id"] for name in ("Cy", "Di")]
    door.couples(1, first=4)
    door.post("/signups", {"players": ["Ed"], "status": "pending", "note": "Ring first"}).ok()
    door.post("/signups/pairs", {"pairs": [singles]}).ok()
    door.start()
    door.official(first).patch("", {"checked_in": True}).ok()
    door.official(second).patch("", {"paid_cents": 4000}).ok()
    hall.settle()
    return door


SAMPLES = {
    "sign-ups": play_signed_up,
    "hidden": play_hidden,
    "called": play_called,
    "play-offs": play_offs,
    "open-play": play_openly,
    "individuals": play_alone,
}
