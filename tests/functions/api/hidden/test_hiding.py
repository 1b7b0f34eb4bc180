"""Setting `hide_from_round`, and the reveal."""

import gzip
import json
from dataclasses import replace
from datetime import timedelta

import pytest

from core.tournament.rulings import Adjust
from functions.api.app import Api
from functions.services.execution.context import ANYONE, RequestContext
from functions.services.rulings import RulingService
from tests.support.hall import Organizer, hand
from tests.support.league import League

SWISS = [{"draw": "swiss", "rounds": 3}]
KNOCKOUT = {"draw": "single_elimination"}
OPEN_PLAY = {"draw": "open_play", "tables": 2, "seconds": 3600}


def play_round(organizer, round):
    for game in organizer.post(f"/rounds/{round}/start").ok()["games"]:
        organizer.rule_result(round, game["table"], 300 + 10 * game["table"], 10 * game["table"])
    return organizer.post(f"/rounds/{round}/close").ok()


def finished(hall, **settings):
    organizer = hall.started(stages=[{"draw": "random", "rounds": 2}], **settings)
    for round in (1, 2):
        play_round(organizer, round)
    return organizer


def is_refused(reply):
    return reply.status == 422 and [fault["field"] for fault in reply["errors"]] == ["hide_from_round"]


@pytest.mark.parametrize("by_patch", [False, True])
def test_a_finished_tournament_has_no_winner_in_public_until_the_reveal(hall, by_patch):
    organizer = finished(hall, hide_from_round=2)
    hidden = organizer.public.get("/standings")
    assert (hidden["final"], hidden["winners"], hidden["hidden_from_round"]) == (False, [], 2)
    reply = organizer.patch("", {"hide_from_round": None}) if by_patch else organizer.post("/reveal")
    assert (reply["hide_from_round"], reply["status"], reply["warnings"]) == (None, "finished", [])
    shown = organizer.public.get("/standings").json
    assert shown == organizer.get("/standings").json
    assert shown["winners"]
    assert organizer.events()[-1]["type"] == hall.bus.events[-1]["type"] == "spadeboard.tournament.revealed"
    assert [event["data"]["winner"] for event in organizer.events("game.finished")] == ["ns"] * 6
    assert organizer.get("/log")["entries"][-1]["text"] == "The hidden results are revealed."


@pytest.mark.parametrize(("hidden_from", "warned"), [(None, ["winner_changed"]), (2, [])])
def test_only_a_caller_who_may_see_the_standings_is_warned_of_a_new_winner(hall, hidden_from, warned):
    organizer = finished(hall, hide_from_round=hidden_from)
    last = organizer.get("/standings")["standings"][-1]["team"]["id"]
    for_anyone = RulingService(hall.deps, RequestContext(ANYONE, tournament=organizer.id))
    assert [each.code for each in for_anyone.on_team(last, Adjust(5000), "A prize").warnings] == warned


def test_a_second_reveal_announces_nothing(hall):
    organizer = finished(hall, hide_from_round=2)
    for _ in range(2):
        organizer.post("/reveal").ok()
    assert len(organizer.events("tournament.revealed")) == 1


def test_hiding_from_a_round_that_is_never_played_hides_nothing(hall):
    assert finished(hall, hide_from_round=3).public.get("/standings")["winners"]


def test_hiding_in_mid_play_takes_effect_at_once_however_long_replies_are_cached(hall):
    hall.api = Api(replace(hall.deps, linger=timedelta(hours=1)))
    organizer = hall.called()
    organizer.game().post("/hands", hand(1, (7, 9), (4, 4))).ok()

    def shown():
        rows, playing = (
            organizer.public.get("/standings")["standings"],
            organizer.public.get("/queue")["playing"],
        )
        return max(row["live_score"] or 0 for row in rows), playing[0]["ns"]["score"]

    assert shown() == (72, 72)
    organizer.patch("", {"hide_from_round": 1}).ok()
    assert shown() == (0, None)
    organizer.post("/reveal").ok()
    assert shown() == (72, 72)


def games_by_table(organizer, round):
    games = organizer.get(f"/rounds/{round}").ok()["games"]
    return {game["table"]: {game[side]["team"]["id"] for side in ("ns", "ew")} for game in games}


def follows_the_standings(organizer, round):
    ranks = {team: row["rank"] for team, row in organizer.standings().items()}
    best = [min(map(ranks.get, game)) for game in games_by_table(organizer, round).values()]
    return best == sorted(best)


@pytest.mark.parametrize(("hidden_from", "is_by_rank"), [(None, True), (3, True), (2, False), (1, False)])
def test_only_a_hidden_swiss_round_gets_its_tables_by_lot(hall, hidden_from, is_by_rank):
    organizer = hall.started(16, stages=SWISS, hide_from_round=hidden_from)
    play_round(organizer, 1)
    assert follows_the_standings(organizer, 2) is is_by_rank


@pytest.mark.parametrize("pools", [None, 2])
def test_hiding_a_swiss_round_that_is_drawn_keeps_its_games_and_draws_their_tables_again(hall, pools):
    organizer = hall.started(16, stages=[SWISS[0] | {"pools": pools}])
    play_round(organizer, 1)
    before = games_by_table(organizer, 2)
    reply = organizer.patch("", {"hide_from_round": 2}).ok()
    after = games_by_table(organizer, 2)
    assert "round_redrawn" in [warning["code"] for warning in reply["warnings"]]
    assert after != before
    assert sorted(map(sorted, after.values())) == sorted(map(sorted, before.values()))
    assert organizer.post("/reveal")["warnings"] == []
    assert games_by_table(organizer, 2) == after


