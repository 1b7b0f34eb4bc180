"""A step of calling and a request at once, one cutting in at every moment of the other."""

import pytest

from functions.workers.timers import TimerService
from infra.timers.port import Timer
from tests.functions.services.scenes import posts
from tests.stateful.calling.checks import nobody_is_in_two_places
from tests.support.calling import paired
from tests.support.hall import Organizer, hand
from tests.support.interleaving import crash_after, mishaps, races, races_both_ways
from tests.support.stages import codes, games

RULES = {"target": 90}
NS_WIN, EW_WIN = hand(1, ns=(9, 9), ew=(4, 4)), hand(1, ns=(4, 4), ew=(9, 9))
NOBODY_WINS = hand(1, ns=(7, 7), ew=(6, 6))


def about_to_be_freed(organizer, game=1):
    """North-south have won that game of round 1, and its timer is due."""
    organizer.game(1, game).post("/hands", NS_WIN).ok()
    organizer.hall.settle()
    organizer.hall.wait(60)
    return organizer


def two_tables(hall):
    """Teams 1 and 2 have finished at table 1, and meet again next. Teams 3 and 4 are at table 2."""
    return about_to_be_freed(paired(hall, [(1, 2), (3, 4)], [(1, 2), (3, 4)], rules=RULES))


def one_table(hall):
    """Round 1's only game has finished, so the step also closes the round."""
    return about_to_be_freed(paired(hall, [(1, 2)], [(1, 2)], tables=1, rules=RULES))


def semi_finals(hall):
    """One is over, and the step that frees the other calls the final."""
    organizer = hall.called(4, stage={"draw": "single_elimination"}, rules=RULES)
    organizer.game(1, 1).post("/hands", NS_WIN).ok()
    hall.wait(60)
    hall.settle()
    return about_to_be_freed(organizer, game=2)


def step(organizer):
    TimerService(organizer.deps).handle(Timer(organizer.id, organizer.hall.now))


def corrects(played, game=1):
    return lambda organizer: organizer.game(1, game).put("/hands/1", played | {"reason": "Misheard"})


def at_rest(organizer):
    """The round and the number of each table's game, once every timer that is due has rung."""
    playing = organizer.queue()["playing"]
    rounds = organizer.get("/rounds").ok()["rounds"]
    nobody_is_in_two_places(rounds)
    by_the_games = {
        game["at_table"]: (round["number"], game["table"])
        for round in rounds
        for game in round["games"]
        if game["at_table"] and not game["freed"]
    }
    assert {game["at_table"]: (game["round"], game["table"]) for game in playing} == by_the_games
    return by_the_games


def test_two_steps_at_once_call_the_next_game_once():
    for organizer, _, _ in races(one_table, step, step):
        assert (2, 1) in at_rest(organizer).values()
        assert [event["data"]["round"] for event in organizer.events("game.called")].count(2) == 1


@pytest.mark.parametrize("stage", [two_tables, one_table, semi_finals])
def test_a_step_that_dies_after_any_write_is_finished_by_the_next(stage):
    for organizer, _ in mishaps(stage, step, crash_after, only="write"):
        assert (2, 1) in at_rest(organizer).values()
        assert (organizer.get("/rounds/1")["status"] == "closed") == (stage is not two_tables)


def test_a_game_that_is_opened_again_as_it_is_freed_keeps_its_table_or_waits_for_its_teams():
    seen = set()
    for organizer, _, corrected in races_both_ways(two_tables, step, corrects(NOBODY_WINS)):
        assert corrected.ok()["ns"]["score"] == 70
        seen.add(game := at_rest(organizer)[1])
        assert ((1, 1) in organizer.waiting()) == (game == (2, 1))
    assert seen == {(1, 1), (2, 1)}


