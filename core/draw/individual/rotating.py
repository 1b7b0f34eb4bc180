"""The `rotating` draw: all of a stage's rounds at once, with a new partner in each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from core.draw.field import Field
from core.draw.individual.mending import mended
from core.draw.individual.opponents import SAME_PARTNER, SeatSearch
from core.draw.individual.rotation import last_partners, rotation, rounds_without_repeat
from core.draw.individual.seats import Seats, as_pairing, partnerships, tables_of
from core.draw.individual.whist import FIRST_ROUNDS, whist_schedule
from core.draw.lots import Lots
from core.draw.tables import at_their_tables
from core.pairing import Pairing

# The search's turns, which bound its time whatever the size of the field.
TURNS = 3_000
# A small field has few seats to swap, so its search starts again from other partners and sit-outs.
SMALL_FIELD, STARTS = 16, 6
# Where partners repeat, other sit-outs may spare them.
FIELD_TO_RETRY, RETRIES = 32, 4


def draw_rotating(
    field: Field, rounds: int, seed: str, instead_of: Sequence[Pairing] = ()
) -> tuple[Pairing, ...]:
    """The next rounds. In mid-stage, those that they replace stay if no others are as good."""
    if len(field.teams) < 4:
        return (Pairing((), field.teams),) * rounds
    lots = Lots(f"{seed}:{len(field.played)}")
    if not field.played:
        drawn = _first_draw(field, rounds, lots)
    else:
        standby = [_as_planned(field, instead_of, lots)] if any(each.teams for each in instead_of) else []
        drawn = _best(chain([_from_nothing(field, rounds, lots)], standby)).rounds
    return tuple(_at_tables(field, _shuffled(seats, lots), Pairing()) for seats in drawn)


def mend_rotating(field: Field, planned: Sequence[Pairing], seed: str) -> tuple[Pairing, ...]:
    """These rounds, drawn for another field, fitted to this one. Few games change, unless partners gain."""
    if len(field.teams) < 4 or (not field.played and len(planned) >= rounds_without_repeat(len(field.teams))):
        return draw_rotating(field, len(planned), seed)
    lots = Lots(f"{seed}:{len(field.played)}")
    best = _as_planned(field, planned, lots)
    if best.cost and not field.played:
        best = _best([best, SeatSearch(field, _first_draw(field, len(planned), lots), lots)])
    elif best.cost >= SAME_PARTNER:
        best = min(best, _from_nothing(field, len(planned), lots), key=_repeated_partners)
    return tuple(_at_tables(field, *each) for each in zip(best.rounds, planned, strict=True))


def _first_draw(field: Field, rounds: int, lots: Lots) -> Sequence[Seats]:
    """Whole whist schedules are played as they stand, since nothing is better."""
    size = len(field.teams)
    schedule = whist_schedule(size) if size in FIRST_ROUNDS else []
    people = _numbered(field, schedule[-1] if schedule else last_partners(size), lots)
    had = field.byes()
    # After an earlier stage, the first rounds are those that rest the people who have sat out least.
    schedule.sort(key=lambda seats: -sum(had[people[number]] for number in seats))
    laps, rest = divmod(rounds, len(schedule)) if schedule else (0, rounds)

    def named(rounds: Iterable[Seats]) -> list[Seats]:
        return [[people[number] for number in seats] for seats in rounds]

    def starts() -> Iterator[list[Seats]]:
        yield named(islice(schedule or (_with_sides_shuffled(seats, lots) for seats in rotation(size)), rest))
        if size <= SMALL_FIELD and rest <= rounds_without_repeat(size):
            yield from (mended(field, [Pairing()] * rest, lots) for _ in range(STARTS - 1))

    return [*named(schedule * laps), *_best(_improved(field, start, lots) for start in starts()).rounds]


def _numbered(field: Field, last_round: Seats, lots: Lots) -> dict[int, int]:
    """People by their numbers in a schedule, by lot. Those of a group are the last to be partners."""
    people = lots.shuffled(field.teams)
    unmatched: dict[str, int] = {}
    couples: list[int] = []
    for person in filter(field.groups.__contains__, people):
        if (group := field.groups[person]) in unmatched:
            couples += (unmatched.pop(group), person)
        else:
            unmatched[group] = person
    numbers = dict.fromkeys(chain(last_round, range(len(people))))
    return dict(zip(numbers, dict.fromkeys(chain(couples, people)), strict=True))


def _from_nothing(field: Field, rounds: int, lots: Lots) -> SeatSearch:
    tries = RETRIES if len(field.teams) <= FIELD_TO_RETRY else 1
    starts = (SeatSearch(field, mended(field, [Pairing()] * rounds, lots), lots) for _ in range(tries))
    search = _best(starts, good_enough=SAME_PARTNER - 1)
    search.improve(TURNS)
    return search


def _as_planned(field: Field, planned: Sequence[Pairing], lots: Lots) -> SeatSearch:
    search = SeatSearch(field, mended(field, planned, lots), lots)
    kept = []
    for seats, pairing in zip(search.rounds, planned, strict=True):
        games = {match.entrants for match in pairing.matches}
        kept.append({person for table in tables_of(seats) if tuple(table) in games for person in table})
    search.improve(TURNS, kept)
    return search


def _improved(field: Field, rounds: Sequence[Seats], lots: Lots) -> SeatSearch:
    search = SeatSearch(field, rounds, lots)
    search.improve(TURNS // STARTS if len(field.teams) <= SMALL_FIELD else TURNS)
    return search


def _best(searches: Iterable[SeatSearch], good_enough: int = 0) -> SeatSearch:
    """The first of the cheapest. None is begun after one that is good enough."""
    tried = []
    for search in searches:
        tried.append(search)
        if search.cost <= good_enough:
            break
    return min(tried, key=lambda search: search.cost)


def _repeated_partners(search: SeatSearch) -> int:
    return search.cost // SAME_PARTNER


def _with_sides_shuffled(seats: Seats, lots: Lots) -> Seats:
    """The rotation's own order would bring the same opponents together again and again."""
    return list(chain.from_iterable(lots.shuffled(partnerships(seats))))


def _shuffled(seats: Seats, lots: Lots) -> Seats:
    """The same games, at tables and on sides by lot."""
    tables = lots.shuffled(tables_of(seats))
    return [person for table in tables for person in (table[::-1] if lots.toss() else table)]


def _at_tables(field: Field, seats: Seats, before: Pairing) -> Pairing:
    pairing = as_pairing(field, enumerate(tables_of(seats), 1))
    return at_their_tables(field, pairing, before) if before.matches or field.own_tables else pairing
