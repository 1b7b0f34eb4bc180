"""What each caller sees of hidden results."""

import json
from contextlib import closing
from random import Random

import pytest

from tests.support.contract import check_against, check_event, operations
from tests.support.hall import Hall, hand
from tests.support.unreliable import on_dynamodb

T = "/v1/tournaments/{tournament}"
NS_AHEAD, EW_AHEAD = ((7, 9), (4, 4)), ((5, 3), (8, 10))


def play_round(organizer, round, close=True):
    for game in organizer.post(f"/rounds/{round}/start").ok()["games"]:
        organizer.rule_result(round, game["table"], 300 + 10 * game["table"], 200 - round)
    if close:
        organizer.post(f"/rounds/{round}/close").ok()
    organizer.hall.wait(1)


@pytest.fixture
def organizer(hall):
    """In the second and last round, which is hidden. Table 1 has played a hand: 72 to 40."""
    organizer = hall.started(stages=[{"draw": "random", "rounds": 2}], hide_from_round=2)
    play_round(organizer, 1)
    organizer.post("/rounds/2/start").ok()
    organizer.tablet(2).post("/hands", hand(1, *NS_AHEAD)).ok()
    hall.settle()
    return organizer


def scores(game):
    return game["ns"]["score"], game["ew"]["score"]


def public_reads():
    """Every read of a tournament that needs no token, for each round, table and team."""
    for method, path, operation in operations():
        if method == "GET" and path.startswith(T) and {} in operation.get("security", [{}]):
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
            for round, table in ((1, 1), (2, 1), (2, 2), (3, 1), (3, 2)):
                yield path.removeprefix(T).format(round=round, table=table, team=round + table), schema


def all_that_the_public_gets(organizer):
    queries = ("?format=csv", "?round=1", "?round=2", "?round=3", "?stage=1", "?stage=2", "?stage=2&round=3")
    others = [*(f"/standings{query}" for query in queries), "/events?bids=true", "/tables/1?details=true"]
    public, seen = organizer.public, {}
    for path, schema in (dict(public_reads()) | dict.fromkeys(others)).items():
        reply = public.get(path)
        if reply.status == 200 and schema:
            check_against(schema, reply.json)
        seen[path] = reply.headers.get("ETag"), reply.content if reply.status == 200 else reply["detail"]
    assert {"/rounds/2", "/queue", "/cut", "/teams/3"} <= seen.keys()
    return seen | {
        "bus": list(organizer.hall.bus.events),
        "hook": [p.body for p in organizer.hall.internet.posts],
    }


def a_day(hall, settings, ns, ew):
    """Yields what the public gets at each step of a day whose hidden results follow from this hand."""
    organizer = hall.started(8, hide_from_round=2, **settings)
    organizer.post("/webhooks", {"url": "https://a.test/in"}).ok()
    play_round(organizer, 1)
    for round in (2, 3):
        games = organizer.post(f"/rounds/{round}/start").ok()["games"]
        hall.settle()
        organizer.game(round).put(
            "/bids", {"number": 1, "ns": {"bids": [ns[0]]}, "ew": {"bids": [ew[0]]}}
        ).ok()
        yield all_that_the_public_gets(organizer)
        organizer.game(round).post("/hands", hand(1, ns, ew)).ok()
        yield all_that_the_public_gets(organizer)
        for game in games:
            organizer.rule_result(round, game["table"], 11 * ns[1], 11 * ew[1])
        organizer.post(f"/rounds/{round}/close").ok()
        yield all_that_the_public_gets(organizer)
    organizer.post("/reveal").ok()
    yield organizer.public.get("/standings")["standings"]


DAYS = {
    "by round": {"stages": [{"draw": "random", "rounds": 3}], "rules": {"tie": "extra_hand"}},
    "called": {"stages": [{"draw": "random", "rounds": 3, "tables": 4}]},
    "alone": {"entry": "individual", "stages": [{"draw": "rotating", "rounds": 3}]},
    "pools": {"stages": [{"draw": "round_robin", "pools": 2}]},
    "afresh": {"stages": [{"draw": "swiss", "rounds": 1}, {"draw": "random", "rounds": 2, "carry": False}]},
}


@pytest.mark.parametrize("settings", DAYS.values(), ids=DAYS)
def test_days_that_differ_only_in_hidden_results_look_the_same_until_the_reveal(settings, monkeypatch):
    monkeypatch.setattr("functions.services.tournaments.new_tournament_id", lambda: "a" * 16)
    days = []
    for figures in (NS_AHEAD, EW_AHEAD):
        with closing(Hall()) as hall:
            days.append(list(a_day(hall, settings, *figures)))
    (*one, one_revealed), (*other, other_revealed) = days
    assert one[-1]["hook"]
    assert one[-1]["bus"]
    for ours, theirs in zip(one, other, strict=True):
        assert ours == theirs
    assert one_revealed != other_revealed


