"""One seeded tournament of two rounds at two tables, played through the Lambda handlers."""

import json
from dataclasses import dataclass
from functools import partial

from tests.support.aws import TABLE
from tests.support.hall import hand

TWO_ROUNDS = [{"draw": "random", "rounds": 2}]
PENALTY = {"kind": "penalty", "side": "ew", "reason": "Table talk"}


@dataclass(frozen=True)
class Outcome:
    """The tournament's id, which is random, reads "T". Events' ids read as their places in the feed."""

    standings: dict
    public_standings: dict
    # What the public saw after each buzzer, before anyone closed the round.
    at_the_buzzers: list
    feed: list
    bus: list
    listed: list
    left_of_the_deleted: list


def create(cloud, name="Spring Open", **settings):
    made = cloud.admin.post("/v1/tournaments", {"name": name, **settings}, key=name).ok()
    return cloud.admin.at(f"/v1/tournaments/{made['id']}").using(made["organizer_token"])


def drawn(cloud, **settings):
    organizer = create(cloud, stages=TWO_ROUNDS, **settings)
    organizer.post("/teams", {"teams": [{"name": f"Team {n}"} for n in range(1, 5)]}, key="teams").ok()
    organizer.post("/draw", {"seed": "spring"}, key="draw").ok()
    return organizer


def feed(organizer):
    page = organizer.get("/events").ok()
    assert not page["more"]
    return page["events"]


def play(cloud):
    organizer = drawn(cloud, rules={"target": 150})
    public = organizer.using(None)
    tokens = [table["token"] for table in organizer.get("/tables").ok()["tables"]]
    at_the_buzzers = []
    for round in (1, 2):
        organizer.post(f"/rounds/{round}/start", key="start").ok()
        cloud.wait(0)
        one, two = (organizer.at(f"/rounds/{round}/games/{n}").using(tokens[n - 1]) for n in (1, 2))
        # Two tablets send the hand of table 2. Table 1 reaches 150, and table 2 runs out of time.
        cloud.overlap(
            partial(_post, one, hand(1, (8, 8), (4, 5)), "first"),
            partial(_post, two, hand(1, (4, 3), (7, 10)), "north's"),
            partial(_post, two, hand(1, (4, 3), (7, 10)), "east's"),
        )
        cloud.overlap(
            partial(_post, one, hand(2, (7, 9), (4, 4)), "second"),
            lambda two=two: two.using(organizer.token).post("/rulings", PENALTY, key="penalty").ok(),
        )
        cloud.wait(1600)
        at_the_buzzers.append((_in_order(feed(public)), public.get("/standings").ok().json))
        organizer.post(f"/rounds/{round}/close", {"force": True}, key="close").ok()

    # In a closed round, so the game and the results change together.
    organizer.post("/rounds/1/games/2/rulings", PENALTY | {"side": "ns"}, key="afterwards").ok()
    mistake = create(cloud, "Made by mistake")
    listed = [each["name"] for each in cloud.admin.get("/v1/tournaments").ok()["tournaments"]]
    assert mistake.delete().status in (200, 404)
    cloud.wait(900)

    id = _id(organizer)
    outcome = {
        "standings": organizer.get("/standings").ok().json,
        "public_standings": public.get("/standings").ok().json,
        "at_the_buzzers": at_the_buzzers,
        "feed": _in_order(feed(public)),
        "bus": _in_order(cloud.stack.published()),
        "listed": listed,
        "left_of_the_deleted": _items_of(cloud, _id(mistake)),
    }
    text = json.dumps(outcome)
    for place, event in enumerate(outcome["feed"]):
        text = text.replace(json.dumps(event["id"]), f'"event {place}"')
    return Outcome(**json.loads(text.replace(id, "T")))


def _post(tablet, hand, key):
    tablet.post("/hands", hand, key=key).ok()


def _id(organizer):
    return organizer.path.rpartition("/")[2]


def _in_order(events):
    return sorted(events, key=lambda event: json.dumps([event["time"], event["type"], event["data"]]))


def _items_of(cloud, id):
    items = cloud.dynamodb.scan(TableName=TABLE)["Items"]
    return [item["sk"]["S"] for item in items if id in item["pk"]["S"] + item["sk"]["S"]]
