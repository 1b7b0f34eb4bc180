"""Knockouts of every size, with each option and their mixtures, played out through the rules alone.

Each size gets one mixture by lot. Set SPADEBOARD_MIXTURES to give it more, such as 20.
"""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from core.actor import Actor, Role, Stamp
from core.consequences.after_change import after_change
from core.export.audit import _audit_progress, _audit_stages
from core.limits import MAX_ROUNDS
from core.presets import preset
from core.refusals import Invalid, WrongState
from core.result import EndedBy, Outcome, Result, Results, SideResult
from core.round import Close
from core.seats import Side
from core.settings import Stage
from core.stages.bracket import Part
from core.standings.ranking import standings
from core.tournament.drawing import draw
from core.tournament.lifecycle import move_on, start
from core.tournament.roster import Roster, Signup
from core.tournament.rulings import BuyBack, Disqualify, Withdraw
from core.tournament.team_rulings import rule_on_team, take_back_team_ruling
from core.tournament.tournament import Tournament
from tests.support.hall import START

MIXTURES = int(os.environ.get("SPADEBOARD_MIXTURES", "1"))
STAMP = Stamp(START, Actor(Role.ORGANIZER))
SINGLE, DOUBLE = "single_elimination", "double_elimination"


def mixture(luck, teams):
    """A large field seldom gets long matches, which are slow to play out."""
    draw = luck.choice([SINGLE, DOUBLE])
    stage = {
        "draw": draw,
        "best_of": luck.choice([1] * teams + [3, 3, 3, 5, 7]),
        "match_by": luck.choice(["games", "total"]),
        "final": luck.choice([None, {"best_of": luck.choice([1, 3, 5]), "rules": {"target": 777}}]),
    }
    if draw == SINGLE:
        return Stage(**stage, third_place=luck.random() < 0.6, consolation=luck.random() < 0.6)
    buy_back = luck.random() < 0.7
    return Stage(**stage, buy_back=buy_back, buy_back_until=luck.choice([None, 1, 2]) if buy_back else None)


def drawn(stage, teams):
    roster = Roster().entering([Signup(f"Team {n}") for n in range(teams)])
    settings = preset("base").changed(None, None, (stage,))
    return draw(Tournament("spring", "Spring Open", START, settings, roster), "spring", START)


def won(luck, game):
    """By so few margins that totals are often level."""
    side, margin = luck.choice(list(Side)), luck.choice([10, 20])
    ns, ew = (SideResult(game.team(each), 100 + margin * (each is side)) for each in Side)
    return Result(game.table, ns, ew, outcome=Outcome(EndedBy.TARGET, side))


def after_a_round(tournament, result):
    round = start(tournament, tournament.next_round, "unused", START).current_round
    results = Results(tuple(map(result, round.pairing.matches)))
    return move_on(
        tournament.with_round(replace(round, close=Close(START, EndedBy.TIME), results=results)), START
    )


def ruled(tournament, team, terms):
    return after_change(tournament, rule_on_team(tournament, team, terms, [], STAMP)[0], START)[0]


def played(stage, teams, luck):
    tournament, keenness = drawn(stage, teams), luck.choice([0, 0.3, 0.8])
    planned, asked = tournament.last_round, set()
    while not tournament.finished:
        assert tournament.next_round <= planned
        tournament = after_a_round(tournament, lambda game: won(luck, game))
        for team in sorted(set(tournament.knockout().may_buy_back) - asked):
            asked.add(team)
            if luck.random() < keenness:
                tournament = ruled(tournament, team, BuyBack())
    return tournament


def matches_played(tournament):
    """Read from the rounds' games, and not from the bracket: each as its round, winner, loser and games."""
    meetings = {}
    for round in tournament.rounds:
        for game in round.results.games:
            meetings.setdefault((round.bracket_round, game.ns.team, game.ew.team), []).append(game)
    by_total = tournament.settings.stages[0].match_by == "total"
    for (round, ns, ew), games in meetings.items():
        lead = sum(
            game.ns.score - game.ew.score if by_total else 1 if game.winner is Side.NS else -1
            for game in games
        )
        assert lead
        yield round, *((ns, ew) if lead > 0 else (ew, ns)), games