def test_a_hidden_game_shows_its_teams_and_its_clock_but_no_figure(organizer):
    game, whole = organizer.public.get("/rounds/2/games/1").json, organizer.game(2).get().json
    assert (game["hidden"], scores(game), game["hands"], game["ns"]["bags"]) == (True, (None, None), [], None)
    assert (whole["hidden"], scores(whole), whole["ns"]["bags"]) == (False, (72, 40), 2)
    assert (game["status"], game["ends_at"]) == ("playing", whole["ends_at"])
    assert game["ns"]["team"] == whole["ns"]["team"]
    assert scores(organizer.public.get("/rounds/1/games/1")) == (310, 199)


def test_the_advice_does_not_tell_the_public_that_a_game_is_level(hall):
    organizer = hall.started(rules={"tie": "extra_hand"}, hide_from_round=1)
    organizer.tablet().post("/hands", hand(1, (8, 7), (8, 6))).ok()
    hall.wait(1200)
    assert organizer.tablet().get()["advice"]["now"]["action"] == "play_extra_hand"
    advice = organizer.public.get("/rounds/1/games/1")["advice"]
    assert (advice["now"]["action"], advice["at_buzzer"], advice["needs_extra_hand"]) == ("wait", None, False)


def as_each_read_has_it(caller):
    """The scores of game 1 of round 2."""
    [event] = (each for each in caller.get("/events")["events"] if each["type"].endswith("hand.recorded"))
    check_event(event)
    games = (
        caller.get("/rounds/2/games/1"),
        caller.get("/tables/1")["game"],
        caller.get("/rounds/2")["games"][0],
    )
    return set(map(scores, (*games, event["data"])))


def test_a_table_sees_its_own_game_and_no_other_and_no_later_standings(organizer):
    assert as_each_read_has_it(organizer.table(1)) == {(72, 40)}
    assert as_each_read_has_it(organizer.table(2)) == as_each_read_has_it(organizer.public) == {(None, None)}
    assert organizer.table(1).get("/standings").json == organizer.public.get("/standings").json


def test_a_table_whose_hand_conflicts_is_shown_its_game(organizer):
    refused = organizer.tablet(2).post("/hands", hand(1, *EW_AHEAD))
    assert (refused["code"], scores(refused["game"])) == ("hand_conflict", (72, 40))


@pytest.mark.parametrize("role", ["scorer", "monitor"])
def test_staff_see_everything(organizer, role):
    volunteer = organizer.using(organizer.post("/staff", {"name": "Pat", "role": role}).ok()["token"])
    assert as_each_read_has_it(volunteer) == {(72, 40)}
    standings = volunteer.get("/standings")
    assert standings["hidden_from_round"] is None
    assert 72 in [row["live_score"] for row in standings["standings"]]


def test_a_called_game_is_seen_by_the_table_where_it_is_and_not_by_the_one_with_its_number(hall):
    organizer = hall.called(4, 3, {"rounds": 3}, hide_from_round=1)
    organizer.table(1).post("/rounds/1/games/1/hands", hand(1, *NS_AHEAD), key="first").ok()
    organizer.game().put("/place", {"at_table": 3}).ok()
    seen = {table: scores(organizer.table(table).get("/rounds/1/games/1")) for table in (1, 2, 3)}
    assert seen == {1: (None, None), 2: (None, None), 3: (72, 40)}
    replayed = organizer.table(2).post("/rounds/1/games/1/hands", hand(1, *NS_AHEAD), key="first")
    assert scores(replayed.ok()) == (None, None)


def test_a_tables_read_of_the_queue_leaves_no_score_for_the_public_to_find(hall):
    organizer = hall.called(hide_from_round=1)
    organizer.game().post("/hands", hand(1, *NS_AHEAD)).ok()
    assert scores(organizer.queue()["playing"][0]) == (72, 40)
    for caller in (organizer.table(1), organizer.public):
        game = caller.get("/queue")["playing"][0]
        assert (game["hidden"], scores(game)) == (True, (None, None))


def test_the_publics_standings_are_live_until_the_first_hidden_round_starts_and_then_stay(hall):
    organizer = hall.started(hide_from_round=2)
    play_round(organizer, 1)
    before = organizer.public.get("/standings").json
    assert before == organizer.get("/standings").json
    play_round(organizer, 2)
    organizer.post("/teams/1/rulings", {"kind": "adjust", "points": 500, "reason": "A prize"}).ok()
    play_round(organizer, 3, close=False)
    assert organizer.public.get("/standings").json == before | {"hidden_from_round": 2}
    assert organizer.public.get("/standings?round=3").json == before | {"hidden_from_round": 2}
    assert organizer.public.get("/standings?round=1").json == before


def test_a_correction_to_a_round_on_show_still_moves_the_publics_standings(organizer):
    organizer.rule_result(1, 1, 900, 0)
    assert organizer.public.get("/standings")["standings"][0]["points"] == 950


