"""The read model of the open rounds: the relay's copy of their results, which the public reads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from core.refusals import DataDamaged
from core.result import NO_RESULTS, Results, ResultsByRound
from functions.storage import keys
from functions.storage.codec import item_of, unpack
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict
from infra.store.port import Item, Put

# About a kilobyte, which is the least that DynamoDB charges a write for.
RECENT_RESULTS = 32
# Rounds whose results one write moves out. With the feed's pages and counts, they fit in a transaction.
_MOVED_A_WRITE = 16


@dataclass(frozen=True, slots=True)
class RelayedRound:
    """It holds only the results that changed lately, so that a hand or a poll costs the same in any room."""

    recent: Results = NO_RESULTS
    # The hash of the item that holds the rest, if there are any.
    earlier: str = ""


@dataclass(frozen=True, slots=True)
class LiveResults:
    """The relay's copy of the open rounds' results, a moment behind the games."""

    rounds: dict[int, RelayedRound] = field(default_factory=dict)
    # Format 1 kept its one round in these. Such a copy is made again from the games.
    round: int = 0
    results: Results = NO_RESULTS
    earlier: str = ""


def live_results(uow: UnitOfWork, numbers: Iterable[int] | None = None) -> ResultsByRound:
    """Of these open rounds, or of all. An official's come from the games, and so show every write."""
    numbers = _open(uow) if numbers is None else list(numbers)
    return _from_games(uow, numbers) if uow.caller.is_official else relayed_results(uow, numbers)


def relayed_results(uow: UnitOfWork, numbers: Iterable[int]) -> ResultsByRound:
    numbers = list(numbers)
    try:
        stored = _stored(uow) if numbers else {}
        rounds = {number: stored.get(number, RelayedRound()) for number in numbers}
        earlier = _earlier(uow, rounds)
        return {number: earlier[number].updated(*rounds[number].recent.games) for number in numbers}
    except DataDamaged:
        return _from_games(uow, numbers)


def changes_to_store(uow: UnitOfWork, results: ResultsByRound) -> list[Put]:
    """A damaged read model is made again from the games."""
    try:
        return _changes(uow, _stored(uow), results) if results else []
    except DataDamaged:
        return _changes(uow, {}, _from_games(uow, _open(uow)))


def imported(id: str, results: ResultsByRound) -> Iterator[Item]:
    rounds = {}
    for number, of_round in results.items():
        rounds[number] = RelayedRound(of_round)
        if len(of_round.games) > RECENT_RESULTS:
            yield (rest := item_of(keys.earlier_results(id, number), 1, of_round))
            rounds[number] = RelayedRound(earlier=_hash(rest))
    if rounds:
        yield item_of(keys.live_results(id), 1, LiveResults(rounds))


def _open(uow: UnitOfWork) -> list[int]:
    return [round.number for round in uow.tournament.open_rounds]


def _from_games(uow: UnitOfWork, numbers: Iterable[int]) -> ResultsByRound:
    return {number: Results(tuple(game.result for game in uow.games(number))) for number in numbers}


def _changes(uow: UnitOfWork, stored: Mapping[int, RelayedRound], results: ResultsByRound) -> list[Put]:
    id, cache = uow.tournament.id, uow.items
    touched = {number: stored.get(number, RelayedRound()) for number in results}
    earlier = _earlier(uow, touched)
    updated = {number: _updated(touched[number], earlier[number], results[number]) for number in results}
    if updated == touched:
        return []
    puts = []
    full = [number for number, round in updated.items() if len(round.recent.games) > RECENT_RESULTS]
    for number in full[:_MOVED_A_WRITE]:
        rest = earlier[number].updated(*updated[number].recent.games)
        puts.append(cache.put(keys.earlier_results(id, number), rest))
        updated[number] = RelayedRound(earlier=_hash(puts[-1].item))
        uow.read_cache.earlier_results[updated[number].earlier] = rest
    # Not just the open ones: another relay may have seen a later root, with a round that has opened since.
    closed = {round.number for round in uow.tournament.rounds if round.close}
    kept = {number: round for number, round in stored.items() if number not in closed}
    return [*puts, cache.put(keys.live_results(id), LiveResults(kept | updated))]


def _updated(round: RelayedRound, earlier: Results, results: Results) -> RelayedRound:
    changed = (
        result
        for result in results.games
        if result != round.recent.by_table.get(result.table, earlier.by_table.get(result.table))
    )
    return RelayedRound(round.recent.updated(*changed), round.earlier)


def _stored(uow: UnitOfWork) -> Mapping[int, RelayedRound]:
    key = keys.live_results(uow.tournament.id)
    live = uow.items.value(key, LiveResults) or LiveResults()
    if live.round and live.round in _open(uow):
        raise DataDamaged(keys.in_words(key))
    return live.rounds


def _earlier(uow: UnitOfWork, rounds: Mapping[int, RelayedRound]) -> dict[int, Results]:
    id, cached = uow.tournament.id, uow.read_cache.earlier_results
    found = {
        number: cached.get(each.earlier) if each.earlier else NO_RESULTS for number, each in rounds.items()
    }
    uow.items.fetch(keys.earlier_results(id, number) for number in found if found[number] is None)
    return {number: found[number] or _read_earlier(uow, number, rounds[number].earlier) for number in rounds}


def _read_earlier(uow: UnitOfWork, number: int, hash: str) -> Results:
    item = uow.items.item(keys.earlier_results(uow.tournament.id, number))
    # Unpacked first, since damage changes the hash too.
    results = unpack(Results, item) if item else NO_RESULTS
    if item is None or _hash(item) != hash:
        raise Conflict("The live results changed while they were being read.")
    uow.read_cache.earlier_results[hash] = results
    return results


def _hash(item: Item) -> str:
    return sha256(item.body).hexdigest()[:20]
