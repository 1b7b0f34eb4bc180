"""Final scores that tables send from paper."""

from contextlib import suppress
from random import Random

import pytest

from functions.storage import keys
from tests.core.notation import written
from tests.support.damage import damage_game
from tests.support.hall import Hall, Organizer
from tests.support.interleaving import Crash
from tests.support.unreliable import on_dynamodb

PENALTY = {"kind": "penalty", "side": "ns", "reason": "Signalling"}


def score(ns=310, ew=240, **more):
    return {"kind": "result", "ns": ns, "ew": ew, **more}


def scores(game):
    return game["ns"]["score"], game["ew"]["score"]


@pytest.fixture
def organizer(hall):
    return hall.started(table_results=True)


def test_a_tables_score_counts_while_it_waits_to_be_confirmed(organizer, tablet):
    assert tablet.get()["advice"]["may_send_result"]
    sent = tablet.post("/rulings", score())
    game, ruling = sent["game"], sent["ruling"]
    assert (sent.status, ruling["kind"], ruling["by"]["role"]) == (201, "result", "table")
    assert (game["status"], game["winner"], scores(game)) == ("final", "ns", (310, 240))
    brief = organizer.public.get("/rounds/1")["games"][0]
    assert (brief["from_table"], brief["confirmed"]) == (True, [])
    assert organizer.standings()[game["ns"]["team"]["id"]]["wins"] == 1
    assert tablet.post("/confirm", {"side": "ew"})["confirmed"] == ["ew"]
    assert len(organizer.events("game.finished")) == 1


def test_tables_send_no_score_unless_the_tournament_takes_them(hall):
    tablet = hall.started().tablet()
    assert not tablet.get()["advice"]["may_send_result"]
    assert tablet.post("/rulings", score()).refusal == (403, "forbidden")


def test_the_rule_sheet_tells_of_it_only_where_it_is_allowed(hall, organizer):
    assert b"Scoring on paper" in organizer.get("/rules").content
    assert b"Scoring on paper" not in hall.started().get("/rules").content


def test_a_table_gives_no_other_ruling_and_none_on_another_game(organizer, tablet):
    assert tablet.post("/rulings", PENALTY).refusal == (403, "forbidden")
    assert organizer.game(table=2).using(tablet.token).post("/rulings", score()).refusal == (403, "forbidden")
    id = tablet.post("/rulings", score())["ruling"]["id"]
    assert tablet.delete(f"/rulings/{id}").refusal == (403, "forbidden")


def test_an_official_still_gives_a_reason(organizer):
    refused = organizer.game().post("/rulings", score())
    assert refused.status == 422
    assert refused["errors"] == [{"field": "reason", "message": "This field is required."}]


def test_a_table_cannot_shed_a_penalty(organizer, tablet):
    organizer.game().post("/rulings", PENALTY).ok()
    game = tablet.post("/rulings", score(keep_penalties=False))["game"]
    assert (scores(game), game["winner"]) == ((210, 240), "ew")


def test_a_room_of_tables_does_not_contend_since_none_writes_the_root(hall, organizer):
    tablets, root = [organizer.tablet(table=table) for table in (1, 2, 3)], [keys.root(organizer.id)]
    before = hall.store.read(root)
    for tablet in tablets:
        tablet.post("/rulings", score()).ok()
    assert hall.store.read(root) == before
    organizer.post("/rounds/1/close").ok()


def test_the_same_score_again_changes_nothing_even_after_the_close(organizer, tablet):
    first = tablet.post("/rulings", score(), key="once")
    tablet.post("/confirm", {"side": "ns"}).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    for again in (tablet.post("/rulings", score(), key="once"), tablet.post("/rulings", score())):
        assert (again.ok()["ruling"], again["game"]["confirmed"]) == (first["ruling"], ["ns"])
    assert tablet.post("/rulings", score(1, 2)).refusal == (409, "round_closed")


def test_a_table_may_put_its_score_right_and_both_sides_then_confirm_afresh(organizer, tablet):
    seen = tablet.post("/rulings", score()).headers["ETag"]
    tablet.post("/confirm", {"side": "ns"}).ok()
    game = tablet.post("/rulings", score(240, 310))["game"]
    assert (game["winner"], game["confirmed"]) == ("ew", [])
    assert len(organizer.events("game.corrected")) == 1
    assert tablet.post("/rulings", score(), headers={"If-Match": seen}).refusal == (412, "stale")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/rulings", score(100, 200, reason="From paper")),
        ("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Left"}),
        ("/finish", None),
    ],
)
def test_a_table_cannot_overrule_an_official(organizer, tablet, path, body):
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    organizer.game().post(path, body).ok()
    assert not tablet.get()["advice"]["may_send_result"]
    assert tablet.post("/rulings", score()).refusal == (403, "organizer_only")


