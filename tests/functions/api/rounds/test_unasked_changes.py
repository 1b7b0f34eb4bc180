"""A write that changes a seat, a rank or the title says so, and a team that ought to play can be seated."""

import gzip
import json

import pytest

from tests.support.hall import Organizer
from tests.support.stages import byes, codes, games, meetings, play, ranks, result, withdraw

SINGLE, DOUBLE = {"draw": "single_elimination"}, {"draw": "double_elimination"}


def told(reply, code, field):
    return [warning[field] for warning in reply["warnings"] if warning["code"] == code]


def enter(organizer, name="Late", query=""):
    return organizer.post(f"/teams{query}", {"teams": [{"name": name}]}).ok()


def pair(organizer, round, seats, byes=()):
    listed = [{"table": table, "ns": ns, "ew": ew} for table, (ns, ew) in seats.items()]
    return organizer.put(f"/rounds/{round}/games", {"games": listed, "byes": list(byes)})


def title(organizer):
    champion = organizer.get("/bracket")["champion"]
    return champion and champion["id"], [team["id"] for team in organizer.get("/standings")["winners"]]


def reimport(organizer):
    organizer.hall.admin.post("/v1/imports", organizer.get("/export").content).ok()


@pytest.mark.parametrize(
    "write",
    [
        enter,
        lambda organizer: enter(organizer, query="?dry_run=true"),
        lambda organizer: organizer.delete("/teams/8"),
        lambda organizer: organizer.patch("/teams/8", {"absent": True}),
        lambda organizer: withdraw(organizer, 8),
    ],
)
def test_any_change_of_field_names_the_rounds_that_it_redraws(hall, write):
    organizer = hall.tournament(8)
    assert codes(organizer.post("/draw", {"seed": "spring"}).ok()) == []
    assert told(write(organizer), "round_redrawn", "round") == [1, 2, 3, 4, 5]


def test_a_round_that_the_caller_names_is_not_announced(hall):
    organizer = hall.tournament(8)
    organizer.post("/draw", {"seed": "spring"}).ok()
    assert codes(organizer.post("/draw", {"seed": "autumn"}).ok()) == []
    before = {round: games(organizer, round) for round in (3, 4, 5)}
    redrawn = told(pair(organizer, 2, before[3]).ok(), "round_redrawn", "round")
    assert redrawn == [round for round in before if games(organizer, round) != before[round]] != []


def test_finishing_early_names_the_rounds_that_it_drops(hall):
    organizer = hall.started()
    play(organizer, 1)
    assert told(organizer.post("/finish").ok(), "round_dropped", "round") == [2, 3, 4, 5]


def test_a_disqualified_champion_hands_the_title_to_the_runner_up(hall):
    organizer = hall.started(2, stages=[SINGLE])
    play(organizer, 1)
    assert told(withdraw(organizer, 1, "disqualify"), "winner_changed", "team") == [2]
    assert title(organizer) == (2, [2])
    assert [team for team, row in organizer.standings().items() if row["out"]] == [1]
    assert told(organizer.delete("/teams/1/rulings/2").ok(), "winner_changed", "team") == [1]
    assert title(organizer) == (1, [1])


def test_all_who_are_still_in_a_knockout_finished_early_share_first_place(hall):
    organizer = hall.started(13, stages=[SINGLE])
    play(organizer, 1)
    through = {*byes(organizer, 1), *map(min, games(organizer, 1).values())}
    organizer.post("/finish").ok()
    rows = organizer.standings()
    assert ranks(organizer) == {team: 1 if team in through else 9 for team in rows}
    assert {team for team in rows if not rows[team]["out"]} == through
    assert title(organizer) == (None, sorted(through))


@pytest.mark.parametrize(("teams", "seed"), [(7, 0), (5, 0), (5, 1), (5, 2)])
def test_a_late_team_can_take_up_any_first_round_bye(hall, teams, seed):
    organizer = hall.started(teams, stages=[SINGLE])
    late, opponent = teams + 1, organizer.get("/bracket")["seeds"][seed]["id"]
    reply = enter(organizer)
    assert (told(reply, "can_be_seated", "team"), told(reply, "can_be_seated", "round")) == ([late], [1])
    resting = [team for team in byes(organizer, 1) if team != opponent]
    pair(organizer, 1, games(organizer, 1) | {9: (opponent, late)}, resting).ok()
    for round in (1, 2, 3):
        play(organizer, round, score=lambda team: 10 * team)
    assert title(organizer) == (late, [late])
    reimport(organizer)


