"""Open play, from the start to its deadline. Tables are freed at once, and games have no clock."""

from datetime import datetime, timedelta
from itertools import chain

import pytest

from core.tournament import size
from tests.support.hall import START, Organizer, hand
from tests.support.stages import byes, codes, result, withdraw

KNOCKOUT = {"draw": "single_elimination", "teams": 4}
MINUTE = 60


def stage(tables=2, **keys):
    end = {} if "until" in keys else {"seconds": 60 * MINUTE}
    return {"draw": "open_play", "tables": tables, "seat_seconds": 0, "turn_seconds": 0, **end, **keys}


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat().replace("+00:00", "Z")


class Evening:
    def __init__(self, organizer):
        self.organizer, self.hall = organizer, organizer.hall

    @staticmethod
    def of(hall, teams, *later, **keys):
        return Evening(hall.started(teams, rules={"seconds": None}, stages=[stage(**keys), *later]))

    @property
    def queue(self):
        return self.organizer.queue()

    @property
    def games(self):
        """Those at a table, by their teams."""
        return {(game["ns"]["team"]["id"], game["ew"]["team"]["id"]): game for game in self.queue["playing"]}

    @property
    def playing(self):
        return set(self.games)

    @property
    def free(self):
        return [team["id"] for team in self.queue["free_teams"]]

    def wait_until(self, minutes):
        self.hall.now = START + timedelta(minutes=minutes)
        self.hall.settle()

    def wins(self, team):
        """A minute from now."""
        self.hall.wait(MINUTE)
        [(teams, game)] = [each for each in self.games.items() if team in each[0]]
        scores = (350 if each == team else 200 for each in teams)
        return result(self.organizer, game["round"], game["table"], *scores)

    def rests(self, team, absent=True):
        return self.organizer.patch(f"/teams/{team}", {"absent": absent}).ok()

    def buy_back(self, team):
        return self.organizer.post(f"/teams/{team}/rulings", {"kind": "buy_back", "reason": "Paid"})


def test_the_longest_wait_plays_a_new_opponent_with_the_same_last_result(hall):
    evening = Evening.of(hall, 6, tables=1)
    for winner in (1, 4, 6):
        evening.wins(winner)
    assert (evening.playing, evening.free) == ({(1, 4)}, [2, 3, 5, 6])
    assert evening.games[1, 4]["round"] == 2


def test_with_pair_any_the_wait_alone_decides(hall):
    evening = Evening.of(hall, 6, tables=1, pair="any")
    for winner in (1, 4, 6):
        evening.wins(winner)
    assert evening.playing == {(1, 3)}


def test_a_game_is_in_the_round_after_its_teams_last_or_in_the_lowest_open_one(hall):
    evening = Evening.of(hall, 5)
    evening.wins(1)
    assert evening.games[5, 1]["round"] == 2
    evening.wins(3)
    assert evening.organizer.get()["open_rounds"] == [2]
    evening.organizer.post("/teams", {"teams": [{"name": "Late"}, {"name": "Later"}]}).ok()
    evening.wins(2)
    assert evening.games[6, 7]["round"] == 2
    assert byes(evening.organizer, 1) == byes(evening.organizer, 2) == []


def test_a_rematch_comes_by_itself_after_five_minutes(hall):
    evening = Evening.of(hall, 4)
    evening.wins(1)
    evening.wait_until(5.9)
    assert evening.playing == {(3, 4)}
    assert {team["expected_at"] for team in evening.queue["free_teams"]} == {at(6)}
    evening.wait_until(6)
    assert evening.playing == {(1, 2), (3, 4)}


def test_a_game_at_a_table_that_was_taken_away_does_not_put_off_a_rematch(hall):
    evening = Evening.of(hall, 4)
    evening.organizer.patch("", {"stages": [stage(tables=1)]}).ok()
    evening.wins(1)
    evening.wait_until(5.9)
    evening.wait_until(6)
    assert evening.playing == {(1, 2), (3, 4)}


def test_a_rematch_does_not_wait_when_no_game_is_in_play(hall):
    evening = Evening.of(hall, 2)
    evening.wins(1)
    assert evening.games[1, 2]["round"] == 2


def test_a_tables_last_hand_brings_its_next_game(hall):
    organizer = hall.started(4, rules={"target": 70}, stages=[stage(tables=1)])
    organizer.tablet(1, 1).post("/hands", hand(1, (7, 7), (6, 6))).ok()
    assert Evening(organizer).playing == {(3, 4)}


