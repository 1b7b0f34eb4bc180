"""The promises of a draw of individuals, checked by counting seats."""

from collections import Counter
from itertools import product
from math import comb

from core.draw.field import Entrant, Field


def people(ids, played=(), late=()):
    return Field(tuple(Entrant(id, late=id in late) for id in ids), tuple(played))


def sides_in(pairing):
    for match in pairing.matches:
        yield from ((match.ns, match.ns_partner), (match.ew, match.ew_partner))


def partners_in(pairings):
    return Counter(frozenset(side) for pairing in pairings for side in sides_in(pairing))


def opponents_in(pairings):
    games = (match for pairing in pairings for match in pairing.matches)
    met = (product((game.ns, game.ns_partner), (game.ew, game.ew_partner)) for game in games)
    return Counter(frozenset(two) for game in met for two in game)


def repeats(counts):
    return counts.total() - len(counts)


def check_seats(field, pairings):
    """Everyone has one place in each round, the fewest sit out, and each of those is due to."""
    had = Counter(person for pairing in field.played for person in pairing.byes)
    for pairing in pairings:
        seated = [person for side in sides_in(pairing) for person in side]
        assert sorted([*seated, *pairing.byes]) == list(field.teams)
        assert len(pairing.byes) == len(field.teams) % 4
        assert len({match.table for match in pairing.matches}) == len(pairing.matches)
        if seated and pairing.byes:
            assert max(had[person] for person in pairing.byes) <= min(had[person] for person in seated)
        had.update(pairing.byes)


def check_first_draw(field, pairings):
    """After every round, sit-outs differ by one at most, and so do the times that any two were partners."""
    check_seats(field, pairings)
    sat_out, partners, partnerships = Counter(), Counter(), comb(len(field.teams), 2)
    for pairing in pairings:
        sat_out.update(pairing.byes)
        counts = [sat_out[person] for person in field.teams]
        assert max(counts) - min(counts) <= 1
        partners.update(partners_in([pairing]))
        fewest = min(partners.values()) if len(partners) == partnerships else 0
        assert max(partners.values()) - fewest <= 1
