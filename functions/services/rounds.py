"""Drawing rounds, and running them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from core.game.game import Game
from core.game.log import GameLog
from core.game.seating import reseat
from core.pairing import Pairing
from core.refusals import NotFound
from core.result import NO_RESULTS, Results
from core.round import Round
from core.stages.knockout import Knockout
from core.tournament.buy_backs import check_no_loser_is_passed_over
from core.tournament.by_hand import by_hand_warnings, pair_by_hand, tables_to_reseat
from core.tournament.closable import close_warnings
from core.tournament.drawing import draw, draw_warnings, next_warnings
from core.tournament.game_rulings import void_rulings, void_warnings
from core.tournament.lifecycle import needs_starting, plan_close, start
from core.tournament.tournament import Tournament
from functions.services import closing
from functions.services.execution.result import ServiceResult, checked_cursor
from functions.services.execution.service import Service
from functions.services.ids import new_seed
from functions.storage import keys
from functions.storage.live_results import live_results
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
    def draw(self, seed: str | None) -> ServiceResult[Drawn]:
        chosen = seed or new_seed()

        def decide(uow: UnitOfWork) -> WriteResult:
            tournament = uow.tournament = draw(uow.tournament, chosen, uow.now)
            drawn = tuple(round.number for round in tournament.rounds if not round.has_started)
            return WriteResult(seed=chosen, rounds=drawn)

        def show(uow: UnitOfWork, done: WriteResult) -> Drawn:
            rounds = [_report(uow, round) for round in uow.tournament.rounds if round.number in done.rounds]
            return Drawn(done.seed, rounds)

        return self.change(decide, show, draw_warnings)

    def pair(self, pairing: Pairing) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            before = uow.tournament.find_round(self.context.round)
            uow.tournament = pair_by_hand(uow.tournament, self.context.round, pairing, uow.now)
            book = uow.tournament.rulings
            if before:
                _reseat(uow, before, tables_to_reseat(before, pairing))
            voided = void_warnings(book, uow.tournament.rulings)
            return WriteResult(warnings=(*voided, *by_hand_warnings(uow.tournament, self.context.round)))

        return self.change(decide, self._round_in)

    def all(self, after: str | None = None) -> ServiceResult[list[RoundReport]]:
        def look(uow: UnitOfWork) -> list[RoundReport]:
            shown = int(checked_cursor(after, r"[0-9]{1,2}") or 0)
            rounds = (round for round in uow.tournament.rounds if round.number > shown)
            return [_report(uow, round) for round in rounds]

        return self.read(look, keys.live_results(self.context.tournament))

    def get(self) -> ServiceResult[RoundReport]:
        return self.read(self._round_in, keys.live_results(self.context.tournament))

    def bracket(self) -> ServiceResult[Knockout]:
        def look(uow: UnitOfWork) -> Knockout:
            if knockout := uow.tournament.knockout(live_results(uow)):
                return knockout
            raise NotFound("This tournament has no elimination stage, so it has no bracket.")

        return self.read(look, keys.live_results(self.context.tournament))

    def start(self) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            if not needs_starting(uow.tournament, self.context.round):
                return WriteResult()
            for before in uow.tournament.open_rounds:
                check_no_loser_is_passed_over(uow.tournament, before)
            closing.close_open_rounds(uow)
            if uow.tournament.finished:
                # The close has shown that no more games are needed. It stands, though the start cannot.
                uow.commit()
            warnings = next_warnings(uow.tournament)
            uow.tournament = start(uow.tournament, self.context.round, new_seed(), uow.now)
            return WriteResult(warnings=warnings)

        return self.change(decide, self._round_in)

    def close(self, force: bool, break_seconds: int | None) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> WriteResult:
            round = uow.tournament.find_round(self.context.round)
            if not (round and round.close):
                terms = plan_close(
                    uow.tournament, self.context.round, uow.now, force=force, break_seconds=break_seconds
                )
                closing.close(uow, self.context.round, terms)
            blank = close_warnings(_games_without_hands(uow, self.context.round))
            return WriteResult(warnings=(*blank, *next_warnings(uow.tournament)))

        return self.change(decide, self._round_in)

    def move_clock(
        self, move: Callable[[Tournament, int, datetime], Tournament]
    ) -> ServiceResult[RoundReport]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = move(uow.tournament, self.context.round, uow.now)

        return self.change(decide, self._round_in)

    def _round_in(self, uow: UnitOfWork, done: WriteResult | None = None) -> RoundReport:
        return _report(uow, uow.tournament.round(self.context.round))


def _reseat(uow: UnitOfWork, before: Round, tables: list[int]) -> None:
    """Each game is written with the root, so a hand in flight for its old teams fails on its version."""
    round, stamp = uow.tournament.round(before.number), uow.stamp()
    for game_id in uow.fetch_games(round.number, tables):
        match = round.pairing.by_table.get(game_id.table)
        log = uow.log_at(game_id) or GameLog(match or before.match(game_id.table))
        uow.save(reseat(Game.of(round, log).intact(), match, stamp))
        uow.tournament = void_rulings(uow.tournament, round.number, game_id.table, stamp)


def _games_without_hands(uow: UnitOfWork, number: int) -> list[Game]:
    """Of a closed round, whose results do not say which of them came from paper."""
    results = uow.tournament.round(number).results or NO_RESULTS
    tables = (result.table for result in results.games if not result.hands)
    return [uow.game(*game_id) for game_id in uow.fetch_games(number, tables)]


def _report(uow: UnitOfWork, round: Round) -> RoundReport:
    return RoundReport(round, round.latest(live_results(uow, [round.number] if round.is_open else [])))