def test_a_team_checked_in_late_is_seated_in_the_same_way_and_in_no_other(hall):
    organizer = hall.tournament(8, stages=[SINGLE])
    organizer.patch("/teams/8", {"absent": True}).ok()
    organizer.post("/rounds/1/start").ok()
    assert codes(organizer.patch("/teams/8", {"absent": False}).ok()) == ["can_be_seated"]
    seats, [top] = games(organizer, 1), byes(organizer, 1)
    assert pair(organizer, 1, seats | {1: (seats[1][0], 8)}, [top]).status == 422
    assert pair(organizer, 1, seats, [top, 8]).status == 422
    pair(organizer, 1, seats | {4: (top, 8)}).ok()
    assert told(enter(organizer), "cannot_play", "team") == [9]


def test_a_team_entered_after_a_knockouts_first_round_cannot_play(hall):
    organizer = hall.started(7, stages=[SINGLE])
    play(organizer, 1)
    assert told(enter(organizer), "cannot_play", "team") == [8]


def test_a_late_team_in_an_even_round_robin_is_told_that_it_has_no_game(hall):
    organizer = hall.started(4, stages=[{"draw": "round_robin"}])
    assert told(enter(organizer), "cannot_play", "detail") == [
        "Late cannot play: the draw has no game for it in any round up to round 3."
    ]


def test_a_late_team_with_games_to_come_is_not_told_that_it_cannot_play(hall):
    for stage in ({"draw": "round_robin"}, {"draw": "swiss", "rounds": 3}, {"draw": "random", "rounds": 3}):
        assert "cannot_play" not in codes(enter(hall.started(5, stages=[stage])))


def test_correcting_a_first_final_opens_the_tournament_for_the_second(hall):
    organizer = hall.started(2, stages=[DOUBLE])
    play(organizer, 1)
    play(organizer, 2)
    assert title(organizer) == (1, [1])
    assert codes(result(organizer, 2, 1, 100, 200)) == ["tournament_reopened"]
    assert (organizer.get()["status"], title(organizer)) == ("running", (None, []))
    reimport(organizer)
    play(organizer, 3, score=lambda team: 100 * team)
    assert title(organizer) == (2, [2])


def test_a_tournament_finished_on_purpose_stays_finished(hall):
    organizer = hall.started(2, stages=[DOUBLE])
    play(organizer, 1)
    play(organizer, 2, score=lambda team: 100 * team)
    organizer.post("/finish").ok()
    for scores in ((200, 100), (100, 200)):
        assert codes(result(organizer, 2, 1, *scores)) == ["play_has_ended", "winner_changed"]
    assert (organizer.get()["status"], title(organizer)) == ("finished", (2, [2]))


def cut_corrected(hall, play_off):
    """Teams 1 to 4 made the cut, and the play-off has started. Then team 5's score is put right."""
    organizer = hall.started(
        6, standings={"win_bonus": 0}, stages=[{"draw": "random", "rounds": 1}, play_off | {"teams": 4}]
    )
    play(organizer, 1)
    organizer.post("/rounds/2/start").ok()
    [(table, teams)] = [each for each in games(organizer, 1).items() if 5 in each[1]]
    reply = result(organizer, 1, table, *(265 if team == 5 else 300 - 10 * team for team in teams))
    assert (told(reply, "cut_changed", "team"), told(reply, "cut_changed", "round")) == ([5], [2])
    return organizer


def swapped(organizer, out, team):
    return {
        table: tuple(team if each == out else each for each in two)
        for table, two in games(organizer, 2).items()
    }


@pytest.mark.parametrize(
    "play_off", [SINGLE, DOUBLE, {"draw": "round_robin"}, {"draw": "swiss", "rounds": 2}]
)
def test_the_true_qualifier_can_take_the_seat_of_the_team_below_the_cut(hall, play_off):
    organizer = cut_corrected(hall, play_off)
    assert pair(organizer, 2, swapped(organizer, 4, 6)).status == 422
    assert pair(organizer, 2, swapped(organizer, 3, 5)).status == 422
    pair(organizer, 2, swapped(organizer, 4, 5)).ok()
    assert [team for team, row in organizer.standings().items() if row["out"]] == [4, 6]
    for round in (2, 3):
        play(organizer, round, score=lambda team: 100 * team)
        assert any(5 in teams for teams in meetings(organizer, round))
    reimport(organizer)


def test_the_true_qualifier_cannot_take_over_a_game_that_has_a_score(hall):
    organizer = cut_corrected(hall, SINGLE)
    result(organizer, 2, 1, 200, 100)
    assert pair(organizer, 2, swapped(organizer, 4, 5)).refusal == (409, "game_started")


