"""Rooms with more tables than the item of recent results holds."""

from functions.storage import keys
from functions.storage.codec import item_of
from functions.storage.live_results import LiveResults
from functions.workers.relay import Relay
from infra.store.port import Overwrite
from tests.support.hall import hand
from tests.support.interleaving import Tap, elsewhere


def play(organizer, tables, number=1, round=1):
    for table in tables:
        organizer.game(round, table).post("/hands", hand(number, (7, 8), (5, 5))).ok()
    organizer.hall.settle()


def scores(reader, round=1):
    return [game["ns"]["score"] for game in reader.get(f"/rounds/{round}").ok()["games"]]


def test_the_public_sees_the_latest_score_at_each_of_40_tables(hall):
    organizer = hall.started(80)
    for table in range(1, 41):
        play(organizer, [table])
    play(organizer, [1, 40], number=2)
    assert scores(organizer.public) == [142, *[71] * 38, 142]


def test_a_new_round_shows_nothing_of_the_last(hall):
    organizer = hall.started(80)
    play(organizer, range(1, 41))
    organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.post("/rounds/2/start").ok()
    play(organizer, [2], round=2)
    assert scores(organizer.public, 2) == [0, 71, *[0] * 38]


def test_a_hand_among_300_tables_is_relayed_in_items_of_under_a_kilobyte_and_a_replay_in_none(hall):
    organizer = hall.started(600)
    play(organizer, range(1, 301))
    organizer.game(1, 200).post("/hands", hand(2, (7, 8), (5, 5))).ok()
    tap = Tap(hall.store)
    relay = Relay(hall.another_function(tap))
    relay.catch_up(organizer.id, [keys.GameId(1, 200)])
    assert max(len(put.item.body) for kind, puts in tap.calls if kind == "write" for put in puts) < 1024

    tap.calls.clear()
    relay.catch_up(organizer.id, [keys.GameId(1, table) for table in range(1, 301)])
    assert "write" not in tap.kinds
    assert len(organizer.events("hand.recorded")) == 301


def test_a_poll_after_a_hand_is_one_read(hall):
    organizer = hall.started(80)
    play(organizer, range(1, 41))
    tap = Tap(hall.store)
    public = elsewhere(organizer, tap).using(None)
    public.get("/standings").ok()
    play(organizer, [1], number=2)
    tap.calls.clear()
    public.get("/standings").ok()
    assert tap.kinds == ["read"]


def test_a_poll_starts_again_if_the_earlier_results_are_replaced_under_it(hall):
    organizer = hall.started(80)
    # A time of its own, so that no other test has cached the same results.
    hall.wait(17)
    tap = Tap(hall.store)
    public = elsewhere(organizer, tap).using(None)
    scores(public)
    play(organizer, range(1, 41))

    def after_another_hand_everywhere(read, wanted):
        assert wanted == [keys.earlier_results(organizer.id, 1)]
        play(organizer, range(1, 41), number=2)
        return read(wanted)

    tap.at, tap.meddle = len(tap.calls) + 1, after_another_hand_everywhere
    assert scores(public) == [142] * 40


def test_two_open_rounds_of_40_tables_keep_their_own_results(hall):
    organizer = hall.started(80, stages=[{"draw": "random", "rounds": 2, "tables": 40}])
    play(organizer, range(1, 41))
    for table in range(2, 41):
        organizer.game(1, table).post("/rulings", {"kind": "forfeit", "side": "ew", "reason": "Late"}).ok()
    called = [game["table"] for game in organizer.get("/rounds/2")["games"] if game["at_table"]]
    play(organizer, called, round=2)
    play(organizer, called[:1], number=2, round=2)
    assert scores(organizer.public, 1) == [71] * 40
    assert sorted(scores(organizer.public, 2)) == [0, 0, *[71] * 37, 142]


def test_the_copy_that_format_1_kept_is_made_again_from_the_games(hall):
    organizer = hall.started(6)
    play(organizer, [1])
    old = LiveResults(round=1, earlier="of an item with another key")
    hall.store.write([Overwrite(item_of(keys.live_results(organizer.id), 7, old))])
    assert scores(organizer.public) == [71, 0, 0]
    play(organizer, [2])
    assert scores(organizer.public) == [71, 71, 0]
