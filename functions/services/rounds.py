"""Drawing rounds, and running them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from core.game.game import Game
from core.game.log import GameLog
from core.game.seating import reseat
from core.pairing import Pairing
from core.refusals import NotFound
from core.result import Results
from core.round import Round
from core.stages.knockout import Knockout
from core.tournament import timing
from core.tournament.by_hand import by_hand_warnings, pair_by_hand, tables_to_reseat
from core.tournament.drawing import draw, draw_warnings, next_warnings
from core.tournament.game_rulings import void_rulings, void_warnings
from core.tournament.lifecycle import close_warnings, needs_starting, plan_close, start
from core.tournament.tournament import Tournament
from functions.services import closing
from functions.services.context import RequestContext
from functions.services.dependencies import Service
from functions.services.ids import new_seed
from functions.services.result import ServiceResult, checked_cursor
from functions.storage import keys
from functions.storage.keys import GameId
from functions.storage.live_results import NO_RESULTS, live_results
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class RoundReport:
    round: Round
    results: Results


@dataclass(frozen=True, slots=True)
class Drawn:
    seed: str
    rounds: list[RoundReport]


class RoundService(Service):
    def draw(self, context: RequestContext, seed: str | None) -> ServiceResult[Drawn]:
        chosen = seed or new_seed()

        def decide(uow: UnitOfWork) -> WriteResult:
            tournament = uow.tournament = draw(uow.tournament, chosen, uow.now)
            drawn = tuple(round.number for round in tournament.rounds if not round.has_started)
            return WriteResult(seed=chosen, rounds=drawn, warnings=draw_warnings(tournament))

        def show(uow: UnitOfWork, done: WriteResult) -> ServiceResult[Drawn]:
            rounds = [_report(uow, round) for round in uow.tournament.rounds if round.number in done.rounds]
            return ServiceResult.of(uow, Drawn(done.seed, rounds), done)

        return self.runner.change(context, decide, show)

    def pair(self, context: RequestContext, pairing: Pairing) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            before = uow.tournament.find_round(context.round)
            uow.tournament = pair_by_hand(uow.tournament, context.round, pairing, uow.now)
            book = uow.tournament.rulings
            if before:
                _reseat(uow, before, tables_to_reseat(before, pairing))
            voided = void_warnings(book, uow.tournament.rulings)
            return WriteResult(warnings=(*voided, *by_hand_warnings(uow.tournament, context.round)))

        return self._change(context, decide)

    def all(self, context: RequestContext, after: str | None = None) -> ServiceResult[list[RoundReport]]:
        def look(uow: UnitOfWork) -> ServiceResult[list[RoundReport]]:
            shown = int(checked_cursor(after, r"[0-9]{1,2}") or 0)
            rounds = (round for round in uow.tournament.rounds if round.number > shown)
            return ServiceResult.of(uow, [_report(uow, round) for round in rounds])

        return self.runner.read(context, look, also=[keys.live_results(context.tournament)])

    def get(self, context: RequestContext) -> ServiceResult[RoundReport]:
        return self.runner.read(
            context, lambda uow: _show(uow, context), also=[keys.live_results(context.tournament)]
        )

    def bracket(self, context: RequestContext) -> ServiceResult[Knockout]:
        def look(uow: UnitOfWork) -> ServiceResult[Knockout]:
            if knockout := uow.tournament.knockout(live_results(uow)):
                return ServiceResult.of(uow, knockout)
            raise NotFound("This tournament has no elimination stage, so it has no bracket.")

        return self.runner.read(context, look, also=[keys.live_results(context.tournament)])

    def start(self, context: RequestContext) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            if not needs_starting(uow.tournament, context.round):
                return WriteResult()
            if before := uow.tournament.open_round:
                closing.close(uow, before.number, plan_close(uow.tournament, before.number, uow.now))
                if uow.tournament.finished:
                    # The close has shown that no second final is needed. It stands, though the start cannot.
                    uow.commit()
            warnings = next_warnings(uow.tournament)
            uow.tournament = start(uow.tournament, context.round, new_seed(), uow.now)
            return WriteResult(warnings=warnings)

        return self._change(context, decide)

    def close(
        self, context: RequestContext, force: bool, break_seconds: int | None
    ) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            round = uow.tournament.find_round(context.round)
            if not (round and round.close):
                terms = plan_close(
                    uow.tournament, context.round, uow.now, force=force, break_seconds=break_seconds
                )
                closing.close(uow, context.round, terms)
            tournament = uow.tournament
            return WriteResult(
                warnings=(*close_warnings(tournament.round(context.round)), *next_warnings(tournament))
            )

        return self._change(context, decide)

    def pause(self, context: RequestContext) -> ServiceResult[RoundReport]:
        return self._move_clock(context, timing.pause)

    def resume(self, context: RequestContext) -> ServiceResult[RoundReport]:
        return self._move_clock(context, timing.resume)

    def extend(self, context: RequestContext, seconds: int) -> ServiceResult[RoundReport]:
        return self._move_clock(
            context, lambda tournament, round, now: timing.extend(tournament, round, seconds, now)
        )

    def _move_clock(
        self, context: RequestContext, move: Callable[[Tournament, int, datetime], Tournament]
    ) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = move(uow.tournament, context.round, uow.now)

        return self._change(context, decide)

    def _change(
        self, context: RequestContext, decide: Callable[[UnitOfWork], WriteResult | None]
    ) -> ServiceResult[RoundReport]:
        return self.runner.change(context, decide, lambda uow, done: _show(uow, context, done))


def _reseat(uow: UnitOfWork, before: Round, tables: list[int]) -> None:
    """Each game is written with the root, so a hand in flight for its old teams fails on its version."""
    round, stamp = uow.tournament.round(before.number), uow.stamp()
    game_ids = [GameId(round.number, table) for table in tables]
    uow.cache.fetch(keys.game(uow.tournament.id, game_id) for game_id in game_ids)
    for game_id in game_ids:
        match = round.pairing.by_table.get(game_id.table)
        log = uow.log_at(game_id) or GameLog(match or before.match(game_id.table))
        uow.save(reseat(Game.of(round, log), match, stamp))
        uow.tournament = void_rulings(uow.tournament, round.number, game_id.table, stamp)


def _show(
    uow: UnitOfWork, context: RequestContext, done: WriteResult | None = None
) -> ServiceResult[RoundReport]:
    return ServiceResult.of(uow, _report(uow, uow.tournament.round(context.round)), done)


def _report(uow: UnitOfWork, round: Round) -> RoundReport:
    return RoundReport(round, live_results(uow) if round.is_open else round.results or NO_RESULTS)