def test_in_a_swiss_a_walkover_counts_as_a_bye_had(hall):
    organizer = hall.started(6, standings={"bye": 0}, stages=[{"draw": "swiss", "rounds": 3}])
    leaver, stayer = games(organizer, 1)[1]
    withdraw(organizer, leaver)
    result(organizer, 1, 2, 300, 200)
    result(organizer, 1, 3, 300, 100)
    assert codes(organizer.post("/rounds/1/close").ok()) == []
    assert ranks(organizer)[stayer] == 5
    assert byes(organizer, 2) == [games(organizer, 1)[3][1]]


def test_an_absent_finalist_decides_the_title(hall):
    organizer = hall.started(4, stages=[SINGLE])
    play(organizer, 1)
    [(absent, other)] = meetings(organizer, 2)
    assert told(organizer.patch(f"/teams/{absent}", {"absent": True}), "title_decided", "team") == [other]
    assert organizer.get("/bracket")["champion"]["id"] == other


def test_a_team_let_back_into_a_knockout_can_be_seated_against_the_team_left_with_a_bye(hall):
    organizer = hall.started(8, stages=[SINGLE])
    play(organizer, 1)
    ruling = withdraw(organizer, 1, "disqualify")["ruling"]["id"]
    organizer.post("/rounds/2/start").ok()
    reply = organizer.delete(f"/teams/1/rulings/{ruling}").ok()
    assert (codes(reply), told(reply, "can_be_seated", "round")) == (["can_be_seated"], [2])
    pair(organizer, 2, games(organizer, 2) | {9: (*byes(organizer, 2), 1)}).ok()


def test_a_semi_final_reversed_during_the_final_names_the_way_to_seat_its_winner(hall):
    organizer = hall.started(4, stages=[SINGLE])
    play(organizer, 1)
    organizer.post("/rounds/2/start").ok()
    teams = games(organizer, 1)[1]
    [detail] = told(result(organizer, 1, 1, *teams), "next_round_started", "detail")
    assert "Pair by hand" in detail
    pair(organizer, 2, swapped(organizer, *sorted(teams))).ok()


def test_of_two_late_teams_for_one_bye_the_one_not_seated_cannot_play(hall):
    organizer = hall.started(7, stages=[SINGLE])
    reply = organizer.post("/teams", {"teams": [{"name": "Late"}, {"name": "Later"}]}).ok()
    assert ["only 1 of the 2" in each for each in told(reply, "can_be_seated", "detail")] == [True, True]
    reply = pair(organizer, 1, games(organizer, 1) | {9: (*byes(organizer, 1), 9)}).ok()
    assert (codes(reply), told(reply, "cannot_play", "team")) == (["cannot_play"], [8])


def test_seating_a_late_team_names_the_teams_that_change_seeds(hall):
    organizer = hall.started(6, stages=[SINGLE])
    first, second = (team["id"] for team in organizer.get("/bracket")["seeds"][:2])
    enter(organizer)
    reply = pair(organizer, 1, games(organizer, 1) | {9: (first, 7)}, [second]).ok()
    assert told(reply, "seed_changed", "team") == [second, first]


def test_a_tournament_does_not_open_again_for_a_second_final_against_a_team_that_has_left(hall):
    organizer = hall.started(2, stages=[DOUBLE])
    play(organizer, 1)
    play(organizer, 2)
    ruling = withdraw(organizer, 1)["ruling"]["id"]
    assert "tournament_reopened" not in codes(result(organizer, 2, 1, 100, 200))
    assert (organizer.get()["status"], title(organizer)) == ("finished", (2, [2]))
    assert "tournament_reopened" in codes(organizer.delete(f"/teams/1/rulings/{ruling}").ok())


def test_a_tournament_finished_early_in_a_format_that_did_not_say_so_stays_finished(hall):
    organizer = hall.started(2, stages=[DOUBLE])
    play(organizer, 1)
    play(organizer, 2, score=lambda team: 100 * team)
    organizer.post("/finish").ok()
    file = json.loads(gzip.decompress(organizer.get("/export").content))
    del file["tournament"]["finished_early"]
    made = hall.admin.post("/v1/imports", json.dumps(file).encode()).ok()
    imported = Organizer(hall, made["id"], made["organizer_token"])
    for scores in ((200, 100), (100, 200)):
        result(imported, 2, 1, *scores)
        assert imported.get()["status"] == "finished"