@pytest.mark.parametrize("end", [{"seconds": 60 * MINUTE}, {"until": "2027-03-06T14:00:00-05:00"}])
def test_after_the_deadline_games_are_played_out_and_none_is_called(hall, end):
    evening = Evening.of(hall, 6, **end)
    assert evening.queue["calls_end_at"] == at(60)
    evening.wait_until(60)
    assert (evening.queue["state"], evening.free) == ("stopped", [])
    assert evening.organizer.post("/queue/resume").refusal == (409, "wrong_state")
    evening.wins(1)
    assert evening.playing == {(3, 4)}
    evening.wins(3)
    assert evening.organizer.get()["status"] == "finished"
    assert {team: row["wins"] for team, row in evening.organizer.standings().items() if row["wins"]} == {
        1: 1,
        3: 1,
    }


@pytest.mark.parametrize(
    ("end", "paused", "resumed"), [({}, None, at(80)), ({"until": at(60)}, at(60), at(60))]
)
def test_a_pause_puts_off_a_length_once_but_not_a_time_of_day(hall, end, paused, resumed):
    evening = Evening.of(hall, 5, **end)
    evening.wins(1)
    evening.wait_until(10)
    evening.organizer.post("/rounds/1/pause").ok()
    evening.wins(3)
    evening.wait_until(30)
    assert (evening.queue["calls_end_at"], evening.playing) == (paused, {(5, 1)})
    evening.organizer.post("/rounds/2/resume").ok()
    assert (evening.queue["calls_end_at"], len(evening.playing)) == (resumed, 2)
    hall.now = datetime.fromisoformat(resumed)
    assert evening.queue["state"] == "stopped"


def test_the_deadline_can_be_moved_either_way_until_the_stage_has_ended(hall):
    evening = Evening.of(hall, 6)
    evening.wait_until(61)
    evening.wins(1)
    evening.organizer.patch("", {"stages": [stage(seconds=90 * MINUTE)]}).ok()
    assert evening.playing == {(3, 4), (5, 6)}
    evening.organizer.patch("", {"stages": [stage(until=at(30))]}).ok()
    evening.wins(3)
    evening.wins(5)
    assert evening.organizer.get()["status"] == "finished"
    evening.organizer.patch("", {"stages": [stage(until=at(200))]})
    assert (evening.organizer.get()["status"], evening.playing) == ("finished", set())


@pytest.mark.parametrize("end", [{}, {"until": at(60)}])
def test_before_the_start_it_is_expected_to_finish_a_game_after_its_deadline(hall, end):
    queue = hall.tournament(stages=[stage(**end)]).queue()
    assert (queue["state"], queue["expected_finish"]) == ("not_started", at(60 + 20))


def test_a_stage_cannot_start_after_its_time(hall):
    refused = hall.tournament(stages=[stage(until=at(0))]).post("/rounds/1/start")
    assert refused.refusal == (409, "wrong_state")
    assert "18:00 (UTC) on 6 March 2027, which has passed" in refused["detail"]


def test_a_team_that_comes_late_or_back_from_a_rest_joins_the_back_of_the_queue(hall):
    evening = Evening.of(hall, 6, tables=1)
    evening.rests(3)
    evening.wins(1)
    hall.wait(1)
    assert codes(evening.organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()) == []
    hall.wait(1)
    assert codes(evening.rests(3, absent=False)) == []
    assert (evening.playing, evening.free) == ({(4, 5)}, [6, 1, 2, 7, 3])


def test_the_stage_waits_for_teams_that_are_resting_and_ends_at_its_deadline(hall):
    evening = Evening.of(hall, 2)
    evening.rests(2)
    evening.wins(1)
    assert (evening.queue["state"], evening.playing) == ("calling", set())
    assert evening.organizer.post("/rounds/1/close").refusal == (409, "games_unfinished")
    evening.wait_until(60)
    assert evening.organizer.get()["status"] == "finished"


def test_a_team_that_leaves_forfeits_and_its_opponent_plays_on(hall):
    evening = Evening.of(hall, 3, tables=1)
    hall.wait(1)
    withdraw(evening.organizer, 1)
    assert (evening.playing, evening.free) == ({(3, 2)}, [])


def test_a_team_stops_at_its_defeats_and_the_stage_ends_with_one_left(hall):
    evening = Evening.of(hall, 3, max_losses=1)
    evening.wins(1)
    assert (evening.playing, evening.free) == ({(3, 1)}, [])
    assert [team["id"] for team in evening.queue["may_buy_back"]] == [2]
    evening.wins(1)
    assert evening.organizer.get()["status"] == "finished"


