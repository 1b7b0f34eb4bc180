"""The tournaments and requests that these tests set against each other."""

from functions.services.auth import table_holder
from tests.support.hall import ADMIN_KEY, Client, hand

# North-south score 71 and east-west -60. After two of them, north-south have 142.
FIRST, SECOND = (hand(number, ns=(7, 8), ew=(6, 5)) for number in (1, 2))
PENALTY = {"kind": "penalty", "side": "ns", "reason": "Table talk"}


def drawn(hall):
    organizer = hall.tournament()
    organizer.post("/draw", {"seed": "spring"}).ok()
    return organizer


def playing(hall):
    """Three tables, and no hand yet."""
    return hall.started()


def all_final(hall):
    """North-south have reached a target of 70 at all three tables."""
    organizer = hall.started(rules={"target": 70})
    for table in (1, 2, 3):
        organizer.game(1, table).post("/hands", FIRST).ok()
    return organizer


def one_hand_to_go(hall):
    """Tables 2 and 3 are final, and FIRST would end table 1's game."""
    organizer = hall.started(rules={"target": 70})
    for table in (2, 3):
        organizer.game(1, table).post("/hands", FIRST).ok()
    return organizer


def posts(path, body=None, key=None):
    return lambda organizer: organizer.post(path, body, key=key)


def tablet_posts(played, key=None, table=1):
    def request(organizer):
        # The token comes through the hall's own runner, so that fetching it is no part of a race.
        runner = organizer.hall.deps.runner
        token = runner.tokens.token(runner.open(organizer.id).root, table_holder(table))
        return organizer.game(1, table).using(token).post("/hands", played, key=key)

    return request


def penalizes(key=None, table=1):
    return posts(f"/rounds/1/games/{table}/rulings", PENALTY, key)


def creates(key=None):
    body = {"name": "Autumn Open"}
    return lambda organizer: Client(organizer.api, "/v1/tournaments", ADMIN_KEY).post("", body, key=key)


CLOSE = posts("/rounds/1/close")
FORCE_CLOSE = posts("/rounds/1/close", {"force": True})
START_NEXT = posts("/rounds/2/start")


def status(organizer, round=1):
    return organizer.get(f"/rounds/{round}").ok()["status"]


def ns_score(organizer, table=1):
    """At a table of round 1, on which the game and the round must agree."""
    game, listed = organizer.game(1, table).get().ok(), organizer.get("/rounds/1").ok()["games"][table - 1]
    assert (game["ns"]["score"], game["version"]) == (listed["ns"]["score"], listed["version"])
    return game["ns"]["score"]
