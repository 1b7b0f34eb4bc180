"""A season's stored items: the season itself, and a summary beside each night's root."""

from dataclasses import dataclass
from datetime import datetime

from core.limits import MAX_SEASON_BYTES
from core.refusals import NotFound, TooLarge
from core.season.season import Season
from core.season.summary import NightSummary, has_results_for_season, summary_of
from core.tournament.tournament import Tournament
from functions.storage import keys
from functions.storage.codec import item_of
from functions.storage.item_cache import ItemCache
from functions.storage.receipts import KEPT_FOR
from functions.storage.repository import TournamentRepository
from infra.failures import Conflict
from infra.store.port import Change, Delete, Item, Overwrite, Put


@dataclass(frozen=True, slots=True)
class StoredSeason:
    # None once it is deleted. The item stays a while, so that a write that read the season fails.
    season: Season | None


class NightLeft(Conflict):
    def __init__(self) -> None:
        super().__init__("The night left its season while the two were being read.")


def find_season(items: ItemCache, id: str) -> Season | None:
    stored = items.value(keys.season(id), StoredSeason)
    return stored.season if stored else None


def season_in(items: ItemCache, id: str) -> Season:
    if season := find_season(items, id):
        return season
    raise NotFound("There is no such season.")


def season_of(items: ItemCache, night: Tournament) -> Season | None:
    if night.season is None:
        return None
    season = find_season(items, night.season.id)
    if season is None or all(each.id != night.id for each in season.nights):
        raise NightLeft
    return season


def season_put(items: ItemCache, season: Season) -> Put:
    put = items.put(keys.season(season.id), StoredSeason(season))
    if len(put.item.body) > MAX_SEASON_BYTES:
        raise TooLarge(
            f"The season's record is full: it holds {MAX_SEASON_BYTES // 1000} KB of members and settings."
        )
    return put


def season_deletion(items: ItemCache, season: Season, now: datetime) -> list[Change]:
    gone = items.put(keys.season(season.id), StoredSeason(None)).item
    expiry = int((now + KEPT_FOR).timestamp())
    return [
        Put(item_of(gone.key, gone.version, StoredSeason(None), expires_at=expiry)),
        Delete(keys.season_token(season.id)),
        Delete(keys.season_listing(season.id, season.created_at)),
    ]


def summary_item(night: Tournament) -> Item:
    return item_of(keys.night_summary(night.id), 1, summary_of(night))


def night_changes(items: ItemCache, before: Tournament, after: Tournament) -> list[Change]:
    """What a change to a night means for its season. It commits with the night's root, so none is lost."""
    if after.season:
        # To compare results would be to rank the night twice.
        has_results = has_results_for_season(before) or has_results_for_season(after)
        is_changed = has_results or summary_of(before) != summary_of(after)
        return [Overwrite(summary_item(after))] if is_changed else []
    changes: list[Change] = [Delete(keys.night_summary(before.id))]
    if season := season_of(items, before):
        changes.append(items.put(keys.season(season.id), StoredSeason(season.without_night(before.id))))
    return changes


def summaries_of(
    items: ItemCache, repository: TournamentRepository, season: Season
) -> dict[str, NightSummary]:
    """In one batch read. One that is damaged is made again from its night."""
    items.fetch(keys.night_summary(night.id) for night in season.nights)

    def made_again(id: str) -> NightSummary:
        loaded = repository.load(items, id)
        if loaded is None or loaded.root.tournament.season is None:
            raise NightLeft
        return summary_of(loaded.root.tournament)

    return {
        night.id: items.value_if_intact(keys.night_summary(night.id), NightSummary) or made_again(night.id)
        for night in season.nights
    }
