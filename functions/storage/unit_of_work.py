"""One attempt at a request: what it has read of a tournament, and what it means to write."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from core.actor import Actor, Role, Stamp
from core.game.game import Game
from core.game.log import Entry, GameLog
from core.game.turnover import is_due
from core.limits import MAX_GAME_BYTES
from core.refusals import TooLarge
from core.tournament.tournament import Tournament
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from functions.storage.keys import GameId
from functions.storage.read_cache import ReadCache, WrittenGame
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.repository import Loaded, TournamentRepository
from infra.failures import Conflict
from infra.store.port import Change, Item, Key, Overwrite, Put

if TYPE_CHECKING:
    from core.signups.book import Book
    from functions.storage.hall import StoredHall


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A game's item, made by its first write."""

    log: GameLog
    receipts: tuple[Receipt, ...] = ()
    # The root's version when a close or a ruling last wrote this game. An older root must not judge it.
    as_of: int = 0


class UnitOfWork:
    def __init__(
        self,
        cache: ItemCache,
        repository: TournamentRepository,
        read_cache: ReadCache,
        loaded: Loaded,
        now: datetime,
    ) -> None:
        self.items = cache
        self.read_cache = read_cache
        self.now = now
        self.root = loaded.root
        self.caller = Actor(Role.CLOCK)
        # Further changes for the root's transaction.
        self.with_root: list[Change] = []
        # Set by whatever calls a game or frees its table, so that the next commit writes the hall.
        self.hall: StoredHall | None = None
        # The book of sign-ups, if it has changed. The next commit stores it, with the root.
        self.book: Book | None = None
        # Items that are committed without the root, and with nothing else but the receipt.
        self.without_root: list[Put] = []
        self._as_opened = loaded.root.tournament
        self._repository = repository
        self._loaded = loaded
        self._changed: dict[GameId, Game] = {}
        # Those of them that the next commit writes.
        self._unwritten: set[GameId] = set()

    @property
    def tournament(self) -> Tournament:
        return self.root.tournament

    @tournament.setter
    def tournament(self, tournament: Tournament) -> None:
        if tournament is not self.root.tournament:
            self.root = replace(self.root, tournament=tournament)

    @property
    def version(self) -> int:
        """Of the root as stored."""
        return self._loaded.item.version

    @property
    def changed_games(self) -> list[GameId]:
        return list(self._changed)

    @property
    def wants_calling(self) -> bool:
        """Whether an official has done something that could give a table its next game."""
        if not (self.caller.is_official and self.tournament.called_stage):
            return False
        is_changed = self.tournament is not self._as_opened
        return is_changed or any(is_due(game, self.now) for game in self._changed.values())

    def stamp(self, reason: str | None = None) -> Stamp:
        return Stamp(self.caller, self.now, reason)

    def game(self, number: int, table: int) -> Game:
        round, changed = self.tournament.round(number), self._changed.get(GameId(number, table))
        if changed and changed.round is round:
            return changed
        match = round.match(table)
        log = self.log_at(GameId(number, table)) or GameLog(match)
        written = self.read_cache.games.get(keys.game(self.tournament.id, GameId(number, table)))
        is_added_up = written and written.game.log is log and written.game.round is round
        return written.game if written and is_added_up else Game.of(round, log)

    def game_written(self, number: int, table: int) -> Game:
        """For the reply to a write, which may have led a bracket to take the game out of its round."""
        round = self.tournament.round(number)
        log = self.log_at(GameId(number, table)) if table in round.vacated else None
        return Game.of(round, log) if log else self.game(number, table)

    def games(self, number: int) -> list[Game]:
        tables = self.tournament.round(number).pairing.by_table
        return [self.game(*game_id) for game_id in self.fetch_games(number, tables)]

    def fetch_games(self, number: int, tables: Iterable[int]) -> list[GameId]:
        """In one batch read."""
        game_ids = [GameId(number, table) for table in tables]
        self.items.fetch(keys.game(self.tournament.id, game_id) for game_id in game_ids)
        return game_ids

    def every_game_id(self) -> list[GameId]:
        rounds = self.tournament.started_rounds
        return [GameId(round.number, match.table) for round in rounds for match in round.pairing.matches]

    def log_at(self, game_id: GameId) -> GameLog | None:
        """As written so far, even at a table that is no longer in the pairing."""
        game = self._changed.get(game_id) or self.stored(game_id)
        return game.log if game else None

    def stored(self, game_id: GameId) -> StoredGame | None:
        """If the item is damaged, this stands in for it."""
        key = keys.game(self.tournament.id, game_id)
        stored = self.game_item(key)
        if stored is None and (damaged := self.items.item(key)):
            return self._rebuilt(game_id, damaged)
        if self._is_torn(game_id, stored):
            raise Conflict("The root or the game changed while the two were being read.")
        return stored

    def game_item(self, key: Key) -> StoredGame | None:
        """None if it is missing or damaged."""
        written = self.read_cache.games.get(key)
        if written and written.item == self.items.item(key):
            return written.stored
        return self.items.value_if_intact(key, StoredGame)

    def save(self, game: Game) -> None:
        log = self.log_at(game_id := GameId.of(game))
        if game.log.version > (log.version if log else 0):
            self._changed[game_id] = game
            self._unwritten.add(game_id)
            self.tournament = self.tournament.with_result(game_id.round, game.result)

    def depend_on(self, game: Game) -> None:
        """Write the game even if it is unchanged, so that a change to it cannot slip past this one."""
        self.save(game)
        self._changed.setdefault(game_id := GameId.of(game), game)
        self._unwritten.add(game_id)

    def commit(self, request: IdempotentRequest | None = None, done: WriteResult | None = None) -> None:
        """Write all that has changed, with the receipt, or raise `Conflict` and write none of it."""
        games = [self._changed[game_id] for game_id in sorted(self._unwritten)]
        is_root_changed = self.root is not self._loaded.root or bool(self.with_root or self.book)
        if self.without_root:
            self.items.write([*self.without_root, *self._receipt(request, done)])
        elif self.hall and not is_root_changed:
            self._commit_hall(games, self._receipt(request, done))
        elif len(games) == 1 and not is_root_changed:
            self._commit_game(games[0], (request.receipt(done),) if request and done else ())
        else:
            receipt = self._receipt(request, done)
            if games or is_root_changed:
                self._commit_root(games, receipt)
            elif request and request.client_key:
                self.items.write(receipt)
        self._unwritten.clear()
        self.hall, self.book, self.without_root = None, None, []

    def put_game(self, game: Game, *, as_of: int = 0) -> Put:
        key = keys.game(self.tournament.id, GameId.of(game))
        return self.items.put(key, self._to_store(key, game, (), as_of), watched=True)

    def _to_store(self, key: Key, game: Game, receipts: tuple[Receipt, ...], as_of: int = 0) -> StoredGame:
        old = self.game_item(key) or StoredGame(game.log)
        return StoredGame(game.log, old.receipts + receipts, as_of or old.as_of)

    def _commit_game(self, game: Game, receipts: tuple[Receipt, ...]) -> None:
        key = keys.game(self.tournament.id, GameId.of(game))
        stored = self._to_store(key, game, receipts)
        put = _within_limit(self.items.put(key, stored, watched=True))
        self.items.write([put, *self._logged([game])])
        self.read_cache.note_written(WrittenGame(put.item, stored, game))

    def _receipt(self, request: IdempotentRequest | None, done: WriteResult | None) -> list[Put]:
        return [request.receipt_item(done, self.now)] if request and done else []

    def _commit_hall(self, games: Sequence[Game], receipt: Sequence[Put]) -> None:
        puts = [
            *(self.put_game(game, as_of=self.version) for game in games),
            *self._hall(games, self.version),
        ]
        logged = self._logged(games) if games else []
        self.items.store.write([*puts, *self._set_aside(games), *receipt, *logged])
        self.items.mark_written(puts)

    def _hall(self, games: Sequence[Game], as_of: int) -> list[Put]:
        before = self._loaded.root.tournament
        if self.root.deletion or not (before.called_stage or self.tournament.called_stage):
            return []
        # Imported here, since no hand needs it.
        from functions.storage.hall import hall_put

        return [hall_put(self, before, games, as_of)]

    def _commit_root(self, games: Sequence[Game], receipt: Sequence[Put]) -> None:
        puts = [self.put_game(game, as_of=self.version + 1) for game in games]
        # A game that is full must still give up its table, and the store has room to spare for that.
        puts = [*(puts if self.hall else map(_within_limit, puts)), *self._hall(games, self.version + 1)]
        if self.book:
            # Imported here, since no hand needs it.
            from functions.storage.signups import write_book

            self.root = write_book(self.items.store, self.root, self.version + 1, self.book)
        self._loaded = self._repository.save(
            self.items,
            self._loaded,
            self.root,
            [
                *puts,
                *self._set_aside(games),
                *receipt,
                *self.with_root,
                *self._for_season(),
                *self._logged(games, keys.day_log(self.tournament.id, self.version + 1)),
            ],
        )
        self.items.mark_written([*puts, *(each for each in self.with_root if isinstance(each, Put))])
        self.root, self.with_root = self._loaded.root, []

    def _for_season(self) -> list[Change]:
        before = self._loaded.root.tournament
        if before.season is None:
            return []
        # Imported here, since it brings in the standings, which no hand needs.
        from functions.storage.seasons import night_changes

        return night_changes(self.items, before, self.tournament)

    def _rebuilt(self, game_id: GameId, damaged: Item) -> StoredGame:
        # Imported here, since no hand in an intact game needs it.
        from core.tournament.lost_games import rebuilt_log

        before = self._loaded.root.tournament
        return StoredGame(rebuilt_log(before, *game_id, damaged.version, self.now))

    def _set_aside(self, games: Sequence[Game]) -> Iterator[Overwrite]:
        """Damaged bytes are kept when a ruling replaces them, since an expert may yet read some."""
        for game_id in map(GameId.of, games):
            key = keys.game(self.tournament.id, game_id)
            if (item := self.items.item(key)) and self.items.is_damaged(key, StoredGame):
                aside = keys.damaged_game(self.tournament.id, game_id, item.version)
                yield Overwrite(Item(aside, 1, item.format, item.body))

    def _logged(self, games: Sequence[Game], key: Key | None = None) -> list[Put]:
        """What this commit adds to the log of the day, under `key` or its first game. Play adds nothing."""
        before, changed = self._loaded.root.tournament, [(game, self._new_entries(game)) for game in games]
        is_play = all(entry.is_ordinary_play for _, entries in changed for entry in entries)
        if self.root.deletion or (is_play and self.tournament is before):
            return []
        # Imported here, since its wording is no part of a hand.
        from functions.storage.day_log import additions

        key = key or keys.day_log_of_game(
            before.id, self.version, self.now, GameId.of(games[0]), games[0].log.version
        )
        return additions(key, before, self.tournament, changed, self.stamp())

    def _new_entries(self, game: Game) -> tuple[Entry, ...]:
        stored = self.stored(GameId.of(game))
        return game.log.entries[len(stored.log.entries) if stored else 0 :]

    def _is_torn(self, game_id: GameId, stored: StoredGame | None) -> bool:
        if stored and stored.as_of > self.version:
            return True
        round = self._loaded.root.tournament.find_round(game_id.round)
        match = round.pairing.by_table.get(game_id.table) if round else None
        if round is None or match is None:
            return False
        if stored and stored.log.match != match:
            return True
        return round.results is not None and round.results.of(match).version > (
            stored.log.version if stored else 0
        )


def _within_limit(put: Put) -> Put:
    if len(put.item.body) > MAX_GAME_BYTES:
        raise TooLarge(f"This game's record is full: it holds {MAX_GAME_BYTES // 1000} KB.")
    return put
