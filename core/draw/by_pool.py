"""Pairing each pool as a field of its own, and putting their rounds together."""

from collections.abc import Iterable
from itertools import chain

from core.draw.field import Entrant, Field
from core.draw.tables import at_their_tables
from core.pairing import Match, Pairing
from core.stages.pools import Pools


def fields_by_pool(field: Field, pools: Pools) -> dict[str, Field]:
    entrants: dict[str, list[Entrant]] = {name: [] for name in pools.teams}
    for entrant in field.entrants:
        if name := pools.by_team.get(entrant.id):
            entrants[name].append(entrant)
    played = [pairings_by_pool(pairing, pools) for pairing in field.played]
    return {
        name: Field(
            tuple(entrants[name]),
            tuple(round[name] for round in played),
            tuple(team for team in field.walkovers if team in teams),
            field.is_called,
        )
        for name, teams in pools.teams.items()
    }


def pairings_by_pool(pairing: Pairing, pools: Pools) -> dict[str, Pairing]:
    """A game between teams of two pools is in neither."""
    matches: dict[str | None, list[Match]] = {name: [] for name in (*pools.teams, None)}
    byes: dict[str | None, list[int]] = {name: [] for name in matches}
    for match in pairing.matches:
        if (name := pools.by_team.get(match.ns)) == pools.by_team.get(match.ew):
            matches[name].append(match)
    for team in pairing.byes:
        byes[pools.by_team.get(team)].append(team)
    return {name: Pairing(tuple(matches[name]), tuple(byes[name])) for name in pools.teams}


def merged(field: Field, parts: Iterable[Pairing], before: Pairing) -> Pairing:
    """One round of all the pools. New games take their tables in the pools' order."""
    matches, byes = zip(*((part.matches, part.byes) for part in parts), strict=True)
    return at_their_tables(field, Pairing(tuple(chain(*matches)), tuple(chain(*byes))), before)
