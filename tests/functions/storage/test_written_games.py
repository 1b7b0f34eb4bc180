"""A laptop's server remembers the games that it wrote. That must never change an answer."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from functions.api.app import Api
from functions.storage import item_cache, keys
from functions.storage.keys import GameId
from functions.storage.read_cache import ReadCache
from functions.storage.unit_of_work import StoredGame
from infra.store.port import Overwrite
from tests.support.hall import Client, hand

HAND = ((6, 6), (6, 7))


@pytest.fixture
def organizer(hall):
    """Its requests go to a process that remembers no game."""
    return hall.started(rules={"target": 500})


def remembering(organizer, log_entries=100):
    deps = organizer.hall.another_function(organizer.hall.store)
    api = Api(replace(deps, runner=replace(deps.runner, read_cache=ReadCache(log_entries))))
    return Client(api, organizer.game().path, organizer.tablet().token)


def test_a_hand_does_not_unpack_the_game_that_the_last_one_wrote(organizer):
    table = remembering(organizer)
    table.post("/hands", hand(1, *HAND), key="first").ok()
    with patch.object(item_cache, "unpack", wraps=item_cache.unpack) as unpack:
        assert table.post("/hands", hand(2, *HAND), key="second")["ns"]["score"] == 120
        assert table.post("/hands", hand(1, *HAND), key="first").status == 200
    assert StoredGame not in [call.args[0] for call in unpack.call_args_list]


@pytest.mark.parametrize("log_entries", [2, 100])
def test_a_remembered_game_reads_as_the_stored_one_whoever_changes_it(organizer, log_entries):
    table, desk = remembering(organizer, log_entries), organizer.game()
    steps = [
        lambda: table.put("/bids", {"number": 1, "ns": {"bids": [6]}, "ew": {"bids": [6]}}),
        lambda: table.post("/hands", hand(1, *HAND)),
        lambda: desk.put("/hands/1", hand(1, (6, 5), (6, 8), reason="Miscounted")),
        lambda: table.post("/hands", hand(2, *HAND)),
        lambda: table.put("/hands/2", hand(2, (6, 7), (6, 6))),
        lambda: organizer.post("/rounds/1/pause"),
        lambda: organizer.post("/rounds/1/resume"),
        lambda: table.post("/hands", hand(3, *HAND)),
        lambda: table.delete("/hands/3"),
        lambda: organizer.post("/rounds/1/close", {"force": True}),
    ]
    for step in steps:
        step().ok()
        assert table.get().json == organizer.tablet().get().json
    assert (table.get()["ns"]["score"], table.get()["status"]) == (1, "final")


def test_damage_to_a_remembered_game_is_still_found(hall, organizer):
    table, key = remembering(organizer), keys.game(organizer.id, GameId(1, 1))
    table.post("/hands", hand(1, *HAND)).ok()
    hall.store.write([Overwrite(replace(hall.store.read([key])[key], body=b"noise"))])
    assert table.post("/hands", hand(2, *HAND))["code"] == "game_damaged"
