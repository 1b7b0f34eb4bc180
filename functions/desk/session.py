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
from functions.desk import keys
from functions.desk.keys import Seating
from functions.desk.receipts import Done, Receipt, Ticket
from functions.desk.roots import Loaded, Roots
from functions.desk.shelf import Shelf
from infra.failures import Conflict
from infra.store.port import Change, Put


@dataclass(frozen=True, slots=True)
class GameFile:
    """A game's item, made by its first write."""

    log: GameLog
    receipts: tuple[Receipt, ...] = ()
    # The root's version when a close or a ruling last wrote this game. An older root must not judge it.
    as_of: int = 0


class Session:
    def __init__(self, shelf: Shelf, roots: Roots, loaded: Loaded, now: datetime) -> None:
        self.shelf = shelf
        self.now = now
        self.root = loaded.root
        self.caller = Actor(Role.CLOCK)
        # Further changes for the root's transaction.
        self.along: list[Change] = []
        self._roots = roots
        self._loaded = loaded
        self._files: dict[Seating, GameFile] = {}
        self._saved: dict[Seating, Game] = {}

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
        return Game(self.tournament.round(round), self.file(Seating(round, table)).log)

    def games(self, round: Round) -> list[Game]:
        seatings = [Seating(round.number, match.table) for match in round.pairing.matches]
        self.shelf.fetch(keys.game(self.tournament.id, seating) for seating in seatings)
        return [Game(round, self.file(seating).log) for seating in seatings]

    def every_seating(self) -> list[Seating]:
        rounds = self.tournament.started_rounds
        return [Seating(round.number, match.table) for round in rounds for match in round.pairing.matches]

    def file(self, seating: Seating) -> GameFile:
        if seating not in self._files:
            self._files[seating] = self._read_file(seating)
        return self._files[seating]

    def save(self, game: Game) -> None:
        seating = Seating(game.round.number, game.table)
        file = self.file(seating)
        if game.log is file.log:
            return
        self._files[seating] = replace(file, log=game.log)
        self._saved[seating] = game
        self.tournament = self.tournament.with_result(seating.round, game.result)

    def commit(self, ticket: Ticket | None = None, done: Done | None = None) -> None:
        """Write all that has changed, with the receipt, or raise `Conflict` and write none of it."""
        filed = [ticket.filed(done, self.now)] if ticket and done and not self._is_game_only else []
        if self._is_game_only:
            self._commit_game([ticket.receipt(done)] if ticket and done else [])
        elif self.root is not self._loaded.root or self._saved or self.along:
            self._commit_root(filed)
        elif ticket and ticket.call.retry:
            self.shelf.store.write(filed)

    def write_file(self, seating: Seating, file: GameFile) -> Put:
        return self.shelf.put(keys.game(self.tournament.id, seating), file, watched=True)

    @property
    def _is_game_only(self) -> bool:
        return len(self._saved) == 1 and self.root is self._loaded.root and not self.along

    def _commit_game(self, receipts: Sequence[Receipt]) -> None:
        [seating] = self._saved
        file = self._files[seating]
        self.shelf.store.write(
            [self._within_limit(seating, replace(file, receipts=(*file.receipts, *receipts)))]
        )

    def _commit_root(self, filed: Sequence[Put]) -> None:
        as_of = self.version + 1
        games = [self._within_limit(each, replace(self._files[each], as_of=as_of)) for each in self._saved]
        self._loaded = self._roots.save(self.shelf, self._loaded, self.root, [*games, *filed, *self.along])
        self.shelf.note(games)
        self.root, self.along, self._saved = self._loaded.root, [], {}

    def _within_limit(self, seating: Seating, file: GameFile) -> Put:
        put = self.write_file(seating, file)
        if len(put.item.body) > MAX_GAME_BYTES:
            raise TooLarge(f"This game's record is full: it holds {MAX_GAME_BYTES // 1000} KB.")
        return put

    def _read_file(self, seating: Seating) -> GameFile:
        file = self.shelf.value(keys.game(self.tournament.id, seating), GameFile)
        if file and file.as_of > self.version:
            raise Conflict("The root changed while it and the game were being read.")
        round = self.tournament.round(seating.round)
        match = round.match(seating.table)
        file = file or GameFile(GameLog(match))
        if round.results and round.results.of(match).version > file.log.version:
            raise Conflict("The game changed while it and its closed round were being read.")
        return file
