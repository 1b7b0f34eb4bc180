"""The largest tournaments against limits that moto does not have. Both stores hold the same bytes."""

import json
from math import ceil

import pytest

from functions.storage import keys
from functions.workers.relay import Relay
from tests.support.aws import http_event
from tests.support.hall import hand
from tests.support.interleaving import Tap, elsewhere

LAMBDA_REPLY_BYTES = 6 * 2**20
PARTITION_WRITE_KB = 1_000
PARTITION_READ_KB = 12_000
# An item's keys and other attributes, rounded well up.
OVERHEAD_BYTES = 200
STREAM_BATCH = 100


def kilobytes(items, unit):
    return sum(unit * ceil((len(item.body) + OVERHEAD_BYTES) / (unit * 1024)) for item in items)


def test_1024_hands_in_one_second_stay_within_what_the_roots_partition_can_read(hall):
    tap = Tap(hall.store)
    tablet = elsewhere(hall.started(2048), tap).tablet()
    tablet.post("/hands", hand(1, (7, 8), (6, 5))).ok()
    tap.calls.clear()
    tablet.post("/hands", hand(2, (7, 8), (6, 5)), key="second").ok()

    shared = [key for kind, read in tap.calls if kind == "read" for key in read if key.sort != "game"]
    # A key with no item costs as much as a small item does.
    assert (
        0
        < 1024 * sum(kilobytes(hall.store.read([key]).values(), 4) or 4 for key in shared)
        < PARTITION_READ_KB
    )


def test_four_full_batches_a_second_stay_within_what_the_feeds_partition_can_write(hall):
    organizer = hall.started(2048)
    hall.settle()
    game_ids = [keys.GameId(1, table) for table in range(1, STREAM_BATCH + 1)]
    for game_id in game_ids:
        organizer.game(*game_id).post("/hands", hand(1, (7, 8), (6, 5))).ok()
    tap = Tap(hall.store)
    assert not Relay(hall.another_function(tap)).follow(keys.game(organizer.id, each) for each in game_ids)

    written = [put.item for kind, puts in tap.calls if kind == "write" for put in puts]
    # A transaction costs twice its size.
    assert 0 < 4 * 2 * kilobytes(written, 1) < PARTITION_WRITE_KB


@pytest.mark.parametrize("letter", ["a", "🂡"])
def test_10000_games_between_teams_with_the_longest_names_fit_through_lambda(hall, letter):
    organizer = hall.tournament(0, stages=[{"draw": "random", "rounds": 10}])
    names = [f"{number} ".ljust(80, letter) for number in range(2000)]
    for part in (names[:1000], names[1000:]):
        organizer.post("/teams", {"teams": [{"name": name} for name in part]}).ok()

    for method, path in [("POST", "/draw"), ("GET", "/rounds"), ("GET", "/teams"), ("GET", "/standings")]:
        headers = {"Authorization": f"Bearer {organizer.token}", "Accept-Encoding": "gzip"}
        reply = hall.api.handle(http_event(method, organizer.path + path, headers))
        assert reply["statusCode"] == 200
        assert len(json.dumps(reply, ensure_ascii=False).encode()) < LAMBDA_REPLY_BYTES, path