def test_hiding_every_round_leaves_all_teams_level(hall):
    organizer = hall.started(5, hide_from_round=1)
    play_round(organizer, 1)
    rows = organizer.public.get("/standings")["standings"]
    assert [(row["team"]["id"], row["rank"], row["points"], row["wins"]) for row in rows] == [
        (team, 1, 0, 0) for team in range(1, 6)
    ]


def test_a_penalty_in_a_hidden_round_is_not_shown_while_an_earlier_round_plays_on(hall):
    organizer = hall.called(8, stage={"draw": "rotating"}, entry="individual", hide_from_round=2)
    organizer.game(1, 2).put("/place", {"at_table": None, "held": True}).ok()
    organizer.rule_result(1, 1)
    game = organizer.game(2, 1).put("/place", {"at_table": 1}).ok()
    member = game["ns"]["members"][0]["id"]
    penalty = {"kind": "penalty", "side": "ns", "member": member, "points": 30, "reason": "Talking"}
    organizer.game(2, 1).post("/rulings", penalty).ok()
    assert organizer.get()["open_rounds"] == [1, 2]
    assert organizer.standings()[member]["adjustment"] == -30
    assert {row["adjustment"] for row in organizer.public.get("/standings")["standings"]} == {0}


def test_a_tie_at_a_cut_is_listed_only_for_officials(hall):
    stages = [{"draw": "random", "rounds": 1}, {"draw": "round_robin", "teams": 2}]
    organizer = hall.started(stages=stages, hide_from_round=1)
    for table in (1, 2, 3):
        organizer.rule_result(1, table)
    organizer.post("/rounds/1/close").ok()
    assert [len(tie["teams"]) for tie in organizer.get("/cut")["ties"]] == [3]
    assert organizer.public.get("/cut").json == {"ties": [], "hidden": True}


@pytest.mark.parametrize("path", ["/standings", "/rounds/2", "/rounds/2/games/1", "/tables/1", "/events"])
def test_no_cache_passes_a_reply_from_one_kind_of_caller_to_another(organizer, path):
    whole, hidden = organizer.get(path), organizer.public.get(path)
    assert (whole.headers["Cache-Control"], hidden.headers["Vary"]) == ("no-store", "Authorization")
    assert (
        organizer.public.get(path, headers={"If-None-Match": whole.headers["ETag"]}).content == hidden.content
    )
    organizer.post("/reveal").ok()
    revealed = organizer.public.get(path, headers={"If-None-Match": hidden.headers["ETag"]})
    assert revealed.json == organizer.get(path).json


def test_a_webhook_that_is_retried_after_hiding_is_set_gets_no_score(hall):
    organizer = hall.started()
    organizer.post("/webhooks", {"url": "https://a.test/in", "types": ["hand.recorded"]}).ok()
    organizer.tablet().post("/hands", hand(1, *NS_AHEAD)).ok()
    hall.stream_worker.run_until_idle()
    organizer.patch("", {"hide_from_round": 1}).ok()
    hall.settle()
    assert [scores(json.loads(post.body)["data"]) for post in hall.internet.posts] == [(None, None)]


def test_the_forms_token_and_an_entrants_see_no_more_than_the_public_even_of_their_own_game(organizer):
    listed, team = organizer.get("/signups"), organizer.game(2).get()["ns"]["team"]["id"]
    own = next(each for each in listed["signups"] if each["team"] == team)
    for caller in map(organizer.using, (listed["form_token"], own["token"])):
        assert as_each_read_has_it(caller) == {(None, None)}
        for path in dict(public_reads()).keys() - {"/me"}:
            seen, public = caller.get(path), organizer.public.get(path)
            assert seen.status == public.status
            assert seen.status != 200 or seen.content == public.content


def test_on_dynamodb_a_result_is_hidden_until_the_reveal():
    with on_dynamodb(Random(1)) as hall:
        organizer = hall.started(stages=[{"draw": "random", "rounds": 2}], hide_from_round=2)
        play_round(organizer, 1)
        hall.settle()
        after_round_1 = organizer.public.get("/standings")["standings"]
        organizer.post("/rounds/2/start").ok()
        organizer.tablet(2).post("/hands", hand(1, *NS_AHEAD)).ok()
        hall.pass_time(1)
        assert as_each_read_has_it(organizer.public) == {(None, None)}
        assert as_each_read_has_it(organizer.table(1)) == {(72, 40)}
        assert organizer.public.get("/standings")["standings"] == after_round_1
        organizer.post("/reveal").ok()
        hall.pass_time(1)
        assert as_each_read_has_it(organizer.public) == {(72, 40)}
        assert len(organizer.events("tournament.revealed")) == 1


def test_the_advice_does_not_tell_the_public_which_games_were_forfeited(organizer):
    organizer.patch("", {"table_results": True}).ok()
    organizer.game(2, 2).post("/rulings", {"kind": "forfeit", "side": "ns", "reason": "Left"}).ok()
    games = [organizer.public.get(f"/rounds/2/games/{table}") for table in (1, 2)]
    assert [game["advice"]["may_send_result"] for game in games] == [False, False]
    assert organizer.tablet(2).get()["advice"]["may_send_result"]
