"""Exporting a tournament as a file, and importing one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.export.archive import Archive, ArchivedGame, ArchivedSignups
from core.export.audit import audit
from core.export.games import clash_among
from core.game.buzzer import announcements_due
from core.game.game import results_by_round
from core.game.log import NUMBERS_A_LOG, RecordLost
from core.limits import MAX_GAME_BYTES
from core.refusals import DataDamaged, TooLarge
from core.round import Round
from core.season.links import on_its_own
from core.tournament.tournament import Tournament
from functions.gc_tuning import in_bulk
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.services.ids import new_tournament_id
from functions.services.tournaments import TournamentService
from functions.storage import day_log, export_file, keys, live_results, signups
from functions.storage.codec import item_of
from functions.storage.export_file import ExportFile
from functions.storage.keys import GameId
from functions.storage.root import StoredTournament
from functions.storage.signup_inbox import Inbox
from functions.storage.unit_of_work import StoredGame, UnitOfWork
from infra.failures import Conflict
from infra.store.port import Item


@dataclass(frozen=True, slots=True)
class Export:
    file: bytes
    damaged_games: tuple[tuple[int, int], ...]
    damaged_signups: bool


class ExportService(Service):
    def export(self, plays: bool) -> ServiceResult[Export]:
        result = self.read(lambda uow: archive_of(uow, plays))
        archive = result.value
        file = export_file.written(ExportFile.of(archive))
        return result.about(Export(file, archive.damaged_games, archive.damaged_signups))

    @in_bulk()
    def import_file(self, content: bytes) -> ServiceResult[str]:
        """Gives the organizer's token."""
        self.authorize()
        archive = export_file.read(content, ExportFile)
        audit(archive)
        # The copy of a night is in no season, or the night would count twice.
        copy = replace(on_its_own(archive.tournament), id=new_tournament_id())
        return TournamentService(self.deps, self.context).store_new(*stored_form(archive, copy))


def stored_form(archive: Archive, copy: Tournament) -> tuple[StoredTournament, list[Item]]:
    """The root and the other items of the archive's `copy`."""
    # A repair has the relay set the timers of tables, and the one that folds sign-ups into the roster.
    has_unfolded = archive.signups is not None and bool(archive.signups.changes)
    repairs = int(has_unfolded or any(map(announcements_due, archive.live_games)))
    root, book = signups.imported(
        StoredTournament(copy, staff=archive.staff, repairs=repairs), archive.signups
    )
    return root, [*book, *_items(copy.id, archive)]


def archive_of(uow: UnitOfWork, plays: bool) -> Archive:
    """A close under way is left behind: until it commits, its round is open."""
    tournament = uow.tournament
    # First, since a fold at any time before the inbox is read would mean starting again.
    book, is_book_damaged = _signups(uow)
    if tournament.open_rounds:
        _fetch_open_rounds(uow)
    games: list[ArchivedGame] = []
    for round in tournament.started_rounds:
        for game_id in _fetch(uow, round):
            if log := uow.log_at(game_id):
                games.append(ArchivedGame.of(round.number, log, plays=plays))
            # Its events and receipts are not exported, and would add up to much of the memory.
            uow.items.forget_values()
    entries = day_log.read(uow.items.store, tournament, uow.version)
    damaged = tuple(
        (game.round, game.log.match.table)
        for game in games
        if any(isinstance(entry.action, RecordLost) for entry in game.log.entries)
    )
    return Archive(tournament, uow.root.staff, tuple(games), tuple(entries), damaged, book, is_book_damaged)


def _signups(uow: UnitOfWork) -> tuple[ArchivedSignups | None, bool]:
    """With whether any are lost to damage, which must not keep the scores from being saved."""
    try:
        return signups.exported(uow), uow.items.is_damaged(keys.signup_inbox(uow.tournament.id), Inbox)
    except DataDamaged:
        return None, True


def _fetch_open_rounds(uow: UnitOfWork) -> None:
    """A closed round's games change only with the root, which is checked. An open round's do not."""
    tournament = uow.tournament
    watched = [keys.root(tournament.id), *([keys.hall(tournament.id)] if tournament.called_stage else [])]
    uow.items.fetch(watched)
    for round in tournament.open_rounds:
        _fetch(uow, round)
    now = uow.items.store.read(watched)
    has_root_changed, *has_hall_changed = (now.get(key) != uow.items.item(key) for key in watched)
    # A large hall is never still, so a call matters only if half of it was read.
    games = (game for round in tournament.open_rounds for game in uow.games(round.number))
    if has_root_changed or (any(has_hall_changed) and clash_among(games)):
        raise Conflict("The root or the hall changed while the open rounds' games were being read.")


def _fetch(uow: UnitOfWork, round: Round) -> list[GameId]:
    return uow.fetch_games(round.number, (*round.pairing.by_table, *round.vacated))


def _items(id: str, archive: Archive) -> Iterator[Item]:
    for game in archive.games:
        game_id = GameId(game.round, game.log.match.table)
        # So that a log which one day stands in for this one still gets a higher version.
        writes = game.log.version // NUMBERS_A_LOG + 1
        item = item_of(keys.game(id, game_id), writes, StoredGame(game.log))
        if len(item.body) > MAX_GAME_BYTES:
            raise TooLarge(
                f"Round {game.round}'s game at table {game_id.table} is over {MAX_GAME_BYTES // 1000} KB."
            )
        yield item
    yield from day_log.imported(id, archive.day_log)
    yield from live_results.imported(id, results_by_round(archive.live_games))
