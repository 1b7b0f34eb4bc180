"""What a laptop asks of all its tournaments as it starts."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from core.refusals import Refusal
from functions.storage import keys
from functions.storage.codec import is_intact
from functions.storage.item_cache import ItemCache
from functions.storage.read_cache import ReadCache
from functions.storage.repository import TournamentRepository
from functions.storage.seasons import find_season
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Store


def open_buzzers(store: Store) -> Iterator[datetime]:
    """Of the rounds that are open, and neither paused nor untimed. Where games are called, the earliest."""
    for id in _tournaments(store):
        # One that cannot be read is in the damage report.
        with suppress(Refusal):
            loaded = TournamentRepository().load(ItemCache(store), id)
            rounds = loaded.root.tournament.open_rounds if loaded else ()
            for round in rounds:
                if round.ends_at:
                    yield round.ends_at
                elif round.calling and round.clock and not round.clock.paused and round.rules.seconds:
                    yield round.clock.started_at + timedelta(seconds=round.rules.seconds)


def damage_report(store: Store, now: datetime) -> Iterator[str]:
    """A sentence or two for each find."""
    for id in _tournaments(store):
        try:
            cache, repository = ItemCache(store), TournamentRepository()
            if loaded := repository.load(cache, id):
                yield from _damaged_games(UnitOfWork(cache, repository, ReadCache(), loaded, now))
        except Refusal as refusal:
            yield f"Tournament {id}: {refusal.detail}"
    for id in (keys.listed_id(listed.key) for listed in store.query(keys.SEASONS)):
        try:
            find_season(ItemCache(store), id)
        except Refusal as refusal:
            yield f"Season {id}: {refusal.detail}"


def _tournaments(store: Store) -> list[str]:
    return [keys.listed_id(listed.key) for listed in store.query(keys.DIRECTORY)]


def _damaged_games(uow: UnitOfWork) -> Iterator[str]:
    tournament = uow.tournament
    for game_id in uow.every_game_id():
        # Only the checksum, since scoring every game ever played would hold up the start.
        item = uow.items.item(keys.game(tournament.id, game_id))
        if item and not is_intact(item):
            try:
                uow.game(*game_id).intact()
            except Refusal as refusal:
                yield f"{tournament.name}: {refusal.detail}"
