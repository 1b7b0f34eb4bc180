"""A lost timer, a lost stream record, a failed step or a damaged hall only delays a call."""

from dataclasses import replace
from datetime import timedelta

import pytest

from functions.api.app import Api
from functions.services.execution import then_calling
from functions.services.execution.runner import NotQuick
from functions.storage import keys
from infra.failures import Unavailable
from infra.store.port import Delete
from tests.support.calling import FIRST, ONE_HAND, SECOND, paired, play
from tests.support.damage import damage, damage_game
from tests.support.hall import Organizer, hand
from tests.support.interleaving import Tap, elsewhere, mishaps, races_both_ways

RESULT = {"kind": "result", "ns": 300, "ew": 200, "reason": "From paper"}


def lose_records(hall):
    hall.store.forget_changes(through=max(dict(hall.store.changes(1_000))))


def lose_timers(hall, within):
    for timer in hall.timers.due(hall.now + timedelta(seconds=within)):
        hall.timers.done(timer)


def two_tables(hall):
    organizer = paired(hall, FIRST, SECOND, **ONE_HAND)
    hall.settle()
    return organizer


@pytest.mark.parametrize("lost", ["record", "timer"])
def test_the_sweep_makes_good_what_was_lost(hall, lost):
    organizer = two_tables(hall)
    play(organizer, 1)
    if lost == "record":
        lose_records(hall)
    hall.settle()
    lose_timers(hall, within=60)
    hall.wait(299)
    assert organizer.playing()[1] == (1, 1)
    hall.wait(1)
    assert organizer.playing()[1] == (1, 3)


def test_any_change_by_the_organizer_arms_what_was_lost(hall):
    organizer = two_tables(hall)
    play(organizer, 1)
    lose_records(hall)
    lose_timers(hall, within=3_600)
    organizer.patch("", {"name": "Summer Open"}).ok()
    hall.wait(60)
    assert organizer.playing()[1] == (1, 3)


def test_the_sweep_dies_out_when_nothing_happens_and_starts_again_with_play(hall):
    organizer = paired(hall, FIRST, rules={"max_hands": 1, "seconds": None})
    for _ in range(3):
        hall.settle()
        hall.wait(3 * 3_600)
    hall.settle()
    assert hall.timers.due(hall.now + timedelta(days=1)) == []
    organizer.rule_result(1, 1)
    assert len(hall.timers.due(hall.now + timedelta(days=1))) == 1


def test_a_step_that_fails_neither_fails_nor_doubles_its_request(caplog):
    def land_and_time_out(call, argument):
        call(argument)
        raise Unavailable("Timed out.")

    def fail(call, argument):
        raise RuntimeError("Out of memory.")

    def rule(organizer):
        return organizer.game(1, 1).post("/rulings", RESULT)

    stored = 0
    for meddle in (land_and_time_out, fail):
        for organizer, reply in mishaps(two_tables, rule, meddle, only="write"):
            rulings = organizer.get("/rulings")["rulings"]
            assert len(rulings) == (reply.status < 300)
            assert organizer.playing()[1] == ((1, 3) if rulings else (1, 1))
            stored += len(rulings)
    assert stored
    assert "Could not call games" in caplog.text


def about_to_turn(hall):
    organizer = two_tables(hall)
    play(organizer, 1)
    hall.settle()
    hall.wait(60)
    return organizer


def test_a_table_that_is_closed_while_a_step_calls_to_it_is_not_called_to_afterwards():
    def ring(organizer):
        organizer.hall.stream_worker_for(organizer.deps)._handle_timers()

    def close(organizer):
        return organizer.patch("/tables/1", {"closed": True}).ok()

    outcomes = set()
    for organizer, _, closed in races_both_ways(about_to_turn, ring, close):
        outcomes.add(was_called := not closed["game"]["freed"])
        assert organizer.playing() == ({1: (1, 3), 2: (1, 2)} if was_called else {2: (1, 2)})
    assert outcomes == {True, False}


def test_a_step_passes_over_a_game_that_was_forfeited_just_after_it_read_the_time(hall, monkeypatch):
    organizer = about_to_turn(hall)
    with monkeypatch.context() as patch:
        patch.setattr(then_calling, "_step", lambda *_: None)
        hall.wait(1)
        organizer.game(1, 3).post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Went home"}).ok()
        hall.wait(-1)
    assert organizer.playing() == {1: (2, 2), 2: (1, 2)}


