"""The timers that a step of calling sets for later steps. The relay sets those for games that end."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from core.calling.hall import code_of
from core.game.game import Game
from core.game.turnover import frees_at
from functions.storage.hall import StoredHall, due_games
from functions.storage.keys import GameId
from functions.storage.unit_of_work import UnitOfWork
from infra.timers.port import Timer, for_times

SWEEP_EVERY = timedelta(minutes=5)
# So that a tournament that was abandoned costs nothing.
SWEEP_FOR = timedelta(hours=6)


def is_sweep_due(stored: StoredHall, now: datetime) -> bool:
    return stored.sweep_at is None or stored.sweep_at <= now


def next_sweep(stored: StoredHall, now: datetime, *, is_active: bool) -> datetime | None:
    if not is_sweep_due(stored, now):
        return stored.sweep_at
    is_abandoned = not is_active and now >= (stored.active_at or now) + SWEEP_FOR
    return None if is_abandoned else now + SWEEP_EVERY


def new_timers(id: str, before: StoredHall, after: StoredHall) -> list[Timer]:
    return [Timer(id, due) for due in after.wakeups - before.wakeups]


def every_timer(uow: UnitOfWork, stored: StoredHall, games: Iterable[Game]) -> Iterator[Timer]:
    """For a sweep, since any may have been lost. A game that the relay has not listed gets its own."""
    id, listed = uow.tournament.id, due_games(uow).ending
    yield from (Timer(id, due) for due in stored.wakeups)
    yield from for_times(id, (due for due in listed.values() if due > uow.now))
    for game in games:
        if (due := frees_at(game)) and listed.get(code_of(*GameId.of(game))) != due:
            yield Timer(id, due, *GameId.of(game))
