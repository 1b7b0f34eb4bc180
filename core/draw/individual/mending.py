"""Fitting planned rounds to the people who are now playing. A round that is not planned is an empty one."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import inf

from core.draw.field import Field
from core.draw.individual.partners import find_partners
from core.draw.individual.seats import Seats, partnerships
from core.draw.individual.sit_outs import next_to_sit_out
from core.draw.lineup import Pair
from core.draw.lots import Lots
from core.pairing import Pairing


def mended(field: Field, planned: Sequence[Pairing], lots: Lots) -> list[Seats]:
    """With fair sit-outs and new partners. Opponents are as planned, or as they come."""
    wanted = [
        {partners for match in pairing.matches for partners in partnerships(match.entrants)}
        for pairing in planned
    ]
    found = find_partners(field, _who_plays(field, planned, lots), wanted, lots)
    return [_seated(*each, lots) for each in zip(found, planned, strict=True)]


def _who_plays(field: Field, planned: Sequence[Pairing], lots: Lots) -> list[list[int]]:
    """Of those equally due to sit out, the ones who upset the plan least do."""
    had, here = field.byes(), set(field.teams)
    later = Counter(person for pairing in planned for person in pairing.byes)
    resting = set(field.played[-1].byes if field.played else ())
    rounds = []
    for pairing in planned:
        later.subtract(pairing.byes)
        games = (match.entrants for match in pairing.matches)
        whole = set().union(*filter(here.issuperset, games))
        upset = {
            person: (person not in pairing.byes, person in resting, later[person], person in whole)
            for person in lots.shuffled(field.teams)
        }
        resting = next_to_sit_out(field, had, sorted(upset, key=upset.__getitem__))
        had.update(resting)
        rounds.append([person for person in upset if person not in resting])
    return rounds


def _seated(sides: list[Pair], planned: Pairing, lots: Lots) -> Seats:
    """The planned games that are still whole, and then the other sides by the tables that they had."""
    loose = set(sides)
    whole = [match.entrants for match in planned.matches if loose.issuperset(partnerships(match.entrants))]
    loose.difference_update(*map(partnerships, whole))

    def table_had(side: Pair) -> float:
        return min((match.table for match in map(planned.by_team.get, side) if match), default=inf)

    return list(chain(*whole, *sorted(lots.shuffled(sorted(loose)), key=table_had)))