def check_lengths(tournament, stage):
    knockout = tournament.knockout()
    slots = {(match.slot.round, match.winner): match.slot for match in knockout.matches if match.score}
    for round, winner, _, games in matches_played(tournament):
        is_final = slots[round, winner].name in ("Final", "Second final")
        best_of = stage.final_best_of if is_final else stage.best_of
        if stage.match_by == "total":
            is_level = sum(game.ns.score - game.ew.score for game in games[:best_of]) == 0
            assert len(games) == best_of + is_level
        else:
            winners = [game[game.winner].team for game in games]
            assert (winners.count(winner), winners[-1]) == (best_of // 2 + 1, winner)
    assert sum(len(round.pairing.matches) for round in tournament.rounds) <= knockout.bracket.games
    for round in tournament.rounds:
        seated = [team for game in round.pairing.matches for team in (game.ns, game.ew)]
        assert len(seated) + len(round.pairing.byes) == len(round.pairing.teams)
        assert seated or (stage.buy_back and round is tournament.rounds[-1])
        assert (round.rules.target == 777) == bool(
            stage.final and tournament.name_of(round).lower().startswith(("final", "second final"))
        )


def check_places(tournament, stage):
    rank = {place.team.card.team: place.rank for place in standings(tournament, {}).places}
    matches = list(matches_played(tournament))
    own = {team: [match for match in matches if team in match[1:3]] for team in rank}
    [champion] = (team for team in rank if rank[team] == 1)
    assert own[champion][-1][1] == champion
    for _, winner, loser, _ in (own[team][-1] for team in rank):
        # In a double elimination, a winner can fall later to a place below a loser that played on.
        if own[loser][-1][1] == winner and not stage.buy_back:
            assert rank[winner] < rank[loser]
    if stage.draw == SINGLE:
        check_single(tournament, stage, rank, own)
        return
    for team in rank.keys() - {champion}:
        defeats = [match for match in own[team] if match[2] == team]
        was_unbeaten_finalist = defeats[0][0] == tournament.knockout().bracket.final_round
        has_two_lives = (
            not stage.buy_back or tournament.rulings.has_bought_back(team) or was_unbeaten_finalist
        )
        assert (len(defeats), defeats[-1]) == (1 + has_two_lives, own[team][-1])
        if stage.buy_back_until and len(defeats) == 2 and not was_unbeaten_finalist:
            assert defeats[0][0] <= stage.buy_back_until
        if defeats[-1][0] > (len(rank) - 1).bit_length() or len(defeats) == 2:
            assert rank[defeats[-1][1]] < rank[team]


def check_single(tournament, stage, rank, own):
    depth = (len(rank) - 1).bit_length()
    first_losers = {team for team in rank if own[team][0][2] == team and own[team][0][0] < depth - 1}
    consoled = {
        team
        for match in tournament.knockout().matches
        if match.slot.part is Part.CONSOLATION
        for team in match.present
    }
    assert consoled == (first_losers if stage.consolation else set())
    assert all(rank[team] > len(rank) - len(consoled) for team in consoled)
    if len(rank) > 3:
        assert sorted(rank.values())[:4] == [1, 2, 3, 3 + stage.third_place]


@pytest.mark.parametrize("teams", range(2, 65))
def test_a_knockout_ends_with_places_that_agree_with_its_matches(teams):
    for attempt in range(MIXTURES):
        luck = Random(f"{teams} {attempt}")
        stage = mixture(luck, teams)
        if stage.length(teams) > MAX_ROUNDS:
            with pytest.raises(Invalid, match="Play shorter matches"):
                drawn(stage, teams)
            continue
        tournament = played(stage, teams, luck)
        check_lengths(tournament, stage)
        check_places(tournament, stage)


def any_result(luck, game):
    if luck.random() > 0.1:
        return won(luck, game)
    return replace(Result.unplayed(game), outcome=Outcome(EndedBy.FORFEIT, luck.choice([*Side, None])))


def upset(tournament, luck):
    """After a correction, a ruling on a team or the taking back of one."""
    team, kind = luck.choice(tournament.roster.teams).id, luck.random()
    if kind < 0.5 and (round := luck.choice(tournament.started_rounds[-4:])).pairing.matches:
        corrected = tournament.with_result(round.number, any_result(luck, luck.choice(round.pairing.matches)))
        return after_change(tournament, corrected, START)[0]
    if kind < 0.65 and tournament.rulings.rulings:
        ruling = luck.choice(tournament.rulings.rulings)
        changed, _ = take_back_team_ruling(tournament, ruling.team, ruling, [], STAMP)
        return after_change(tournament, changed, START)[0]
    with suppress(WrongState):
        return ruled(tournament, team, luck.choice([Withdraw(), Disqualify(), *[BuyBack()] * 6]))
    return tournament


@pytest.mark.parametrize("teams", range(2, 10))
def test_under_corrections_and_rulings_it_ends_and_its_rounds_always_fit_its_bracket(teams):
    for attempt in range(2 * MIXTURES):
        luck = Random(f"{teams} {attempt}")
        stage = mixture(luck, teams)
        if stage.length(teams) > MAX_ROUNDS - 10:
            continue
        tournament = drawn(stage, teams)
        while not tournament.finished:
            tournament = after_a_round(tournament, lambda game, luck=luck: any_result(luck, game))
            while luck.random() < 0.5:
                tournament = upset(tournament, luck)
                _audit_progress(tournament)
                _audit_stages(tournament, set(tournament.roster.by_id))
        assert all(match.winner is not None for match in tournament.knockout().matches)


@pytest.mark.parametrize("teams", [2, 4, 5, 8, 11, 16, 33])
def test_a_brackets_size_is_that_of_its_slots(teams):
    extras = [{"draw": DOUBLE}, *({"draw": SINGLE, key: True} for key in ("third_place", "consolation"))]
    for extra, (usual, final) in product(extras, [(1, 3), (5, 3)]):
        bracket = Stage(**extra, best_of=usual, final={"best_of": final}).bracket(teams)
        longest = Counter()
        for slot in bracket.slots:
            longest[slot.round] = max(longest[slot.round], slot.best_of)
        assert bracket.lengths == [longest[round] for round in sorted(longest)]
        assert bracket.byes or bracket.games == sum(slot.best_of for slot in bracket.slots)


def test_a_knockout_that_could_pass_the_limit_of_rounds_is_refused_at_the_draw():
    with pytest.raises(Invalid, match="17 teams would need 77 rounds"):
        drawn(Stage(draw=DOUBLE, best_of=7), 17)
