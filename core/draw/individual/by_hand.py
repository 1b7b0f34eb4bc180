"""Fitting a round of individuals that was paired by hand to a field that has changed since."""

from core.draw.field import Field
from core.draw.lots import Lots
from core.draw.tables import at_their_tables
from core.pairing import Match, Pairing


def keep_seats(field: Field, before: Pairing, seed: str) -> Pairing:
    """People stay in their seats while their game can be made up. Newcomers play before those sitting out."""
    playing, sat_out = set(field.teams), field.byes()
    newcomers = Lots(f"{seed}:{len(field.played)}").shuffled(sorted(playing - before.teams))
    byes = [person for person in before.byes if person in playing]
    free = [*newcomers, *sorted(byes, key=lambda person: -sat_out[person])]
    fullest_first = sorted(before.matches, key=lambda match: -len(playing.intersection(match.entrants)))
    kept = []
    while fullest_first:
        match = fullest_first[0]
        if len(set(match.entrants) - playing) > len(free):
            free += [person for person in fullest_first.pop().entrants if person in playing]
            continue
        seats = [person if person in playing else free.pop(0) for person in fullest_first.pop(0).entrants]
        kept.append(Match.between(match.table, seats[:2], seats[2:]))
    new = []
    while len(free) >= 4 and not set(free) <= set(byes):
        free.sort(key=byes.__contains__)
        new.append(Match.between(0, free[:2], free[2:4]))
        del free[:4]
    sitting_out = (*(each for each in byes if each in free), *(each for each in free if each not in byes))
    if not new and set(kept) == set(before.matches):
        return Pairing(before.matches, sitting_out)
    return at_their_tables(field, Pairing((*kept, *new), sitting_out), Pairing(tuple(kept)))