def test_the_organizer_replaces_a_tables_score_or_takes_it_back(organizer, tablet):
    sent = tablet.post("/rulings", score())["ruling"]["id"]
    ruled = organizer.rule_result(1, 1, 100, 200)
    assert (ruled["ruling"]["id"], ruled["game"]["from_table"]) == (1, False)
    assert scores(organizer.game().delete("/rulings/1")) == (310, 240)
    assert organizer.game(table=2).delete(f"/rulings/{sent}").status == 404
    for _ in range(2):
        assert organizer.game().delete(f"/rulings/{sent}")["status"] == "playing"
    actions = [entry["action"] for entry in organizer.get("/log")["entries"]]
    assert [each for each in actions if each.startswith("result_")] == ["result_sent", "result_taken_back"]


def test_a_closed_rounds_standings_follow_when_a_tables_score_is_taken_back(organizer, tablet):
    sent = tablet.post("/rulings", score())
    organizer.post("/rounds/1/close", {"force": True}).ok()
    organizer.game().delete(f"/rulings/{sent['ruling']['id']}").ok()
    assert organizer.standings()[sent["game"]["ns"]["team"]["id"]]["wins"] == 0


def test_a_team_that_leaves_keeps_the_game_that_its_table_had_sent(organizer, tablet):
    winner = tablet.post("/rulings", score())["game"]["ns"]["team"]["id"]
    organizer.post(f"/teams/{winner}/rulings", {"kind": "withdraw", "reason": "Went home"}).ok()
    assert tablet.post("/confirm", {"side": "ew"})["winner"] == "ns"


def test_a_game_that_needs_a_winner_takes_no_level_score(hall):
    tablet = hall.started(4, table_results=True, stages=[{"draw": "single_elimination"}]).tablet()
    assert tablet.post("/rulings", score(200, 200)).refusal == (409, "wrong_state")
    assert tablet.get()["status"] == "playing"


def test_a_damaged_game_waits_for_the_organizer(hall, organizer, tablet):
    tablet.post("/hands", written(1, "7/7 6/6")).ok()
    damage_game(hall.store, organizer.id, 1, 1)
    assert tablet.post("/rulings", score()).refusal == (409, "game_damaged")


def test_a_called_game_keeps_its_table_until_both_sides_confirm(hall):
    organizer = hall.called(table_results=True)
    tablet = organizer.tablet()
    assert not organizer.game(table=3).get()["advice"]["may_send_result"]
    assert organizer.game(table=3).using(tablet.token).post("/rulings", score()).status == 403
    tablet.post("/rulings", score()).ok()
    assert organizer.playing()[1] == (1, 1)
    for side in ("ns", "ew"):
        tablet.post("/confirm", {"side": side}).ok()
    assert organizer.playing()[1] == (1, 3)
    assert tablet.post("/rulings", score(1, 2)).refusal == (409, "wrong_game")


def test_a_tables_score_moves_with_the_export(organizer, tablet):
    tablet.post("/rulings", score(1, 2)).ok()
    tablet.post("/rulings", score()).ok()
    organizer.post("/rounds/1/close", {"force": True}).ok()
    another_hall = Hall()
    made = another_hall.admin.post("/v1/imports", organizer.get("/export").content).ok()
    moved = Organizer(another_hall, made["id"], made["organizer_token"])
    assert moved.game().get().json == organizer.game().get().json
    another_hall.close()


def test_a_score_that_was_not_the_games_first_entry_can_be_taken_back_too(organizer, tablet):
    tablet.post("/rulings", score(1, 2)).ok()
    sent = tablet.post("/rulings", score())["ruling"]["id"]
    assert scores(organizer.game().delete(f"/rulings/{sent}").ok()) == (1, 2)


def test_a_penalty_between_two_scores_comes_off_once(organizer, tablet):
    tablet.post("/rulings", score(1, 2)).ok()
    organizer.game().post("/rulings", PENALTY).ok()
    assert scores(tablet.post("/rulings", score())["game"]) == (210, 240)


def test_without_table_results_a_table_is_forbidden_before_anything_else_is_looked_at(hall):
    organizer = hall.started()
    tablet = organizer.tablet()
    replies = [
        tablet.post("/rulings", {"kind": "nonsense"}),
        tablet.post("/rulings", score(), headers={"If-Match": '"7-0"'}),
        organizer.game(round=9).using(tablet.token).post("/rulings", score()),
    ]
    assert [reply.refusal for reply in replies] == [(403, "forbidden")] * 3


def test_an_officials_missing_reason_is_told_before_the_game_is_looked_for(organizer):
    assert organizer.game(round=9).post("/rulings", score()).refusal == (422, "invalid_request")


def test_on_dynamodb_a_score_sent_through_failing_writes_counts_once():
    with on_dynamodb(Random(1)) as hall:
        organizer = hall.started(table_results=True)
        hall.fault_rate = 0.5
        for table in (1, 2, 3):
            tablet, status = organizer.tablet(table=table), 503
            while status == 503:
                with suppress(Crash):
                    status = tablet.post("/rulings", score(300 + table), key="once").status
        hall.fault_rate = 0
        assert hall.struck
        organizer.post("/rounds/1/close").ok()
        hall.deliver_what_is_late()
        games = organizer.public.get("/rounds/1")["games"]
        assert [scores(game) for game in games] == [(301, 240), (302, 240), (303, 240)]
        assert [entry["action"] for entry in organizer.get("/log")["entries"]].count("result_sent") == 3
        assert len(organizer.events("game.finished")) == 3
