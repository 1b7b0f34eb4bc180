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
from functions.storage.item_cache import Shelf
from functions.storage.keys import Seating
from functions.storage.receipts import Done, Receipt, Ticket
from functions.storage.repository import Loaded, Roots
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
        self._files: dict[Seating, GameFile | None] = {}
        self._saved: dict[Seating, GameFile] = {}
        # As they were saved, so that showing one need not add it up again.
        self._played: dict[Seating, Game] = {}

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
        seating = Seating(round, table)
        game, played = Game(self.tournament.round(round), self.file(seating).log), self._played.get(seating)
        return played if played and played.round is game.round and played.log is game.log else game

    def games(self, round: Round) -> list[Game]:
        seatings = [Seating(round.number, match.table) for match in round.pairing.matches]
        self.shelf.fetch(keys.game(self.tournament.id, seating) for seating in seatings)
        return [Game(round, self.file(seating).log) for seating in seatings]

    def every_seating(self) -> list[Seating]:
        rounds = self.tournament.started_rounds
        return [Seating(round.number, match.table) for round in rounds for match in round.pairing.matches]

    def log_at(self, seating: Seating) -> GameLog | None:
        """As written so far, even at a table that is no longer in the pairing."""
        file = self._stored(seating)
        return file.log if file else None

    def forget_games(self) -> None:
        """Let go of those that were only read, which are unpacked again if they are needed."""
        self._files = dict(self._saved)

    def file(self, seating: Seating) -> GameFile:
        match = self.tournament.round(seating.round).match(seating.table)
        return self._stored(seating) or GameFile(GameLog(match))

    def save(self, game: Game) -> None:
        seating = Seating(game.round.number, game.table)
        file = self._stored(seating)
        if game.log.version > (file.log.version if file else 0):
            self._saved[seating] = self._files[seating] = (
                replace(file, log=game.log) if file else GameFile(game.log)
            )
            self._played[seating] = game
            self.tournament = self.tournament.with_result(seating.round, game.result)

    def depend_on(self, game: Game) -> None:
        """Write the game even if it is unchanged, so that a change to it cannot slip past this one."""
        self.save(game)
        seating = Seating(game.round.number, game.table)
        self._saved.setdefault(seating, self.file(seating))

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
        [(seating, file)] = self._saved.items()
        self.shelf.store.write(
            [self._within_limit(seating, replace(file, receipts=(*file.receipts, *receipts)))]
        )

    def _commit_root(self, filed: Sequence[Put]) -> None:
        as_of = self.version + 1
        games = [self._within_limit(each, replace(file, as_of=as_of)) for each, file in self._saved.items()]
        self._loaded = self._roots.save(self.shelf, self._loaded, self.root, [*games, *filed, *self.along])
        self.shelf.note(games)
        self.root, self.along, self._saved = self._loaded.root, [], {}

    def _within_limit(self, seating: Seating, file: GameFile) -> Put:
        put = self.write_file(seating, file)
        if len(put.item.body) > MAX_GAME_BYTES:
            raise TooLarge(f"This game's record is full: it holds {MAX_GAME_BYTES // 1000} KB.")
        return put

    def _stored(self, seating: Seating) -> GameFile | None:
        if seating not in self._files:
            file = self.shelf.value(keys.game(self.tournament.id, seating), GameFile)
            if self._is_torn(seating, file):
                raise Conflict("The root or the game changed while the two were being read.")
            self._files[seating] = file
        return self._files[seating]

    def _is_torn(self, seating: Seating, file: GameFile | None) -> bool:
        if file and file.as_of > self.version:
            return True
        round = self._loaded.root.tournament.find_round(seating.round)
        match = round.pairing.by_table.get(seating.table) if round else None
        if round is None or match is None:
            return False
        if file and file.log.match != match:
            return True
        return round.results is not None and round.results.of(match).version > (
            file.log.version if file else 0
        )
