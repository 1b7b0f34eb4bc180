"""The `progressive` draw: winners move up a table, and partners split."""

from collections import Counter
from itertools import chain, islice

from core.draw.field import Field
from core.draw.individual.seats import Seats, as_pairing, partnerships, times_partnered
from core.draw.individual.sit_outs import next_to_sit_out
from core.draw.lineup import Pair
from core.draw.lots import Lots
from core.pairing import Pairing
from core.result import Results
from core.seats import Side


def draw_progressive(field: Field, before: Pairing, results: Results, seed: str) -> Pairing:
    """The round after `before`. Each table has lots of its own, so a correction moves only those it must."""
    seed = f"{seed}:{len(field.played)}"
    order = _with_sit_outs_changed(field, _after_moving(before, results, seed), Lots(seed))
    just_partnered = {partners for match in before.matches for partners in partnerships(match.entrants)}
    partnered = times_partnered(field)
    return as_pairing(
        field,
        (
            (number, _with_new_partners(field, four, just_partnered, partnered, Lots(f"{seed}:{number}")))
            for number, four in _at_tables(field, order, before).items()
        ),
    )


def _after_moving(before: Pairing, results: Results, seed: str) -> list[int]:
    """Everyone who played, from the top table down, four to a table."""
    order: list[int] = []
    for match in sorted(before.matches, key=lambda match: match.table):
        moves_up = results.of(match).winner or Lots(f"{seed}:level:{match.table}").pick(list(Side))
        order += (*match.members(moves_up), *match.members(moves_up.other))
    # With the top table's losers gone to the end, every other table's winners come a table higher.
    return order[:2] + order[4:] + order[2:4]


def _with_sit_outs_changed(field: Field, order: list[int], lots: Lots) -> list[int]:
    """Those who come in take the places of those who sit out or have left. The rest close up."""
    here = set(field.teams)
    waiting = lots.shuffled(sorted(here.difference(order)))
    lowest_first = (person for person in chain(reversed(order), waiting) if person in here)
    playing = here - next_to_sit_out(field, field.byes(), lowest_first)
    coming_in = (person for person in waiting if person in playing)
    places = [person if person in playing else next(coming_in, None) for person in order]
    return [person for person in places if person is not None] + list(coming_in)


def _at_tables(field: Field, order: list[int], before: Pairing) -> dict[int, Seats]:
    """Someone who cannot move has a seat at their own table, and the others fill the rest in order."""
    fixed = {person: field.own_tables[person] for person in order if person in field.own_tables}
    numbers = dict.fromkeys(chain(fixed.values(), sorted(before.by_table), range(1, len(order))))
    tables: dict[int, Seats] = {number: [] for number in sorted(islice(numbers, len(order) // 4))}
    for person, number in fixed.items():
        if number in tables and len(tables[number]) < 4:
            tables[number].append(person)
    seated = set(chain.from_iterable(tables.values()))
    others = (person for person in order if person not in seated)
    return {number: [*four, *islice(others, 4 - len(four))] for number, four in tables.items()}


def _with_new_partners(
    field: Field, four: Seats, just_partnered: set[Pair], partnered: Counter[Pair], lots: Lots
) -> Seats:
    """Of the three ways to split four people, one always parts the last round's partners."""

    def faults(seats: Seats) -> tuple[int, ...]:
        sides = list(partnerships(seats))
        return (
            sum(side in just_partnered for side in sides),
            sum(partnered[side] for side in sides),
            sum(field.share_a_group(*side) for side in sides),
        )

    north, one, two, three = lots.shuffled(four)
    return min([north, one, two, three], [north, two, three, one], [north, three, one, two], key=faults)
