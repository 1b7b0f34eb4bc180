"""A person who leaves, where games are called to tables: their games that still wait go on without them.

A round opens with its first call, so no draw can mend it, and a forfeit would cost three others their game.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.actor import Stamp
from core.game.game import Game
from core.game.seating import reseat
from core.pairing import Match, Pairing
from core.round import Round
from core.seats import Side
from core.tournament.closable import is_unplayed
from core.tournament.field import teams_in
from core.tournament.rulings import Ruling
from core.tournament.tournament import Tournament


def with_seats_given_up(
    tournament: Tournament, person: int, games: Sequence[Game], stamp: Stamp
) -> tuple[Tournament, list[Game]]:
    """Someone with no game in the round takes the seat. If there is nobody, the other three sit out."""
    after = []
    for game in games:
        if _can_be_given_up(tournament, person, game):
            round = _without(tournament, tournament.round(game.round.number), person)
            tournament = tournament.with_changed_round(round, "round.drawn", stamp.at)
            match = round.pairing.by_table.get(game.table)
            after.append(reseat(replace(game, round=tournament.round(round.number)), match, stamp))
        else:
            after.append(game)
    return tournament, after


def with_places_given_back(tournament: Tournament, departure: Ruling, stamp: Stamp) -> Tournament:
    """Once that ruling is taken back, they sit out the open rounds that they lost, or make up a four."""
    person = departure.team
    if not (tournament.settings.is_individual and person and person in tournament.playing):
        return tournament
    for round in tournament.open_rounds:
        if round.calling and round.number in departure.rounds and person not in round.pairing.teams:
            tournament = tournament.with_changed_round(
                _with(tournament, round, person), "round.drawn", stamp.at
            )
    return tournament


def _can_be_given_up(tournament: Tournament, person: int, game: Game) -> bool:
    round, record = game.round, game.record
    has_left = person in tournament.rulings.departed and not tournament.rulings.stand_in(person, round.number)
    is_blank = is_unplayed(game) and not (record.hands or record.held or record.rulings)
    return bool(
        tournament.settings.is_individual and round.calling and round.is_open and has_left and is_blank
    )


def _without(tournament: Tournament, round: Round, person: int) -> Round:
    pairing, old = round.pairing, round.pairing.by_team[person]
    if (taker := _next_to_play(tournament, round, old.partner_of(person))) is None:
        matches = tuple(match for match in pairing.matches if match is not old)
        byes = (*pairing.byes, *(each for each in old.entrants if each != person))
        return replace(
            round, pairing=Pairing(matches, byes), vacated=tuple(sorted((*round.vacated, old.table)))
        )
    ns, ew = ([taker if each == person else each for each in old.members(side)] for side in Side)
    matches = tuple(Match.between(old.table, ns, ew) if match is old else match for match in pairing.matches)
    return replace(round, pairing=Pairing(matches, tuple(each for each in pairing.byes if each != taker)))


def _next_to_play(tournament: Tournament, round: Round, partner: int | None) -> int | None:
    """One who is new to that partner, if any is. Then a late arrival, and then whoever has sat out most."""
    started = [each.pairing for each in tournament.started_rounds]
    had = Counter(each.by_team[partner].partner_of(partner) for each in started if partner in each.by_team)
    sit_outs = Counter(person for each in started for person in each.byes)
    in_stage = tournament.playing.intersection(
        each.id for each in teams_in(tournament, tournament.span_of(round.number))
    )
    free = sorted(in_stage.difference(round.pairing.by_team, round.left_out))
    return min(free, key=lambda each: (had[each], each in round.pairing.byes, -sit_outs[each]), default=None)


def _with(tournament: Tournament, round: Round, person: int) -> Round:
    pairing = round.pairing
    others = [each for each in pairing.byes if each in tournament.playing][:3]
    if len(others) < 3:
        return replace(round, pairing=Pairing(pairing.matches, (*pairing.byes, person)))
    # A number that has had no game has no log to clear.
    used = {*pairing.by_table, *round.vacated}
    number = min(set(range(1, len(used) + 2)) - used)
    new = _with_fewest_repeats(tournament, number, person, others)
    matches = tuple(sorted((*pairing.matches, new), key=lambda match: match.table))
    return replace(
        round, pairing=Pairing(matches, tuple(each for each in pairing.byes if each not in others))
    )


def _with_fewest_repeats(tournament: Tournament, table: int, person: int, others: Sequence[int]) -> Match:
    games = (match for round in tournament.started_rounds for match in round.pairing.matches)
    had = Counter(side for match in games for side in match.sides)
    choices = (
        Match.between(table, (person, one), [each for each in others if each != one]) for one in others
    )
    return min(choices, key=lambda match: sum(had[side] for side in match.sides))
