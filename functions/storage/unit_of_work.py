"""One attempt at a request: what it has read of a tournament, and what it means to write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.actor import Actor, Role, Stamp
from core.game.game import Game
from core.game.log import GameLog
from core.limits import MAX_GAME_BYTES
from core.refusals import TooLarge
from core.round import Round
from core.tournament.tournament import Tournament
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from functions.storage.keys import GameId
from functions.storage.read_cache import ReadCache
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.repository import Loaded, TournamentRepository
from infra.failures import Conflict
from infra.store.port import Change, Put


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
        self.cache = cache
        self.read_cache = read_cache
        self.now = now
        self.root = loaded.root
        self.caller = Actor(Role.CLOCK)
        # Further changes for the root's transaction.
        self.along: list[Change] = []
        self._repository = repository
        self._loaded = loaded
        self._files: dict[GameId, StoredGame | None] = {}
        self._saved: dict[GameId, StoredGame] = {}
        # As they were saved, so that showing one need not add it up again.
        self._played: dict[GameId, Game] = {}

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

    def stamp(self, reason: str | None = None) -> Stamp:
        return Stamp(self.caller, self.now, reason)

    def game(self, round: int, table: int) -> Game:
        game_id = GameId(round, table)
        game, played = Game(self.tournament.round(round), self.file(game_id).log), self._played.get(game_id)
        return played if played and played.round is game.round and played.log is game.log else game

    def games(self, round: Round) -> list[Game]:
        game_ids = [GameId(round.number, match.table) for match in round.pairing.matches]
        self.cache.fetch(keys.game(self.tournament.id, game_id) for game_id in game_ids)
        return [Game(round, self.file(game_id).log) for game_id in game_ids]

    def every_game_id(self) -> list[GameId]:
        rounds = self.tournament.started_rounds
        return [GameId(round.number, match.table) for round in rounds for match in round.pairing.matches]

    def log_at(self, game_id: GameId) -> GameLog | None:
        """As written so far, even at a table that is no longer in the pairing."""
        file = self._stored(game_id)
        return file.log if file else None

    def forget_games(self) -> None:
        """Let go of those that were only read, which are unpacked again if they are needed."""
        self._files = dict(self._saved)

    def file(self, game_id: GameId) -> StoredGame:
        match = self.tournament.round(game_id.round).match(game_id.table)
        return self._stored(game_id) or StoredGame(GameLog(match))

    def save(self, game: Game) -> None:
        game_id = GameId(game.round.number, game.table)
        file = self._stored(game_id)
        if game.log.version > (file.log.version if file else 0):
            self._saved[game_id] = self._files[game_id] = (
                replace(file, log=game.log) if file else StoredGame(game.log)
            )
            self._played[game_id] = game
            self.tournament = self.tournament.with_result(game_id.round, game.result)

    def depend_on(self, game: Game) -> None:
        """Write the game even if it is unchanged, so that a change to it cannot slip past this one."""
        self.save(game)
        game_id = GameId(game.round.number, game.table)
        self._saved.setdefault(game_id, self.file(game_id))

    def commit(self, request: IdempotentRequest | None = None, done: WriteResult | None = None) -> None:
        """Write all that has changed, with the receipt, or raise `Conflict` and write none of it."""
        filed = [request.receipt_item(done, self.now)] if request and done and not self._is_game_only else []
        if self._is_game_only:
            self._commit_game([request.receipt(done)] if request and done else [])
        elif self.root is not self._loaded.root or self._saved or self.along:
            self._commit_root(filed)
        elif request and request.client_key:
            self.cache.store.write(filed)

    def put_game(self, game_id: GameId, file: StoredGame) -> Put:
        return self.cache.put(keys.game(self.tournament.id, game_id), file, watched=True)

    @property
    def _is_game_only(self) -> bool:
        return len(self._saved) == 1 and self.root is self._loaded.root and not self.along

    def _commit_game(self, receipts: Sequence[Receipt]) -> None:
        [(game_id, file)] = self._saved.items()
        self.cache.store.write(
            [self._within_limit(game_id, replace(file, receipts=(*file.receipts, *receipts)))]
        )

    def _commit_root(self, filed: Sequence[Put]) -> None:
        as_of = self.version + 1
        games = [self._within_limit(each, replace(file, as_of=as_of)) for each, file in self._saved.items()]
        self._loaded = self._repository.save(
            self.cache, self._loaded, self.root, [*games, *filed, *self.along]
        )
        self.cache.note(games)
        self.root, self.along, self._saved = self._loaded.root, [], {}

    def _within_limit(self, game_id: GameId, file: StoredGame) -> Put:
        put = self.put_game(game_id, file)
        if len(put.item.body) > MAX_GAME_BYTES:
            raise TooLarge(f"This game's record is full: it holds {MAX_GAME_BYTES // 1000} KB.")
        return put

    def _stored(self, game_id: GameId) -> StoredGame | None:
        if game_id not in self._files:
            file = self.cache.value(keys.game(self.tournament.id, game_id), StoredGame)
            if self._is_torn(game_id, file):
                raise Conflict("The root or the game changed while the two were being read.")
            self._files[game_id] = file
        return self._files[game_id]

    def _is_torn(self, game_id: GameId, file: StoredGame | None) -> bool:
        if file and file.as_of > self.version:
            return True
        round = self._loaded.root.tournament.find_round(game_id.round)
        match = round.pairing.by_table.get(game_id.table) if round else None
        if round is None or match is None:
            return False
        if file and file.log.match != match:
            return True
        return round.results is not None and round.results.of(match).version > (
            file.log.version if file else 0
        )
