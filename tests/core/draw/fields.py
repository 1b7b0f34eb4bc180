"""Fields to draw, and the rules of a draw checked the slow, plain way."""

from collections import Counter
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st

from core.draw.at_random import draw_at_random
from core.draw.field import Entrant, Field
from core.pairing import Match, Pairing

quick = settings(derandomize=True, database=None, deadline=None, max_examples=40)
seeds = st.integers(0, 2**32).map(str)


def field_of(teams, played=()):
    return Field(tuple(Entrant(team) for team in range(1, teams + 1)), tuple(played))


def field_after(rounds, *, began, remain, seed="first"):
    return field_of(remain, draw_at_random(field_of(began), rounds, seed))


def round_of(*games, byes=()):
    return Pairing(tuple(Match(table, *game) for table, game in enumerate(games, 1)), byes)


@st.composite
def fields_with_any_past(draw, smallest, largest):
    """Any pairs may have met and any teams had byes, as rounds paired by hand allow."""
    teams = range(1, draw(st.integers(smallest, largest)) + 1)
    games = [round_of(game) for game in combinations(teams, 2) if draw(st.booleans())]
    byes = [round_of(byes=(team,)) for team in teams for _ in range(draw(st.integers(0, 2)))]
    return field_of(len(teams), [round_of(), *games, *byes])


def games_in(pairings):
    return [frozenset((match.ns, match.ew)) for pairing in pairings for match in pairing.matches]


def rematches(field, pairings):
    games = games_in(pairings)
    return len(games) - len(set(games) - set(games_in(field.played)))


def assert_sound(field, pairings):
    """Each team appears once a round, tables run from 1, and a bye goes to a team that has had fewest."""
    teams = sorted(entrant.id for entrant in field.entrants)
    had = Counter(team for pairing in field.played for team in pairing.byes)
    for pairing in pairings:
        seated = [team for match in pairing.matches for team in (match.ns, match.ew)]
        assert sorted([*seated, *pairing.byes]) == teams
        assert [match.table for match in pairing.matches] == list(range(1, len(teams) // 2 + 1))
        for bye in pairing.byes:
            assert had[bye] == min(had[team] for team in teams)
            had[bye] += 1


def every_round_of(teams):
    if not teams:
        yield frozenset()
    for other in teams[1:]:
        for games in every_round_of([team for team in teams[1:] if team != other]):
            yield games | {frozenset((teams[0], other))}


def fewest_rematches_by_brute_force(field, rounds):
    teams = [entrant.id for entrant in field.entrants]
    met = frozenset(games_in(field.played))
    futures = {(met, tuple(sorted(team for pairing in field.played for team in pairing.byes)))}

    def next_byes(byes):
        fewest = min(map(byes.count, teams))
        return [(team,) for team in teams if byes.count(team) == fewest] if len(teams) % 2 else [()]

    for _ in range(rounds):
        futures = {
            (seen | games, tuple(sorted(byes + bye)))
            for seen, byes in futures
            for bye in next_byes(byes)
            for games in every_round_of([team for team in teams if team not in bye])
        }
    return rounds * (len(teams) // 2) - max(len(seen - met) for seen, _ in futures)