def test_a_fixed_table_is_kept_in_a_hidden_swiss_round(hall):
    organizer = hall.started(16, stages=SWISS, hide_from_round=2)
    organizer.patch("/teams/5", {"fixed_table": 3}).ok()
    play_round(organizer, 1)
    assert 5 in games_by_table(organizer, 2)[3]


def test_hiding_moves_no_game_that_was_paired_by_hand(hall):
    organizer = hall.started(4, stages=SWISS)
    play_round(organizer, 1)
    games = [{"table": 7, "ns": 1, "ew": 2}, {"table": 9, "ns": 3, "ew": 4}]
    organizer.put("/rounds/2/games", {"games": games}).ok()
    organizer.patch("", {"hide_from_round": 2}).ok()
    assert games_by_table(organizer, 2) == {7: {1, 2}, 9: {3, 4}}


@pytest.mark.parametrize(
    "settings",
    [
        {"stages": [KNOCKOUT]},
        {"stages": [{"draw": "double_elimination"}], "hide_from_round": 40},
        {"stages": [*SWISS, KNOCKOUT | {"teams": 4}]},
        {"stages": [OPEN_PLAY]},
        {"stages": [OPEN_PLAY, *SWISS], "hide_from_round": 9},
        {"stages": [{"draw": "progressive", "rounds": 2}], "entry": "individual"},
    ],
)
def test_rounds_whose_seating_tells_who_won_cannot_be_hidden(hall, settings):
    hidden, shown = {"hide_from_round": 2} | settings, settings | {"hide_from_round": None}
    league = League.made(hall, **shown)
    replies = [
        hall.admin.post("/v1/tournaments", {"name": "Open", **hidden}),
        hall.anyone.post("/v1/preview", {"teams": 8, **hidden}),
        hall.tournament(**shown).patch("", {"hide_from_round": hidden["hide_from_round"]}),
        hall.tournament(hide_from_round=hidden["hide_from_round"]).patch("", hidden),
        hall.admin.post("/v1/seasons", {"name": "League", "settings": hidden}),
        league.patch("", {"settings": hidden}),
        league.post("/nights", {"name": "Week 1", "members": [1, 2, 3, 4], **hidden}),
    ]
    assert [is_refused(reply) for reply in replies] == [True] * 7


def test_a_knockout_can_be_added_only_once_the_results_are_revealed(hall):
    organizer, stages = hall.started(stages=SWISS, hide_from_round=1), {"stages": [*SWISS, KNOCKOUT]}
    assert is_refused(organizer.patch("", stages))
    organizer.post("/reveal").ok()
    organizer.patch("", stages).ok()


def test_the_rounds_after_a_progressive_stage_can_be_hidden(hall):
    stages = [{"draw": "progressive", "rounds": 2}, {"draw": "rotating", "rounds": 2}]
    organizer = hall.tournament(8, entry="individual", stages=stages, hide_from_round=3)
    assert organizer.patch("", {"hide_from_round": 2})["detail"].endswith("Hide them from round 3.")
    assert is_refused(organizer.patch("", {"stages": [stages[0] | {"rounds": 3}, stages[1]]}))


def test_the_rounds_after_open_play_can_be_hidden_once_it_is_over(hall):
    organizer = hall.started(4, stages=[OPEN_PLAY, {"draw": "swiss", "rounds": 1}])
    assert organizer.patch("", {"hide_from_round": 2})["detail"].endswith("once that stage is over.")
    organizer.post("/queue/stop").ok()
    for game in organizer.playing().values():
        organizer.rule_result(*game)
    hall.settle()
    assert is_refused(organizer.patch("", {"hide_from_round": 1}))
    organizer.patch("", {"hide_from_round": 2}).ok()


def test_a_night_counts_in_its_season_only_while_its_results_are_on_show(hall):
    league = League.made(hall, scoring={"by": "points"}, hide_from_round=1)
    night = league.played({1: 300, 2: 200, 3: 150, 4: 100})
    assert league.column("nights") == {member: [None] for member in (1, 2, 3, 4)}
    night.post("/reveal").ok()
    assert league.column("points") == {1: 300, 2: 200, 3: 150, 4: 100}
    night.patch("", {"hide_from_round": 1}).ok()
    assert set(league.column("points").values()) == {0}


def test_an_imported_tournament_has_its_results_and_still_hides_them(hall):
    organizer = finished(hall, hide_from_round=2)
    made = hall.admin.post("/v1/imports", organizer.get("/export").ok().content).ok()
    moved = Organizer(hall, made["id"], made["organizer_token"])
    assert moved.public.get("/standings").json == organizer.public.get("/standings").json
    assert moved.public.get("/rounds/2/games/1")["hidden"]
    moved.post("/reveal").ok()
    assert moved.public.get("/standings").json == organizer.get("/standings").json


def test_a_file_that_hides_a_knockout_is_refused(hall):
    file = json.loads(gzip.decompress(hall.started(stages=[KNOCKOUT]).get("/export").ok().content))
    file["tournament"]["settings"]["hide_from_round"] = 1
    reply = hall.admin.post("/v1/imports", file)
    assert (reply.status, "cannot be hidden" in reply["detail"]) == (422, True)


def test_the_rule_sheet_says_what_is_hidden(hall):
    organizer, said = (
        hall.tournament(hide_from_round=4),
        "From round 4 on, you see only your own game's score",
    )
    assert said in organizer.get("/rules")["text"]
    organizer.post("/reveal").ok()
    assert said not in organizer.get("/rules")["text"]
