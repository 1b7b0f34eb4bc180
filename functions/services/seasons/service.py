"""The routine that a season's use cases follow: load, authorize, decide, commit, and on a conflict again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from core.actor import Actor
from core.refusals import NotFound, Refusal
from core.season.season import Season
from core.season.standings import SeasonPlace, season_standings
from core.season.summary import NightSummary
from functions.services.execution.service import Service
from functions.services.ids import is_tournament_id
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.repository import TournamentRepository
from functions.storage.season_token import SeasonToken
from functions.storage.seasons import season_in, season_put, summaries_of
from infra.failures import Conflict
from infra.store.port import Change, Key

T = TypeVar("T")


@dataclass(frozen=True)
class SeasonTable:
    """A season with its nights."""

    season: Season
    summaries: dict[str, NightSummary]

    @cached_property
    def places(self) -> list[SeasonPlace]:
        return season_standings(self.season, self.summaries)


class SeasonWork:
    """One attempt at a request: what it has read of a season, and what it means to write."""

    def __init__(self, items: ItemCache, repository: TournamentRepository, id: str) -> None:
        self.items = items
        self.season = season_in(items, id)
        if (token := items.value(keys.season_token(id), SeasonToken)) is None:
            raise Conflict("The season was made or deleted while it was being read.")
        self.token = token
        # Further changes for the season's transaction.
        self.with_season: list[Change] = []
        self._repository = repository

    def table(self) -> SeasonTable:
        return SeasonTable(self.season, summaries_of(self.items, self._repository, self.season))

    def commit(self, receipt: Change) -> None:
        self.items.store.write([season_put(self.items, self.season), *self.with_season, receipt])


class BaseSeasonService(Service):
    def look(self, show: Callable[[SeasonWork], T]) -> T:
        def attempt() -> T:
            work = self.open(self.context.season)
            self._authorize(work)
            return show(work)

        return self.runner.retries.keep_trying(attempt)

    def write(self, decide: Callable[[SeasonWork], WriteResult | None]) -> WriteResult:
        """No two interleave, since each commits on the season's version."""
        request = IdempotentRequest("", self.context.retry)

        def attempt() -> WriteResult:
            work = self.open(self.context.season, request.key)
            receipt = work.items.value(request.key, Receipt)
            try:
                # Its own earlier attempt was authorized, and may have replaced the token that it carries.
                if not (receipt and receipt.request == request.id):
                    self._authorize(work)
                if receipt:
                    return request.result_in(receipt)
                done = decide(work) or WriteResult()
            except Refusal:
                # A batch read is no snapshot: this may be refused only because its twin has just succeeded.
                if not receipt and self.runner.store.read([request.key]):
                    raise Conflict("The receipt arrived during the read.") from None
                raise
            work.commit(request.receipt_item(done, self.runner.now()))
            return done

        return self.runner.retries.keep_trying(attempt)

    def after_write(self, show: Callable[[SeasonWork], T], id: str = "") -> T:
        """For the reply to a write, which has been authorized."""
        return self.runner.retries.keep_trying(lambda: show(self.open(id or self.context.season)))

    def open(self, id: str, *also: Key) -> SeasonWork:
        if not is_tournament_id(id):
            raise NotFound("There is no such season.")
        items = ItemCache(self.runner.store, [keys.season(id), keys.season_token(id), *also])
        return SeasonWork(items, self.runner.repository, id)

    def _authorize(self, work: SeasonWork) -> Actor:
        return self.runner.tokens.authorize(self.context, None, work.token)
