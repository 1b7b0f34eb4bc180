"""Points, byes' values and ranks, in the shape that the API shows them."""

from collections import namedtuple
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations, groupby
from math import inf
from statistics import mean

BONUS = 50
# `won` is 1, 0.5 for a tie, or 0.
Outing = namedtuple("Outing", "round opponent won total docked by_forfeit")


def standings(tournament):
    outings = {id: list(_outings(tournament, id)) for id in tournament.teams}
    rows = {id: _row(tournament, id, outings) for id in sorted(tournament.teams)}

    def head_to_head(id, level):
        all_met = all(b in {each.opponent for each in outings[a]} for a, b in combinations(level, 2))
        return sum(each.won for each in outings[id] if each.opponent in level) if all_met else 0

    keys = (
        lambda id, level: rows[id]["points"],
        lambda id, level: rows[id]["wins"] + rows[id]["ties"] / 2,
        head_to_head,
        lambda id, level: -min(tournament.teams[id].ruled("tiebreak"), default=inf),
    )
    out = [id for id in rows if rows[id]["status"] == "disqualified"]
    levels = [[id for id in rows if id not in out]]
    for key in keys:
        levels = [part for level in levels for part in _split(level, key)]
    ranked = []
    for level in levels:
        ranked += [rows[id] | {"rank": len(ranked) + 1} for id in level]
    return ranked + [rows[id] | {"rank": None} for id in out]


def _split(level, key):
    figures = {id: -key(id, level) for id in level}
    return [list(part) for _, part in groupby(sorted(level, key=figures.get), figures.get)]


def _outings(tournament, id):
    for game in tournament.games:
        for side, other in (("ns", "ew"), ("ew", "ns")):
            if game.teams[side] == id and (score := game.score()).ended_by:
                won = 1 if score.winner == side else 0 if score.winner or score.forfeited else 0.5
                total = score.points[side] + (BONUS if won == 1 else 0)
                yield Outing(
                    game.round.number, game.teams[other], won, total, score.docked[side], score.forfeited
                )


def _bye_value(id, outings):
    def totals(played):
        return [Fraction(each.total + each.docked) for each in played if not each.by_forfeit]

    field = mean([total for played in outings.values() for total in totals(played)] or [Fraction(0)])
    value = (mean(totals(outings[id]) or [field]) + field) / 2
    return int((Decimal(value.numerator) / value.denominator).quantize(1, ROUND_HALF_UP))


def _row(tournament, id, outings):
    team, bye = tournament.teams[id], _bye_value(id, outings)
    byes = [round.number for round in tournament.rounds if round.closed and id in round.byes]
    by_round = dict.fromkeys(byes, bye)
    for each in outings[id]:
        by_round[each.round] = max(each.total, bye) if each.by_forfeit and each.won else each.total
    verdicts = [each.won for each in outings[id]]
    live = (
        game.score().points[side]
        for game in tournament.games
        for side in game.teams
        if game.teams[side] == id and not game.is_final
    )
    rounds = len(tournament.rounds) if tournament.cut_short else tournament.planned
    return {
        "team": {"id": id, "name": team.name},
        "status": team.status,
        "points": sum(by_round.values()) + sum(team.rulings[each]["points"] for each in team.ruled("adjust")),
        "live_score": next(live, None),
        "wins": verdicts.count(1) + len(byes),
        "losses": verdicts.count(0),
        "ties": verdicts.count(0.5),
        "byes": len(byes),
        "round_points": [by_round.get(number) for number in range(1, rounds + 1)],
    }
