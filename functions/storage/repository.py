"""Loading and saving roots. The rules see one whole tournament; the store, a small item and its chunks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache

from core.pairing import Pairing
from core.result import Results
from core.settings import Rules, Settings
from core.tournament.roster import Roster
from core.tournament.rulings import RulingBook
from core.tournament.tournament import Tournament
from functions.storage import keys
from functions.storage.chunks import Chunk, ChunkWriter
from functions.storage.codec import adapter, item_of, refusing_the_unknown, unpack
from functions.storage.item_cache import ItemCache
from functions.storage.root import Outbox, StoredTournament
from infra.failures import Conflict, Unavailable
from infra.store.batches import write_in_batches
from infra.store.port import Change, Delete, Item, Overwrite, Put

# The parts that are stored as chunks, since every request reads the root.
_OF_TOURNAMENT: dict[str, type] = {"settings": Settings, "roster": Roster, "rulings": RulingBook}
_OF_ROUND: dict[str, type] = {"rules": Rules, "pairing": Pairing, "results": Results, "noted": Results}
_LEFT_OUT: Any = {"tournament": dict.fromkeys(_OF_TOURNAMENT, True) | {"rounds": {"__all__": set(_OF_ROUND)}}}

# Counted in teams, games and rulings: about 50 MB.
_CACHE_SIZE = 60_000


@dataclass(frozen=True, slots=True)
class Outline:
    """A root as stored: its JSON without the large parts, and a pointer to each of those."""

    root: dict[str, Any]
    chunks: dict[str, Chunk]


@dataclass(frozen=True, slots=True)
class Loaded:
    item: Item
    root: StoredTournament
    chunks: dict[str, Chunk]

    @property
    def values(self) -> dict[Chunk, object]:
        parts = _large_parts(self.root.tournament)
        return {chunk: parts[part] for part, chunk in self.chunks.items() if chunk.parts and part in parts}


class TournamentRepository:
    def __init__(self) -> None:
        self._latest: LRUCache[str, Loaded] = LRUCache(_CACHE_SIZE, getsizeof=_weight)

    def load(self, cache: ItemCache, id: str) -> Loaded | None:
        item = cache.item(keys.root(id))
        if item is None:
            return None
        latest = self._latest.get(id)
        if latest is None or latest.item != item:
            latest = self._latest[id] = _assemble(cache, id, item, latest.values if latest else {})
        return latest

    def save(
        self, cache: ItemCache, before: Loaded | None, root: StoredTournament, with_root: Sequence[Change]
    ) -> Loaded:
        """Write the new chunks, then commit the root, its outbox item and `with_root` together."""
        id, version = root.tournament.id, before.item.version + 1 if before else 1
        if events := root.tournament.news:
            root = replace(root, news=root.news + 1, tournament=replace(root.tournament, news=()))
            with_root = [*with_root, Put(item_of(keys.outbox(id, root.news), 1, Outbox(events)))]
        # A deleted root must outlast the erasing of the chunks, so it points to none.
        chunks = {} if root.deletion else _write_chunks(cache, before, root.tournament, version)
        left_out = _LEFT_OUT if chunks else None
        outline = Outline(adapter(StoredTournament).dump_python(root, mode="json", exclude=left_out), chunks)
        item = item_of(keys.root(id), version, outline, watched=True)
        cache.store.write([Put(item), *with_root])
        if before:
            _drop_chunks(cache, id, set(before.chunks.values()) - set(chunks.values()))
        saved = self._latest[id] = Loaded(item, root, chunks)
        return saved


def _large_parts(tournament: Tournament) -> dict[str, object]:
    parts = {field: getattr(tournament, field) for field in _OF_TOURNAMENT}
    for round in tournament.rounds:
        parts |= {f"{field} {round.number}": getattr(round, field) for field in _OF_ROUND}
    return {part: value for part, value in parts.items() if value is not None}


def _assemble(cache: ItemCache, id: str, item: Item, known: dict[Chunk, object]) -> Loaded:
    outline = unpack(Outline, item)
    cache.fetch(key for chunk in outline.chunks.values() if chunk not in known for key in chunk.keys(id))
    # Format 1 kept the settings and every round's rules in the root, and a root too large in a chunk.
    root = outline.root or outline.chunks["overflow"].load(cache, id, dict)["root"]

    def fill(owner: dict[str, Any], kinds: dict[str, type], suffix: str = "") -> None:
        for field, kind in kinds.items():
            if chunk := outline.chunks.get(field + suffix):
                owner[field] = known.get(chunk) or chunk.load(cache, id, kind)
                if chunk.parts:
                    known[chunk] = owner[field]

    fill(root["tournament"], _OF_TOURNAMENT)
    for round in root["tournament"]["rounds"]:
        fill(round, _OF_ROUND, f" {round['number']}")
    with refusing_the_unknown():
        return Loaded(item, adapter(StoredTournament).validate_python(root, extra="forbid"), outline.chunks)


def _write_chunks(
    cache: ItemCache, before: Loaded | None, tournament: Tournament, version: int
) -> dict[str, Chunk]:
    writer = ChunkWriter(tournament.id, version, before.chunks.values() if before else ())
    # By identity: a value that was loaded, or that many rounds share, is not packed again.
    packed = {id(value): chunk for chunk, value in before.values.items()} if before else {}
    parts = _large_parts(tournament)
    for value in parts.values():
        if id(value) not in packed:
            packed[id(value)] = writer.chunk_of(value)
    write_in_batches(cache.store, map(Overwrite, writer.items))
    return {part: packed[id(value)] for part, value in parts.items()}


def _drop_chunks(cache: ItemCache, id: str, chunks: set[Chunk]) -> None:
    # The change is committed. A chunk left behind only takes up room, until the tournament is deleted.
    with suppress(Conflict, Unavailable):
        write_in_batches(cache.store, (Delete(key) for chunk in chunks for key in chunk.keys(id)))


def _weight(loaded: Loaded) -> int:
    tournament = loaded.root.tournament
    games = sum(len(round.pairing.matches) for round in tournament.rounds)
    return 50 + len(tournament.roster.teams) + len(tournament.rulings.rulings) + games
