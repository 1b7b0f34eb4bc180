"""Creating, listing, amending and deleting tournaments."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from core.refusals import Busy, NotFound
from core.settings import Settings
from core.stages.hidden_rounds import check_hiding
from core.tournament.drawing import draw_warnings
from core.tournament.lifecycle import finish_early
from core.tournament.setup import amend, reveal
from core.tournament.tournament import Tournament
from functions.services.auth import ORGANIZER_HOLDER, with_new_token
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service, as_result, nothing
from functions.services.ids import new_tournament_id
from functions.services.listing import Listing, listing
from functions.storage import keys
from functions.storage.codec import FORMAT
from functions.storage.item_cache import ItemCache
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.repository import Loaded
from functions.storage.root import StoredTournament
from functions.storage.unit_of_work import UnitOfWork
from infra.store.batches import in_batches
from infra.store.port import Delete, Item, Overwrite, Put

# An import gives up well before its items are erased, so it never commits with some of them gone.
IMPORT_TIMEOUT = timedelta(minutes=10)
IMPORT_ERASED_AFTER = timedelta(minutes=15)


class TournamentService(Service):
    def create(self, name: str, settings: Settings) -> ServiceResult[str]:
        """Gives the organizer's token."""
        check_hiding(settings)
        tournament = Tournament(new_tournament_id(), name, self.runner.now(), settings)
        return self.store_new(StoredTournament(tournament))

    def store_new(self, root: StoredTournament, items: Sequence[Item] | None = None) -> ServiceResult[str]:
        """Write any imported items, and last the tournament's root, unless the request is a retry."""
        self.authorize()
        request = IdempotentRequest(self.context.tournament, self.context.retry)
        done = WriteResult(tournament=root.tournament.id)
        store, keep_trying = self.runner.store, self.runner.retries.keep_trying
        began, placeholder = self.runner.now(), None
        if items is not None and not keep_trying(partial(store.read, [request.key])):
            placeholder = self.stage(root, items)

        def attempt() -> WriteResult:
            cache = ItemCache(self.runner.store)
            if receipt := cache.value(request.key, Receipt):
                return request.result_in(receipt)
            if placeholder:
                check_import_in_time(began, self.runner.now())
            listed = Put(listing_of(root.tournament))
            self.runner.repository.save(
                cache, placeholder, root, [listed, request.receipt_item(done, self.runner.now())]
            )
            return done

        made = keep_trying(attempt)
        return self.runner.read(
            replace(self.context, tournament=made.tournament), lambda uow: as_result(self._token)(uow, made)
        )

    def stage(self, root: StoredTournament, items: Sequence[Item]) -> Loaded:
        """Write an empty root, then the items. If the real root never replaces it, a timer erases them."""
        keep_trying, erased_at = self.runner.retries.keep_trying, self.runner.now() + IMPORT_ERASED_AFTER
        placeholder = keep_trying(partial(self._reserve, root.emptied(erased_at)))
        for batch in in_batches(map(Overwrite, items)):
            keep_trying(partial(self.runner.store.write, batch))
        return placeholder

    def page(self, after: str | None) -> Listing[Tournament]:
        def find(items: ItemCache, id: str) -> Tournament | None:
            loaded = self.runner.repository.load(items, id)
            return loaded.root.tournament if loaded and not loaded.root.deletion else None

        self.authorize()
        return self.runner.retries.keep_trying(
            lambda: listing(self.runner.store, keys.DIRECTORY, after, keys.root, find)
        )

    def get(self) -> Tournament:
        return self.read(lambda uow: None).tournament

    def amend(self, name: str | None, change: Callable[[Settings], Settings]) -> ServiceResult[None]:
        def decide(uow: UnitOfWork) -> None:
            before = uow.tournament
            uow.tournament = amend(before, name or before.name, change(before.settings), uow.now)

        return self.change(decide, nothing, draw_warnings)

    def reveal(self) -> ServiceResult[None]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = reveal(uow.tournament, uow.now)

        return self.change(decide, nothing)

    def finish(self) -> ServiceResult[None]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = finish_early(uow.tournament, uow.now)

        return self.change(decide, nothing)

    def replace_token(self) -> ServiceResult[str]:
        def decide(uow: UnitOfWork) -> None:
            uow.root = with_new_token(uow.root, ORGANIZER_HOLDER)

        return self.change(decide, self._token)

    def repair(self) -> None:
        """Records what is overdue, as any change does, and asks the relay to go over everything again."""

        def decide(uow: UnitOfWork) -> None:
            uow.root = replace(uow.root, repairs=uow.root.repairs + 1)

        self.change(decide, nothing)

    def delete(self) -> None:
        """Leaves an empty root, which answers 404 at once. A timer erases the rest."""

        def decide(uow: UnitOfWork) -> None:
            uow.with_root.append(Delete(listing_of(uow.tournament).key))
            uow.root = uow.root.emptied(uow.now)

        self.authorize()
        # It was there a moment ago, so this is a retry that finds its own work done.
        with suppress(NotFound):
            self.change(decide, nothing)

    def _reserve(self, empty: StoredTournament) -> Loaded:
        repository, cache = self.runner.repository, ItemCache(self.runner.store)
        # It is there already if an attempt that timed out did write it.
        return repository.load(cache, empty.tournament.id) or repository.save(cache, None, empty, [])

    def _token(self, uow: UnitOfWork, done: WriteResult) -> str:
        return self.runner.tokens.token(uow.root, ORGANIZER_HOLDER)


def listing_of(tournament: Tournament) -> Item:
    return Item(keys.listing(tournament.id, tournament.created_at), 1, FORMAT, tournament.id.encode())


def check_import_in_time(began: datetime, now: datetime) -> None:
    if now >= began + IMPORT_TIMEOUT:
        raise Busy("The import was held up for too long, and made nothing. Send it again.")