def test_a_correction_that_races_the_call_of_the_final_changes_the_finalist_or_says_it_is_too_late():
    # The semi-final that was freed before, since the step does not write that one.
    game, in_time = 1, set()
    for organizer, _, corrected in races_both_ways(semi_finals, step, corrects(EW_WIN, game)):
        # One that comes while the round is closing is told to come again.
        warnings = codes((corrects(EW_WIN, game)(organizer) if corrected.status == 503 else corrected).ok())
        assert list(at_rest(organizer).values()) == [(2, 1)]
        ns, ew = games(organizer, 1)[game]
        [finalist] = {ns, ew} & set(games(organizer, 2)[1])
        assert organizer.get("/bracket")["games"][game - 1]["winner"]["id"] == finalist
        assert ("next_round_started" in warnings) == (finalist == ns), warnings
        in_time.add(finalist == ew)
    assert in_time == {True, False}


def test_a_hand_that_races_its_games_return_to_the_queue_stops_it_or_is_held():
    def sends_back(organizer):
        return organizer.game(1, 2).put("/place", {"at_table": None, "held": True})

    seen = set()
    for organizer, sent, posted in races_both_ways(two_tables, sends_back, _table_2_posts):
        game = organizer.game(1, 2).get().ok()
        seen.add((sent.status, posted.status, game["at_table"], len(game["hands"]), len(game["held"])))
        assert ((1, 2) in at_rest(organizer).values()) == (posted.status == 201)
    assert seen == {(409, 201, 2, 1, 0), (200, 409, None, 0, 1)}


def _table_2_posts(organizer):
    # The token comes through the hall's own API, so that fetching it is no part of a race.
    token = Organizer(organizer.hall, organizer.id, organizer.token).table(2).token
    return organizer.game(1, 2).using(token).post("/hands", NOBODY_WINS)


def test_of_two_games_called_by_hand_to_one_table_one_gets_it():
    def all_held(hall):
        organizer = paired(hall, [(1, 2), (3, 4)], tables=1)
        for game in (2, 1):
            organizer.game(1, game).put("/place", {"at_table": None, "held": True}).ok()
        return organizer

    def calls(game):
        return lambda organizer: organizer.game(1, game).put("/place", {"at_table": 1})

    for organizer, one, other in races(all_held, calls(1), calls(2)):
        won, lost = sorted((one, other), key=lambda reply: reply.status)
        assert lost.refusal == (409, "table_busy")
        assert at_rest(organizer) == {1: (1, won.ok()["table"])}


BARS = {
    "an absence": lambda organizer: organizer.patch("/teams/1", {"absent": True}),
    "a pause": posts("/rounds/1/pause"),
    "a stop": posts("/queue/stop"),
}


@pytest.mark.parametrize("bar", BARS)
def test_no_game_is_called_once_the_organizer_has_been_told_that_none_will_be(bar):
    def bars_and_looks(organizer):
        BARS[bar](organizer).ok()
        return Organizer(organizer.hall, organizer.id, organizer.token).game(2, 1).get()["at_table"]

    seen = set()
    for organizer, _, table_then in races(two_tables, step, bars_and_looks):
        assert at_rest(organizer) == {2: (1, 2)} | ({1: (2, 1)} if table_then else {})
        seen.add(table_then)
    assert seen == {None, 1}


def test_a_team_that_leaves_as_its_game_is_called_keeps_no_table():
    withdraws = posts("/teams/1/rulings", {"kind": "withdraw", "reason": "Gone home"})
    for organizer, _, withdrawn in races(two_tables, step, withdraws):
        withdrawn.ok()
        assert at_rest(organizer) == {2: (1, 2)}


def test_an_export_that_races_a_call_plays_on_from_before_it_or_after():
    for organizer, export, _ in races(two_tables, lambda organizer: organizer.get("/export"), step):
        made = organizer.hall.admin.post("/v1/imports", export.ok().content).ok()
        copy = Organizer(organizer.hall, made["id"], made["organizer_token"])
        assert at_rest(copy) == at_rest(organizer)
