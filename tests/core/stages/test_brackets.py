"""Knockouts of every size, played out through the rules alone."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from core.presets import preset
from core.result import EndedBy, Outcome, Result, Results
from core.round import Close
from core.seats import Side
from core.settings import Stage
from core.stages.bracket import seeds_in_order
from core.standings.ranking import standings
from core.tournament.drawing import draw
from core.tournament.lifecycle import move_on, start
from core.tournament.roster import Roster, Signup
from core.tournament.tournament import Tournament
from tests.support.hall import START

SIZES = range(2, 65)


def drawn(kind, signups, seed="spring"):
    settings = preset("base").changed(None, None, (Stage(draw=kind),))
    return draw(Tournament("spring", "Spring Open", START, settings, Roster().entering(signups)), seed, START)


def played(kind, teams, pick):
    """`pick` takes the seeds of a game's two teams, and gives the winner's."""
    tournament = drawn(kind, [Signup(f"Team {n}") for n in range(teams)])
    seed = {team: place for place, team in enumerate(tournament.round(1).entrants, 1)}

    def result(match):
        side = Side.NS if pick([seed[match.ns], seed[match.ew]]) == seed[match.ns] else Side.EW
        return replace(Result.unplayed(match), outcome=Outcome(EndedBy.TARGET, side))

    while not tournament.finished:
        round = start(tournament, tournament.next_round, "unused", START).current_round
        results = Results(tuple(map(result, round.pairing.matches)))
        closed = replace(round, close=Close(START, EndedBy.TIME), results=results)
        tournament = move_on(tournament.with_round(closed), START)
    return tournament, seed


def defeats(tournament):
    """For each team, the rounds in which it lost."""
    lost = {team: [] for team in tournament.roster.by_id}
    for round in tournament.rounds:
        for game in round.results.games:
            lost[game[game.winner.other].team].append(round.number)
    return lost


def test_eight_seeds_are_set_out_so_that_one_meets_two_last():
    assert seeds_in_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize("teams", SIZES)
@pytest.mark.parametrize(("kind", "lives"), [("single_elimination", 1), ("double_elimination", 2)])
def test_all_but_the_champion_lose_every_life_and_rank_by_how_long_they_lasted(kind, lives, teams):
    tournament, _ = played(kind, teams, Random(teams).choice)
    lost, table = defeats(tournament), standings(tournament, {})
    [champion] = table.winners
    assert len(lost.pop(champion)) < lives
    assert {len(rounds) for rounds in lost.values()} == {lives}
    for place in table.places[1:]:
        went_out = lost[place.team.card.team][-1]
        assert place.rank == 2 + sum(rounds[-1] > went_out for rounds in lost.values())
    for round in tournament.rounds:
        assert round.pairing.matches
        assert len(round.pairing.teams) == 2 * len(round.pairing.matches) + len(round.pairing.byes)


@pytest.mark.parametrize("teams", SIZES)
@pytest.mark.parametrize("kind", ["single_elimination", "double_elimination"])
def test_the_top_seeds_have_the_byes_and_the_top_two_meet_last(kind, teams):
    tournament, seed = played(kind, teams, min)
    places = next(size for size in (2, 4, 8, 16, 32, 64) if size >= teams)
    assert sorted(map(seed.get, tournament.round(1).pairing.byes)) == list(range(1, places - teams + 1))
    assert sorted(map(seed.get, tournament.rounds[-1].pairing.teams)) == [1, 2]
    assert sum(len(round.pairing.matches) for round in tournament.rounds) == (teams - 1) * (
        1 if kind == "single_elimination" else 2
    )


def test_a_second_final_is_played_only_when_the_unbeaten_team_loses_the_first():
    games = Counter()
    for luck in range(20):
        tournament, _ = played("double_elimination", 6, Random(luck).choice)
        [champion] = standings(tournament, {}).winners
        total = sum(len(round.pairing.matches) for round in tournament.rounds)
        games[total, len(defeats(tournament)[champion]), tournament.length] += 1
    assert set(games) == {(10, 0, 6), (11, 1, 7)}


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_bracket_drawn_by_lot_keeps_clubs_apart_in_its_first_round(seed):
    signups = [Signup(f"Team {n}", group="Elks" if n <= 4 else "Lions") for n in range(1, 9)]
    games = drawn("single_elimination", signups, seed).round(1).pairing.matches
    assert [(game.ns <= 4) != (game.ew <= 4) for game in games] == [True] * 4
