"""Tables that are spoken for: by a team that cannot move, or by a game that people have been told of."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from core.draw.field import Field
from core.pairing import Match, Pairing


def at_their_tables(field: Field, pairing: Pairing, before: Pairing) -> Pairing:
    """Fixed tables go first. A game from `before` keeps its sides and table; others take the lowest free."""
    known = {match.sides: match for match in before.matches}
    games = [match.sides for match in pairing.matches]
    kept = [known[game] for game in games if game in known]
    new = [match for game, match in zip(games, pairing.matches, strict=True) if game not in known]
    tables: dict[int, Match] = {}

    def claim(match: Match, wanted: Iterable[int]) -> bool:
        table = next((table for table in wanted if table not in tables), None)
        if table is not None:
            tables[table] = replace(match, table=table)
        return table is not None

    kept, new = (
        [match for match in matches if not claim(match, _fixed_for(field, match))] for matches in (kept, new)
    )
    displaced = [match for match in kept if not claim(match, [match.table])]
    lowest = count(1)
    for match in (*displaced, *new):
        claim(match, lowest)
    return Pairing(tuple(tables[table] for table in sorted(tables)), pairing.byes)


def _fixed_for(field: Field, match: Match) -> list[int]:
    return [field.own_tables[each] for each in match.entrants if each in field.own_tables]
