"""Exporting a season with all of its nights, and importing one."""

from dataclasses import replace

from core.export.archive import Archive
from core.export.season import SeasonArchive, audit_season
from core.season.season import Season
from functions.gc_tuning import in_bulk
from functions.services.export import archive_of, stored_form
from functions.services.ids import new_tournament_id
from functions.services.seasons.seasons import SeasonService, SeasonWithToken
from functions.services.seasons.service import BaseSeasonService, SeasonWork
from functions.services.tournaments import TournamentService, check_import_in_time, listing_of
from functions.storage import export_file, keys
from functions.storage.item_cache import ItemCache
from functions.storage.receipts import IdempotentRequest
from functions.storage.repository import Loaded
from functions.storage.root import StoredTournament
from functions.storage.season_file import SeasonFile
from functions.storage.seasons import NightLeft, season_put, summary_item
from infra.failures import Conflict
from infra.store.port import Put


class SeasonExportService(BaseSeasonService):
    def export(self, plays: bool) -> bytes:
        def archive(work: SeasonWork) -> SeasonArchive:
            nights = tuple(self._archive(night.id, plays) for night in work.season.nights)
            key = keys.season(work.season.id)
            if work.items.store.read([key]).get(key) != work.items.item(key):
                raise Conflict("The season changed while its nights were being read.")
            return SeasonArchive(work.season, nights)

        return export_file.written(SeasonFile.of(self.look(archive)))

    @in_bulk()
    def import_file(self, content: bytes) -> SeasonWithToken:
        """Nothing shows until one last write, which holds the season and the root of every night."""
        self.authorize()
        archive = export_file.read(content, SeasonFile)
        audit_season(archive)
        nights = tuple(replace(night, id=new_tournament_id()) for night in archive.season.nights)
        season = replace(archive.season, id=new_tournament_id(), nights=nights)
        began, staged = self.runner.now(), self._stage(season, archive)

        def roots() -> list[Put]:
            items, prepare = ItemCache(self.runner.store), self.runner.repository.prepare
            changes = [change for empty, root in staged for change in prepare(items, empty, root)[1]]
            check_import_in_time(began, self.runner.now())
            return changes

        return SeasonService(self.deps, self.context).store_new(season, roots)

    def _archive(self, id: str, plays: bool) -> Archive:
        uow = self.runner.open(id)
        if uow is None or uow.tournament.season is None:
            raise NightLeft
        return archive_of(uow, plays)

    def _stage(self, season: Season, archive: SeasonArchive) -> list[tuple[Loaded, StoredTournament]]:
        """Write all of each night but its root, unless the request is a retry."""
        store, keep_trying = self.runner.store, self.runner.retries.keep_trying
        if keep_trying(lambda: store.read([IdempotentRequest("", self.context.retry).key])):
            return []
        # Whatever is too large is refused before anything is stored.
        keep_trying(lambda: season_put(ItemCache(store), season))
        forms = [
            stored_form(each, replace(each.tournament, id=night.id, season=season.named))
            for night, each in zip(season.nights, archive.nights, strict=True)
        ]
        stage = TournamentService(self.deps, self.context).stage
        return [
            (stage(root, [*items, summary_item(root.tournament), listing_of(root.tournament)]), root)
            for root, items in forms
        ]
