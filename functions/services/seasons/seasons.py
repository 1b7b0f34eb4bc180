"""Creating, listing, amending and deleting seasons."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from core.events import TournamentEvent
from core.refusals import DataDamaged, NotFound
from core.season.links import on_its_own
from core.season.scoring import Scoring
from core.season.season import Season
from core.settings import Settings
from core.stages.hidden_rounds import check_hiding
from core.tournament.tournament import Tournament
from functions.services.ids import new_tournament_id
from functions.services.listing import Listing, listing
from functions.services.seasons.service import BaseSeasonService, SeasonTable, SeasonWork
from functions.storage import keys
from functions.storage.codec import FORMAT
from functions.storage.item_cache import ItemCache
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.season_token import SeasonToken
from functions.storage.seasons import find_season, season_deletion, season_put
from infra.failures import Conflict
from infra.store.port import Change, Item, Put


@dataclass(frozen=True)
class SeasonWithToken:
    table: SeasonTable
    token: str
    is_new: bool


class SeasonService(BaseSeasonService):
    def create(self, name: str, settings: Settings, scoring: Scoring) -> SeasonWithToken:
        self.authorize()
        check_hiding(settings)
        return self.store_new(Season(new_tournament_id(), name, self.runner.now(), settings, scoring))

    def store_new(self, season: Season, with_it: Callable[[], Sequence[Change]] = tuple) -> SeasonWithToken:
        """Unless the request is a retry. `with_it` gives further changes for the same transaction."""
        request, done = IdempotentRequest("", self.context.retry), WriteResult(season=season.id)

        def attempt() -> WriteResult:
            items = ItemCache(self.runner.store, [request.key, keys.season(season.id)])
            if receipt := items.value(request.key, Receipt):
                return request.result_in(receipt)
            listed = Item(keys.season_listing(season.id, season.created_at), 1, FORMAT, season.id.encode())
            token = items.put(keys.season_token(season.id), SeasonToken(season.id))
            kept = request.receipt_item(done, self.runner.now())
            items.store.write([season_put(items, season), token, Put(listed), *with_it(), kept])
            return done

        made = self.runner.retries.keep_trying(attempt)
        return self._with_token(made.season, made.is_new)

    def page(self, after: str | None) -> Listing[Season]:
        self.authorize()
        return self.runner.retries.keep_trying(
            lambda: listing(self.runner.store, keys.SEASONS, after, keys.season, find_season)
        )

    def get(self) -> SeasonTable:
        return self.look(SeasonWork.table)

    def amend(
        self, name: str | None, change: Callable[[Settings], Settings], scoring: Scoring | None
    ) -> SeasonTable:
        def decide(work: SeasonWork) -> None:
            old = work.season
            work.season = old.amended(name or old.name, change(old.settings), old.scoring.changed(scoring))

        self.write(decide)
        table = self.after_write(SeasonWork.table)
        if name:
            # Each night keeps the name, so that reading a night reads no season. A retry finishes this.
            for night in table.season.nights:
                with suppress(DataDamaged):
                    self._change_night(night.id, lambda night: _renamed(night, table.season))
        return table

    def replace_token(self) -> SeasonWithToken:
        def decide(work: SeasonWork) -> None:
            token = replace(work.token, epoch=work.token.epoch + 1)
            work.with_season.append(work.items.put(keys.season_token(token.season), token))

        self.write(decide)
        return self._with_token(self.context.season, is_new=False)

    def delete(self) -> None:
        """Its nights become ordinary tournaments first, so a deletion that is cut short can be sent again."""

        def attempt() -> None:
            for night in self.open(self.context.season).season.nights:
                self._change_night(night.id, on_its_own)
            work = self.open(self.context.season)
            if work.season.nights:
                raise Conflict("A night was started meanwhile.")
            work.items.store.write(season_deletion(work.items, work.season, self.runner.now()))

        self.authorize()
        # It was there a moment ago, so this is a retry that finds its own work done.
        with suppress(NotFound):
            self.runner.retries.keep_trying(attempt)

    def _change_night(self, id: str, change: Callable[[Tournament], Tournament]) -> None:
        def attempt() -> None:
            uow = self.runner.open(id)
            if uow and uow.tournament.season:
                self.runner.settle(uow)
                if (changed := change(uow.tournament)) is not uow.tournament:
                    uow.tournament = changed.announcing(TournamentEvent("tournament.changed", uow.now))
                uow.commit()

        self.runner.retries.keep_trying(attempt)

    def _with_token(self, id: str, is_new: bool) -> SeasonWithToken:
        token = self.runner.tokens.season_token
        return self.after_write(lambda work: SeasonWithToken(work.table(), token(work.token), is_new), id)


def _renamed(night: Tournament, season: Season) -> Tournament:
    return night if night.season == season.named else replace(night, season=season.named)
