"""What is within the API's limits is within DynamoDB's and Lambda's too."""

import json
from random import Random

import pytest

from functions.api.app import Api
from functions.storage import keys
from tests.support.hall import Client, hand


def long_names(count, seed):
    """Of 80 four-byte characters, which hardly compress."""
    luck = Random(seed)
    return ["".join(map(chr, luck.choices(range(0x20000, 0x2A6D0), k=80))) for _ in range(count)]


def test_64_rounds_can_each_have_20_offences_of_ten_rungs(hall):
    luck, offences = Random(0), ["cheating", *long_names(19, 0)]
    ladders = {offence: [{"points": luck.randrange(10**6)} for _ in range(10)] for offence in offences}
    stages = [{"draw": "random", "rounds": 64, "rematches": True}]
    organizer = hall.started(2, rules={"penalties": ladders}, stages=stages)
    assert organizer.game().post("/hands", hand(1, (6, 7), (6, 6))).ok()["ns"]["score"] == 61

    cold = Client(Api(hall.another_function(hall.store)), organizer.path)
    assert set(cold.get("/rounds/64")["rules"]["penalties"]) == set(offences)
    root, chunks = keys.root(organizer.id), hall.store.query(keys.chunk(organizer.id, "", 0).partition)
    assert len(hall.store.read([root])[root].body) < 10_000
    assert 10_000 < sum(len(item.body) for item in chunks) < 30_000, "The settings, and the rules once."


def test_rounds_that_pass_6_mb_come_in_pages(hall):
    organizer = hall.tournament(0, stages=[{"draw": "random", "rounds": 50}])
    organizer.post("/teams", {"teams": [{"name": name} for name in long_names(300, 1)]}).ok()
    drawn = organizer.post("/draw").ok()
    first, rest = organizer.get("/rounds"), organizer.get(f"/rounds?after={drawn['next']}")

    assert len(json.dumps(drawn.content.decode(), ensure_ascii=False).encode()) < 6_000_000
    assert (first["next"], rest["next"]) == (drawn["next"], None)
    assert [round["number"] for round in drawn["rounds"] + rest["rounds"]] == list(range(1, 51))


def test_five_rounds_of_2048_teams_come_whole(hall):
    drawn = hall.tournament(2048).post("/draw").ok()
    assert (len(drawn["rounds"]), drawn["next"]) == (5, None)


@pytest.mark.parametrize("after", ["x", "-1", "100"])
def test_a_page_of_rounds_follows_a_next(organizer, after):
    assert organizer.get(f"/rounds?after={after}").refusal == (422, "invalid_cursor")


def test_a_bracket_goes_on_after_the_game_named(hall):
    organizer = hall.started(4, stages=[{"draw": "single_elimination"}])
    rest = organizer.get("/bracket?after=W1-1").ok()
    assert ([game["id"] for game in rest["games"]], rest["next"]) == (["W1-2", "W2-1"], None)
    assert organizer.get("/bracket?after=W9-9").refusal == (422, "invalid_cursor")
