"""The queue: reading it, placing a game by hand, and stopping the calling."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from core.actor import Actor
from core.calling.by_hand import check_can_sit, check_in_queue, holding, rank_behind_those_ready
from core.calling.forecast import Forecast, UnderWay
from core.calling.hall import Hall, code_of
from core.calling.queue import Fixture, Queue
from core.events import TournamentEvent
from core.game import buzzer
from core.game.calls import call, send_back
from core.game.game import Game
from core.game.turnover import frees_at
from core.notice import Notice
from core.refusals import Stale
from core.result import Result
from core.round import Round
from core.tournament.lifecycle import open_through
from core.tournament.tournament import Tournament
from core.tournament.visibility import PUBLIC, Visibility
from functions.services.calling import save_move
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.storage import keys
from functions.storage.hall import due_games, hall_of, stored_hall
from functions.storage.live_results import relayed_results
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Item, Key

# How long the public's queue is kept when nothing is stored. Its times and statuses move with the clock.
_KEPT_FOR = timedelta(seconds=2)
# As the standings linger for each team, the queue does for each of so many games that are waiting.
_GAMES_A_TEAM = 2


@dataclass(frozen=True, slots=True)
class AtPlay:
    round: Round
    result: Result
    frees_at: datetime | None

    @property
    def under_way(self) -> UnderWay:
        clock = self.round.clock_of(self.result)
        starts_at, ends_at = (clock.starts_at, clock.ends_at) if clock else (None, None)
        return UnderWay(starts_at, ends_at, self.frees_at)


@dataclass(frozen=True, slots=True)
class QueueReport:
    queue: Queue
    # By table, in order.
    playing: dict[int, AtPlay]
    forecast: Forecast
    at: datetime
    visibility: Visibility
    # The items that it was worked out from, besides the root.
    sources: tuple[Item | None, ...]
    # For the caller to keep what it has made of it.
    rendered: dict[str, Any] = field(default_factory=dict)


class QueueService(Service):
    def queue(self) -> QueueReport:
        return self.read(self._look, *self._sources()).value

    def set_calling(self, change: Callable[[Tournament, datetime], Tournament]) -> QueueReport:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = change(uow.tournament, uow.now)

        return self.change(decide, lambda uow, done: self._look(uow)).value

    def place(self, at_table: int | None, held: bool) -> ServiceResult[Game]:
        def decide(uow: UnitOfWork) -> WriteResult:
            queue, round = Queue(uow.tournament, hall_of(uow)), uow.tournament.round(self.context.round)
            fixture = Fixture(round, round.match(self.context.table))
            check_in_queue(queue, fixture)
            seen = self.context.if_match
            if seen is not None and not any(map(self._game(uow).log.is_as_seen_at, seen)):
                raise Stale("The game has changed since you read it. Read it again first.")
            uow.tournament = holding(uow.tournament, fixture, held)
            hall = (
                self._call(uow, queue, fixture, at_table) if at_table else self._put_back(uow, queue, fixture)
            )
            uow.hall = replace(stored_hall(uow), hall=hall)
            return WriteResult()

        result = self.change(
            decide, lambda uow, done: uow.game_written(self.context.round, self.context.table).intact()
        )
        if at_table is None and (table := result.value.result.at_table):
            detail = f"No other game could take the table, so this one is called again, to table {table}."
            again = Notice("called_again", detail, self.context.round, self.context.table)
            return replace(result, warnings=(*result.warnings, again))
        return result

    def _call(self, uow: UnitOfWork, queue: Queue, fixture: Fixture, table: int) -> Hall:
        check_can_sit(queue, fixture, table)
        uow.tournament = open_through(uow.tournament, fixture.round.number, uow.now)
        save_move(uow, call(buzzer.catch_up(self._game(uow), uow.now), table, uow.stamp()))
        return queue.hall

    def _put_back(self, uow: UnitOfWork, queue: Queue, fixture: Fixture) -> Hall:
        if fixture.round.has_started:
            save_move(uow, send_back(buzzer.catch_up(self._game(uow), uow.now), uow.stamp()))
        uow.tournament = uow.tournament.announcing(TournamentEvent("tournament.changed", uow.now))
        # Its own teams are counted as they were, so that one that has not come is not called straight back.
        return queue.hall.putting_back(fixture.address, rank_behind_those_ready(queue, fixture))

    def _game(self, uow: UnitOfWork) -> Game:
        return uow.game(self.context.round, self.context.table).intact()

    def _sources(self) -> list[Key]:
        id = self.context.tournament
        return [keys.hall(id), keys.due_games(id), keys.live_results(id)]

    def _look(self, uow: UnitOfWork) -> QueueReport:
        if uow.caller.is_official:
            return _report(uow, uow.caller, ())
        cached, sources = uow.read_cache.queues, tuple(map(uow.items.item, self._sources()))
        last: QueueReport | None = cached.get(uow.tournament.id)
        # The repository caches a tournament by its root, so the same object means no change.
        if last and last.queue.tournament is uow.tournament:
            linger = self.deps.linger * (len(last.forecast.waiting) // _GAMES_A_TEAM)
            if (
                last.at
                <= uow.now
                < last.at + (_KEPT_FOR if last.sources == sources else min(linger, _KEPT_FOR))
            ):
                return last
        # All who are not officials share it, so it does not show a table its own hidden game.
        report = cached[uow.tournament.id] = _report(uow, PUBLIC, sources)
        return report


def _report(uow: UnitOfWork, reader: Actor, sources: tuple[Item | None, ...]) -> QueueReport:
    queue = Queue(uow.tournament, hall_of(uow) if uow.tournament.called_stage else Hall())
    playing = _playing(uow, queue)
    forecast = Forecast.of(queue, {table: game.under_way for table, game in playing.items()}, uow.now)
    return QueueReport(queue, playing, forecast, uow.now, Visibility.of(uow.tournament, reader), sources)


def _playing(uow: UnitOfWork, queue: Queue) -> dict[int, AtPlay]:
    """The public's come from the relay's copy, but for any game that it does not yet have at its table."""
    in_play, found = queue.hall.in_play, {}
    if not uow.caller.is_official:
        results, ending = (
            relayed_results(uow, {round for round, _ in in_play.values()}),
            due_games(uow).ending,
        )
        for table, match in queue.playing.items():
            round = uow.tournament.round(in_play[table][0])
            if (result := results[round.number].of(match)).at_table == table:
                found[table] = AtPlay(round, result, ending.get(code_of(*in_play[table])))
    unread = [table for table in queue.playing if table not in found]
    uow.items.fetch(keys.game(uow.tournament.id, keys.GameId(*in_play[table])) for table in unread)
    for table in unread:
        game = uow.game(*in_play[table])
        found[table] = AtPlay(game.round, game.result, frees_at(game))
    return dict(sorted(found.items()))
