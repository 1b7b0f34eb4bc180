"""A step of calling: free the tables that are due, call games to them, and close the rounds that are done.

Only this and an organizer move a game, and each commits on the hall's version, so no two interleave. A step
works from what is stored, so one that is late, repeated or cut short does no harm.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

from core.calling.hall import Address, Hall, address_of
from core.calling.queue import Fixture, Queue
from core.game import buzzer
from core.game.calls import call, free_table, send_back
from core.game.game import Game
from core.game.turnover import is_due, is_reopened
from core.refusals import GameDamaged, GamesUnfinished
from core.stages.stage_format import StageFormat
from core.tournament.leavers import without_leavers
from core.tournament.lifecycle import keep_going, open_through, plan_close
from core.tournament.timing import is_paused
from functions.services import closing
from functions.services.calling_timers import every_timer, is_sweep_due, new_timers, next_sweep
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.retries import RetryPolicy
from functions.storage import keys
from functions.storage.hall import due_games, hall_of, stored_hall
from functions.storage.keys import GameId
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict

# With the root, the hall and any damaged bytes to set aside, they fit in one transaction.
_GAMES_A_COMMIT = 45
_BYTES_A_COMMIT = 2_000_000


def call_games(
    deps: Dependencies, id: str, changed: Collection[Address], *, sweep: bool, retries: RetryPolicy
) -> UnitOfWork | None:
    """Gives the tournament as the step left it."""
    return retries.keep_trying(partial(_attempt, deps, id, changed, sweep))


def _attempt(deps: Dependencies, id: str, changed: Collection[Address], sweep: bool) -> UnitOfWork | None:
    uow = deps.runner.open(id)
    if uow is None or uow.root.deletion:
        return None
    deps.runner.settle(uow)
    take_step(deps, uow, changed, sweep=sweep)
    return uow


def take_step(deps: Dependencies, uow: UnitOfWork, changed: Collection[Address], *, sweep: bool) -> None:
    """Besides the games that the relay has listed, it looks at those `changed`; a sweep, at every table."""
    if plan := uow.tournament.called_stage:
        uow.items.fetch([keys.hall(uow.tournament.id), keys.due_games(uow.tournament.id)])
        _Step(deps, uow, plan.stage.format).take(changed, sweep)


class _Step:
    def __init__(self, deps: Dependencies, uow: UnitOfWork, format: StageFormat) -> None:
        self._deps, self._uow, self._format = deps, uow, format
        self._stored, self._hall = stored_hall(uow), hall_of(uow)
        # Saved, but not yet in `_hall`; and how many games and bytes are not yet committed.
        self._moved: list[Game] = []
        self._unwritten = self._bytes = 0
        self._uncallable: set[Address] = set()

    def take(self, changed: Collection[Address], sweep: bool) -> None:
        uow = self._uow
        sweep = sweep or is_sweep_due(self._stored, uow.now)
        games = self._tidy({*changed, *self._listed(), *(self._in_doubt() if sweep else ())})
        self._call()
        self._arm(games, sweep)
        self._commit()
        while self._close() and uow.tournament.called_stage:
            self._call()
            self._arm((), sweep=False)
            self._commit()

    def _queue(self) -> Queue:
        return Queue(self._uow.tournament, self._current_hall())

    def _current_hall(self) -> Hall:
        if self._moved:
            self._hall = self._hall.with_results((game.round.number, game.result) for game in self._moved)
            self._moved = []
        return self._hall

    def _listed(self) -> list[Address]:
        """Without those that an earlier step has seen to, which the relay has yet to take off its list."""
        listed, now = due_games(self._uow), self._uow.now
        ended = (address_of(code) for code, due in listed.ending.items() if due <= now)
        return [
            *(each for each in ended if not self._hall.is_freed(*each)),
            *(each for each in map(address_of, listed.reopened) if self._hall.is_freed(*each)),
        ]

    def _in_doubt(self) -> list[Address]:
        """If a stream record was lost, these could stay as they are for ever. Others are read when called."""
        queue = Queue(self._uow.tournament, self._hall)
        passed_over = (game.address for game in queue.waiting if queue.is_passed_over(game))
        return [*self._hall.in_play.values(), *passed_over]

    def _read(self, addresses: Iterable[Address]) -> list[Game]:
        uow = self._uow
        drawn = {round.number: round.pairing.by_table for round in uow.tournament.open_rounds}
        game_ids = [GameId(round, number) for round, number in addresses if number in drawn.get(round, ())]
        uow.items.fetch(keys.game(uow.tournament.id, each) for each in game_ids)
        return [uow.game(*each) for each in game_ids]

    def _tidy(self, addresses: Iterable[Address]) -> list[Game]:
        """Free the games that are due, and send back those that are unfinished again."""
        games = [game for game in self._read(sorted(addresses)) if not game.record.is_damaged]
        return list(map(self._tidied, games))

    def _tidied(self, before: Game) -> Game:
        uow, stamp = self._uow, self._uow.stamp()
        game = without_leavers(uow.tournament, buzzer.catch_up(before, uow.now), stamp)
        if is_reopened(game):
            game = send_back(game, stamp)
        elif is_due(game, uow.now):
            if game.result.sitting and not game.result.walkover:
                self._hall = self._hall.timing((uow.now - game.result.sitting.called_at).total_seconds())
            game = free_table(game, stamp)
        if game is not before:
            self._save(game)
        return game

    def _call(self) -> None:
        """Until no table is free, or no game can be found for those that are."""
        uow = self._uow
        while True:
            uow.tournament = keep_going(self._format.follow(uow.tournament, uow.now), uow.now)
            queue = self._queue()
            if not queue.has_vacancy:
                return
            if calls := queue.calls(but=self._uncallable):
                if self._seat(calls) == queue.vacancies.tables:
                    return
            else:
                uow.tournament = self._format.fill(uow.tournament, queue.vacancies, uow.now)
                if uow.tournament is queue.tournament:
                    return

    def _seat(self, calls: Mapping[int, Fixture]) -> int:
        """Gives how many were seated. A game may turn out to need no table, or to be damaged."""
        uow, tables = self._uow, {game.address: table for table, game in calls.items()}
        uow.tournament = open_through(uow.tournament, max(round for round, _ in tables), uow.now)
        seated = 0
        for game in self._read(tables):
            if game.record.is_damaged or (game := self._tidied(game)).is_final:
                self._uncallable.add(GameId.of(game))
            else:
                self._save(call(game, tables[GameId.of(game)], uow.stamp()))
                seated += 1
        return seated

    def _save(self, game: Game) -> None:
        uow = self._uow
        save_move(uow, game)
        self._moved.append(game)
        item = uow.items.item(keys.game(uow.tournament.id, GameId.of(game)))
        self._unwritten += 1
        self._bytes += len(item.body) if item else 0
        if self._unwritten >= _GAMES_A_COMMIT or self._bytes >= _BYTES_A_COMMIT:
            self._commit()

    def _commit(self) -> None:
        uow, was = self._uow, stored_hall(self._uow)
        stored = replace(self._stored, hall=self._current_hall(), as_of=was.as_of, active_at=was.active_at)
        if self._unwritten or stored != was:
            uow.hall = stored
        uow.commit()
        self._unwritten = self._bytes = 0

    def _arm(self, games: Iterable[Game], sweep: bool) -> None:
        """Before the commit that counts them as armed."""
        uow, before = self._uow, stored_hall(self._uow)
        after = self._stored = replace(
            before,
            sweep_at=next_sweep(before, uow.now, is_active=self._unwritten > 0),
            look_at=self._format.next_look(uow.tournament, uow.now),
        )
        for timer in (
            every_timer(uow, after, games) if sweep else new_timers(uow.tournament.id, before, after)
        ):
            self._deps.timers.arm(timer, uow.now)

    def _close(self) -> bool:
        """The first open round if it is played out, or a stopped stage. True if anything has changed."""
        uow, queue = self._uow, self._queue()
        root, version = uow.root, uow.version
        tournament, first = uow.tournament, next(iter(uow.tournament.open_rounds), None)
        try:
            if tournament.calls_no_more and not queue.hall.in_play:
                closing.end_stage(uow)
            elif first and self._may_close(queue):
                closing.close(uow, first.number, plan_close(tournament, first.number, uow.now))
            else:
                return False
        except (GamesUnfinished, GameDamaged) as refusal:
            if uow.version != version:
                raise Conflict("A game changed while its round was being closed.") from refusal
            uow.root = root
            return self._send_back_reopened()
        uow.commit()
        self._hall = hall_of(uow)
        return True

    def _may_close(self, queue: Queue) -> bool:
        tournament = queue.tournament
        first, *later = tournament.open_rounds
        # A pause is resumed through an open round, so one stays open while there is more to play.
        if is_paused(tournament) and not later and first.number < queue.plan.last:
            return False
        return queue.is_played_out(first) and not self._format.can_grow(tournament, first, self._uow.now)

    def _send_back_reopened(self) -> bool:
        """Those that the relay has not yet listed, and that a close has just found."""
        games = self._uow.games(self._uow.tournament.open_rounds[0].number)
        return bool(self._tidy(GameId.of(game) for game in games if is_reopened(game)))


def save_move(uow: UnitOfWork, game: Game) -> None:
    """Save a game that may have been called or freed, which a draw that follows single games must know."""
    uow.save(game)
    tournament, round, result = uow.tournament, uow.tournament.round(game.round.number), game.result
    is_new = (result.at_table or result.freed) and game.table not in round.noted.by_table
    if is_new and tournament.span_of(round.number).stage.format.follows_games:
        uow.tournament = tournament.noting(round.number, result)