@pytest.mark.parametrize("lose", [damage, lambda store, key: store.write([Delete(key)])])
def test_a_lost_hall_is_made_again_from_the_games(hall, lose):
    organizer = two_tables(hall)
    organizer.rule_result(1, 1)
    before = organizer.playing(), organizer.waiting()
    lose(hall.store, keys.hall(organizer.id))
    assert (organizer.playing(), organizer.waiting()) == before
    assert organizer.public.get("/tables/1")["game"]["table"] == 3
    organizer.rule_result(1, 2)
    assert organizer.playing() == {1: (1, 3), 2: (2, 1)}


def test_a_damaged_game_keeps_its_table_until_a_ruling_replaces_it(hall):
    organizer = two_tables(hall)
    damage_game(hall.store, organizer.id, 1, 1)
    hall.wait(300)
    assert organizer.playing() == {1: (1, 1), 2: (1, 2)}
    organizer.rule_result(1, 1)
    assert organizer.playing() == {1: (1, 3), 2: (1, 2)}


def test_a_stop_waits_for_a_ruling_on_a_damaged_game(hall, caplog):
    organizer = two_tables(hall)
    organizer.post("/queue/stop").ok()
    organizer.rule_result(1, 1)
    play(organizer, 2)
    hall.settle()
    organizer.post("/queue/resume").ok()
    hall.wait(60)
    assert organizer.playing()[1] == (1, 3)
    organizer.post("/queue/stop").ok()
    damage_game(hall.store, organizer.id, 1, 2)
    for game in organizer.playing().values():
        organizer.rule_result(*game)
    assert organizer.queue()["state"] == "stopped"
    assert [record for record in caplog.records if record.levelname != "INFO"] == []
    organizer.rule_result(1, 2)
    assert organizer.get()["status"] == "finished"


def test_an_import_in_mid_play_goes_on_by_itself_with_its_closed_tables_and_holds(hall):
    organizer = two_tables(hall)
    organizer.rule_result(1, 2)
    organizer.patch("/tables/2", {"closed": True}).ok()
    organizer.game(2, 1).put("/place", {"at_table": None, "held": True}).ok()
    play(organizer, 1)
    play(organizer, 2)
    made = hall.admin.post("/v1/imports", organizer.get("/export").content).ok()
    copy = Organizer(hall, made["id"], made["organizer_token"])
    hall.settle()
    hall.wait(60)
    assert copy.playing() == organizer.playing() == {1: (2, 2)}


def test_a_hand_in_play_is_one_read_and_one_write_whoever_enters_it(hall):
    organizer = paired(hall, FIRST)
    other = elsewhere(organizer, tap := Tap(hall.store))
    for number, client in enumerate((other.table(1), other), 1):
        tap.calls.clear()
        client.at("/rounds/1/games/1").post("/hands", hand(number, (7, 8), (6, 5))).ok()
        assert tap.kinds == ["read", "write"]


def test_on_a_laptops_event_loop_an_officials_last_word_on_a_game_goes_to_a_worker(hall):
    organizer = two_tables(hall)
    game = play(organizer, 1).using(organizer.token)
    game.api = Api(replace(hall.deps, runner=replace(hall.deps.runner, quick_only=True)))
    game.post("/confirm", {"side": "ns"}).ok()
    with pytest.raises(NotQuick):
        game.post("/confirm", {"side": "ew"})
    assert game.get()["confirmed"] == ["ns"]


def test_the_games_that_end_at_one_buzzer_are_turned_over_in_a_few_writes(hall):
    organizer = hall.called(220, tables=55, stage={"rounds": 1}, **ONE_HAND)
    for number in range(1, 56):
        organizer.game(1, number).post("/hands", hand(1, (7, 8), (6, 5))).ok()
    hall.settle()
    hall.wait(60)
    assert hall.stream_worker_for(hall.another_function(tap := Tap(hall.store)))._handle_timers() == 1
    assert tap.kinds.count("write") == 3
    assert sorted(organizer.playing().values()) == [(1, number) for number in range(56, 111)]
