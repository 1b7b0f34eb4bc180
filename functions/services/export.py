"""Taking a tournament out as a file, and bringing one in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.export.archive import Archive, ArchivedGame
from core.export.audit import audit
from core.game.extra_time import expiry_due
from core.limits import MAX_GAME_BYTES
from core.refusals import TooLarge
from core.round import Round
from functions.gc_tuning import in_bulk
from functions.services.context import Call
from functions.services.ids import new_tournament_id
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.services.tournaments import Tournaments
from functions.storage import export_file, keys
from functions.storage.codec import item_of
from functions.storage.keys import Seating
from functions.storage.live_results import NO_RESULTS, Board
from functions.storage.root import Root
from functions.storage.unit_of_work import GameFile, Session
from infra.failures import Conflict
from infra.store.port import Item


@dataclass(frozen=True)
class Moving:
    clerk: Clerk

    def export(self, call: Call, plays: bool) -> Answer[bytes]:
        answer = self.clerk.read(call, lambda session: Answer.of(session, _archive(session, plays)))
        return answer.about(export_file.written(answer.value))

    @in_bulk()
    def bring_in(self, call: Call, content: bytes) -> Answer[str]:
        """Gives the organizer's token."""
        self.clerk.admit(call)
        archive = export_file.read(content)
        audit(archive)
        id = new_tournament_id()
        # A table's own timer is armed when the relay reads its game, and a repair has it read them all.
        repairs = int(any(map(expiry_due, archive.live_games)))
        root = Root(replace(archive.tournament, id=id), staff=archive.staff, repairs=repairs)
        return Tournaments(self.clerk).found(call, root, list(_items(id, archive)))


def _archive(session: Session, plays: bool) -> Archive:
    """A close under way is left behind: until it commits, its round is open."""
    tournament, root = session.tournament, keys.root(session.tournament.id)
    # A closed round's games change only with the root, which the session checks. The open round's do not.
    if tournament.open_round:
        _fetch(session, tournament.open_round)
        if session.shelf.store.read([root]).get(root) != session.shelf.item(root):
            raise Conflict("The root changed while the open round's games were being read.")
    games: list[ArchivedGame] = []
    for round in tournament.started_rounds:
        for seating in _fetch(session, round):
            if log := session.log_at(seating):
                games.append(ArchivedGame.of(round.number, log, plays=plays))
            # Its events and receipts are not exported, and would add up to much of the memory.
            session.forget_games()
    return Archive(tournament, session.root.staff, tuple(games))


def _fetch(session: Session, round: Round) -> list[Seating]:
    seatings = [Seating(round.number, table) for table in (*round.pairing.by_table, *round.vacated)]
    session.shelf.fetch(keys.game(session.tournament.id, seating) for seating in seatings)
    return seatings


def _items(id: str, archive: Archive) -> Iterator[Item]:
    for game in archive.games:
        seating = Seating(game.round, game.log.match.table)
        item = item_of(keys.game(id, seating), 1, GameFile(game.log))
        if len(item.body) > MAX_GAME_BYTES:
            raise TooLarge(
                f"Round {game.round}'s game at table {seating.table} is over {MAX_GAME_BYTES // 1000} KB."
            )
        yield item
    if round := archive.tournament.open_round:
        results = NO_RESULTS.updated(*(game.result for game in archive.live_games))
        yield item_of(keys.board(id), 1, Board(round.number, results))
