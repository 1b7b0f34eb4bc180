"""Loading and saving roots. The rules see one whole tournament; the store, a small item and its chunks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cachetools import LRUCache

from core.pairing import Pairing
from core.result import Results
from core.settings import Rules, Settings
from core.tournament.roster import Roster
from core.tournament.rulings import RulingBook
from core.tournament.tournament import Tournament
from functions.storage import keys, sections
from functions.storage.chunks import Chunk, ChunkWriter
from functions.storage.codec import adapter, item_of, refusing_the_unknown, unpack
from functions.storage.item_cache import ItemCache
from functions.storage.root import Outbox, StoredTournament
from infra.failures import Conflict, Unavailable
from infra.store.batches import write_in_batches
from infra.store.port import Change, Delete, Item, Overwrite, Put

# The parts that are stored as chunks, since every request reads the root.
_OF_TOURNAMENT: dict[str, type] = {"settings": Settings, "roster": Roster, "rulings": RulingBook}
_OF_ROUND: dict[str, type] = {
    "rules": Rules,
    "pairing": Pairing,
    "results": Results,
    "noted": Results,
    "entrants": tuple[int, ...],
}
_LEFT_OUT: Any = {"tournament": dict.fromkeys(_OF_TOURNAMENT, True) | {"rounds": {"__all__": set(_OF_ROUND)}}}

# Counted in teams, games and rulings: about 50 MB.
_CACHE_SIZE = 60_000


@dataclass(frozen=True, slots=True)
class Outline:
    """A root as stored: its JSON without the large parts, and a pointer to each of those."""

    root: dict[str, Any]
    chunks: dict[str, Chunk]
    # For a part that is stored in sections, those after the first.
    sections: dict[str, tuple[Chunk, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Part:
    """A large part, and the chunks that hold it: one for each section, or one for the whole."""

    value: object
    pieces: Sequence[tuple[Chunk, object]]

    @property
    def chunks(self) -> tuple[Chunk, ...]:
        return tuple(chunk for chunk, _ in self.pieces)


@dataclass(frozen=True, slots=True)
class Loaded:
    item: Item
    root: StoredTournament
    # By name, such as "pairing 3".
    parts: dict[str, _Part]

    @property
    def chunks(self) -> set[Chunk]:
        return {*_by_chunk(self.parts), *([self.root.signups.chunk] if self.root.signups else [])}


class TournamentRepository:
    def __init__(self) -> None:
        self._latest: LRUCache[str, Loaded] = LRUCache(_CACHE_SIZE, getsizeof=_weight)

    def load(self, cache: ItemCache, id: str) -> Loaded | None:
        item = cache.item(keys.root(id))
        if item is None:
            return None
        latest = self._latest.get(id)
        if latest is None or latest.item != item:
            latest = self._latest[id] = _assemble(cache, id, item, latest.parts if latest else {})
        return latest

    def save(
        self, cache: ItemCache, before: Loaded | None, root: StoredTournament, with_root: Sequence[Change]
    ) -> Loaded:
        """Write the new chunks, then commit the root, its outbox item and `with_root` together."""
        saved, changes = self.prepare(cache, before, root)
        cache.store.write([*changes, *with_root])
        id = root.tournament.id
        _drop_chunks(cache, id, before.chunks - saved.chunks if before else set())
        self._latest[id] = saved
        return saved

    def prepare(
        self, cache: ItemCache, before: Loaded | None, root: StoredTournament
    ) -> tuple[Loaded, list[Put]]:
        """Write the new chunks. Gives the root as it will be, and the changes that commit it."""
        id, version, outbox = root.tournament.id, before.item.version + 1 if before else 1, []
        if events := root.tournament.news:
            root = replace(root, news=root.news + 1, tournament=replace(root.tournament, news=()))
            outbox = [Put(item_of(keys.outbox(id, root.news), 1, Outbox(events)))]
        # A deleted root must outlast the erasing of the chunks, so it points to none.
        old = before.parts if before else {}
        parts = {} if root.deletion else _write_chunks(cache, old, root.tournament, version)
        left_out = _LEFT_OUT if parts else None
        outline = Outline(
            adapter(StoredTournament).dump_python(root, mode="json", exclude=left_out),
            {name: part.chunks[0] for name, part in parts.items()},
            {name: rest for name, part in parts.items() if (rest := part.chunks[1:])},
        )
        item = item_of(keys.root(id), version, outline, watched=True)
        return Loaded(item, root, parts), [Put(item), *outbox]


def _large_parts(tournament: Tournament) -> dict[str, object]:
    parts = {name: getattr(tournament, name) for name in _OF_TOURNAMENT}
    for round in tournament.rounds:
        parts |= {f"{name} {round.number}": getattr(round, name) for name in _OF_ROUND}
    return {name: value for name, value in parts.items() if value is not None and value != ()}


def _growing_parts(tournament: Tournament) -> set[str]:
    """Those that change with each call, where the draw follows single games."""
    unclosed = [round for round in tournament.rounds if not round.close]
    if not any(round.noted.games for round in unclosed):
        return set()
    return {f"{name} {round.number}" for round in unclosed for name in ("pairing", "noted")}


def _by_chunk(parts: dict[str, _Part]) -> dict[Chunk, object]:
    return {chunk: value for part in parts.values() for chunk, value in part.pieces if chunk.parts}


def _assemble(cache: ItemCache, id: str, item: Item, old: dict[str, _Part]) -> Loaded:
    outline, known, parts = unpack(Outline, item), _by_chunk(old), {}
    chunks = {name: (first, *outline.sections.get(name, ())) for name, first in outline.chunks.items()}
    unknown = (chunk for of_part in chunks.values() for chunk in of_part if chunk not in known)
    cache.fetch(key for chunk in unknown for key in chunk.keys(id))

    def load(chunk: Chunk, kind: type) -> Any:
        value = known.get(chunk) or chunk.load(cache, id, kind)
        if chunk.parts:
            known[chunk] = value
        return value

    def part(name: str, kind: type) -> _Part:
        if name in old and old[name].chunks == chunks[name]:
            return old[name]
        values = [load(chunk, kind) for chunk in chunks[name]]
        whole = sections.joined(values) if len(values) > 1 else values[0]
        return _Part(whole, list(zip(chunks[name], values, strict=True)))

    def fill(owner: dict[str, Any], kinds: dict[str, type], suffix: str = "") -> None:
        for attribute, kind in kinds.items():
            if (name := attribute + suffix) in chunks:
                parts[name] = part(name, kind)
                owner[attribute] = parts[name].value

    # Format 1 kept the settings and every round's rules in the root, and a root too large in a chunk.
    if not (root := outline.root):
        parts["overflow"] = _Part(None, [(outline.chunks["overflow"], None)])
        root = outline.chunks["overflow"].load(cache, id, dict)["root"]
    fill(root["tournament"], _OF_TOURNAMENT)
    for round in root["tournament"]["rounds"]:
        fill(round, _OF_ROUND, f" {round['number']}")
    with refusing_the_unknown():
        return Loaded(item, adapter(StoredTournament).validate_python(root, extra="forbid"), parts)


def _write_chunks(
    cache: ItemCache, old: dict[str, _Part], tournament: Tournament, version: int
) -> dict[str, _Part]:
    writer, growing = ChunkWriter(tournament.id, version, _by_chunk(old)), _growing_parts(tournament)
    # By identity: a value that was loaded, or that many rounds share, is not packed again.
    packed = {id(part.value): part for part in old.values()}
    parts = {}
    for name, value in _large_parts(tournament).items():
        if id(value) not in packed:
            if name in growing and isinstance(value, Pairing | Results):
                packed[id(value)] = _in_sections(writer, value, old[name].pieces if name in old else ())
            else:
                packed[id(value)] = _Part(value, [(writer.chunk_of(value), value)])
        parts[name] = packed[id(value)]
    write_in_batches(cache.store, map(Overwrite, writer.items))
    return parts


def _in_sections(writer: ChunkWriter, value: Pairing | Results, old: Sequence[tuple[Chunk, object]]) -> _Part:
    """Only those that have changed are packed."""
    pieces = [
        old[place] if place < len(old) and old[place][1] == section else (writer.chunk_of(section), section)
        for place, section in enumerate(sections.split(value))
    ]
    return _Part(value, pieces)


def _drop_chunks(cache: ItemCache, id: str, chunks: set[Chunk]) -> None:
    # The change is committed. A chunk left behind only takes up room, until the tournament is deleted.
    with suppress(Conflict, Unavailable):
        write_in_batches(cache.store, (Delete(key) for chunk in chunks for key in chunk.keys(id)))


def _weight(loaded: Loaded) -> int:
    tournament = loaded.root.tournament
    games = sum(len(round.pairing.matches) for round in tournament.rounds)
    return 50 + len(tournament.roster.teams) + len(tournament.rulings.rulings) + games