def test_each_buy_back_forgives_one_defeat_and_none_is_used_again_in_the_knockout(hall):
    evening = Evening.of(hall, 3, {"draw": "double_elimination", "buy_back": True}, max_losses=1, tables=1)
    evening.wins(1)
    ruling = evening.buy_back(2).ok()["ruling"]["id"]
    assert evening.free == [2]
    evening.organizer.delete(f"/teams/2/rulings/{ruling}").ok()
    assert evening.free == []
    evening.buy_back(2).ok()
    evening.buy_back(2).ok()
    for _ in range(3):
        evening.wins(1)
    assert (evening.queue["state"], evening.organizer.standings()[2]["losses"]) == ("ended", 3)
    evening.buy_back(2).ok()
    assert "only once" in evening.buy_back(2)["detail"]


def test_no_buy_back_is_taken_that_could_bring_no_game(hall):
    assert Evening.of(hall, 4).buy_back(1).refusal == (409, "wrong_state")
    evening = Evening.of(hall, 4, max_losses=1)
    evening.wait_until(60)
    assert "no more games" in evening.buy_back(1)["detail"]


@pytest.mark.parametrize("round_is_closed", [False, True])
def test_a_correction_changes_who_has_stopped_but_no_game_that_was_called(hall, round_is_closed):
    evening = Evening.of(hall, 5, max_losses=1)
    evening.wins(1)
    if round_is_closed:
        evening.wins(3)
    result(evening.organizer, 1, 1, 200, 350)
    assert (5, 1) in evening.playing
    assert 2 in {*evening.free, *chain(*evening.playing)}
    evening.wins(1)
    assert 1 in [team["id"] for team in evening.queue["may_buy_back"]]


def test_the_cut_goes_by_the_ranking_whatever_the_number_of_games(hall):
    stages = [stage(tables=1), KNOCKOUT | {"teams": 2}]
    evening = Evening(hall.started(3, standings={"ranking": ["win_rate"]}, stages=stages))
    evening.wins(1)
    evening.wait_until(60)
    evening.wins(3)
    [final] = evening.organizer.post("/rounds/3/start").ok()["games"]
    assert (final["ns"]["team"]["id"], final["ew"]["team"]["id"]) == (3, 1)


def test_it_leaves_the_knockout_its_rounds_of_the_64(hall):
    evening = Evening.of(hall, 2, {"draw": "swiss", "rounds": 58}, KNOCKOUT | {"teams": 2, "best_of": 3})
    for _ in range(3):
        evening.wins(1)
    assert (evening.queue["state"], evening.organizer.get()["last_round"]) == ("ended", 64)


def test_it_leaves_the_knockout_its_games(hall, monkeypatch):
    monkeypatch.setattr(size, "MAX_GAMES", 4 + 3)
    evening = Evening.of(hall, 8, KNOCKOUT, tables=1)
    for winner in (1, 3, 5, 7):
        evening.wins(winner)
    assert evening.queue["state"] == "ended"
    evening.organizer.post("/rounds/2/start").ok()


def test_it_can_follow_a_cut_and_avoids_the_opponents_of_earlier_stages(hall):
    organizer = hall.tournament(6, stages=[{"draw": "manual", "rounds": 1}, stage(teams=4)])
    games = [{"table": table, "ns": 2 * table - 1, "ew": 2 * table} for table in (1, 2, 3)]
    organizer.put("/rounds/1/games", {"games": games}).ok()
    organizer.post("/rounds/1/start").ok()
    for table in (1, 2, 3):
        result(organizer, 1, table, 400 - 100 * table, 395 - 100 * table)
    organizer.post("/rounds/2/start").ok()
    assert Evening(organizer).playing == {(1, 3), (2, 4)}
    assert organizer.put("/rounds/2/games", {"games": games[:2]}).refusal == (409, "wrong_state")


def test_an_export_in_mid_play_goes_on_with_the_same_queue(hall):
    evening = Evening.of(hall, 7, max_losses=1)
    evening.wins(1)
    evening.wins(3)
    hall.wait(1)
    evening.buy_back(2).ok()
    hall.wait(1)
    evening.organizer.post("/teams", {"teams": [{"name": "Late"}]}).ok()
    made = hall.admin.post("/v1/imports", evening.organizer.get("/export").ok().content).ok()
    copy = Evening(Organizer(hall, made["id"], made["organizer_token"]))
    for each in (evening, copy):
        assert (each.playing, each.free, each.queue["calls_end_at"]) == ({(5, 6), (7, 1)}, [3, 2, 8], at(60))
        each.wins(5)
        assert each.playing == {(3, 5), (7, 1)}


def test_a_new_game_is_no_redraw_to_warn_of_or_to_log(hall):
    evening = Evening.of(hall, 6)
    assert codes(evening.wins(1)) == codes(evening.wins(3)) == []
    actions = {entry["action"] for entry in evening.organizer.get("/log").ok()["entries"]}
    assert actions.isdisjoint({"round_paired", "round_redrawn"})
