"""Drawing rounds, and running them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from core.game.game import Game
from core.game.log import GameLog
from core.game.seating import reseat
from core.pairing import Pairing
from core.refusals import InvalidCursor, NotFound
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
from functions.services.context import Call
from functions.services.ids import new_seed
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.keys import Seating
from functions.storage.live_results import NO_RESULTS, live_results
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session


@dataclass(frozen=True, slots=True)
class RoundReport:
    round: Round
    results: Results


@dataclass(frozen=True, slots=True)
class Drawn:
    seed: str
    rounds: list[RoundReport]


@dataclass(frozen=True)
class Rounds:
    clerk: Clerk

    def draw(self, call: Call, seed: str | None) -> Answer[Drawn]:
        chosen = seed or new_seed()

        def decide(session: Session) -> Done:
            tournament = session.tournament = draw(session.tournament, chosen, session.now)
            drawn = tuple(round.number for round in tournament.rounds if not round.has_started)
            return Done(seed=chosen, rounds=drawn, warnings=draw_warnings(tournament))

        def show(session: Session, done: Done) -> Answer[Drawn]:
            rounds = [
                _report(session, round) for round in session.tournament.rounds if round.number in done.rounds
            ]
            return Answer.of(session, Drawn(done.seed, rounds), done)

        return self.clerk.change(call, decide, show)

    def pair(self, call: Call, pairing: Pairing) -> Answer[RoundReport]:
        def decide(session: Session) -> Done:
            before = session.tournament.find_round(call.round)
            session.tournament = pair_by_hand(session.tournament, call.round, pairing, session.now)
            book = session.tournament.rulings
            if before:
                _reseat(session, before, tables_to_reseat(before, pairing))
            voided = void_warnings(book, session.tournament.rulings)
            return Done(warnings=(*voided, *by_hand_warnings(session.tournament, call.round)))

        return self._change(call, decide)

    def all(self, call: Call, after: str | None = None) -> Answer[list[RoundReport]]:
        def look(session: Session) -> Answer[list[RoundReport]]:
            if after and not re.fullmatch(r"[0-9]{1,2}", after):
                raise InvalidCursor("`after` must be the `next` of an earlier page.")
            rounds = (round for round in session.tournament.rounds if round.number > int(after or 0))
            return Answer.of(session, [_report(session, round) for round in rounds])

        return self.clerk.read(call, look, also=[keys.board(call.tournament)])

    def get(self, call: Call) -> Answer[RoundReport]:
        return self.clerk.read(call, lambda session: _show(session, call), also=[keys.board(call.tournament)])

    def bracket(self, call: Call) -> Answer[Knockout]:
        def look(session: Session) -> Answer[Knockout]:
            if knockout := session.tournament.knockout(live_results(session)):
                return Answer.of(session, knockout)
            raise NotFound("This tournament has no elimination stage, so it has no bracket.")

        return self.clerk.read(call, look, also=[keys.board(call.tournament)])

    def start(self, call: Call) -> Answer[RoundReport]:
        def decide(session: Session) -> Done:
            if not needs_starting(session.tournament, call.round):
                return Done()
            if before := session.tournament.open_round:
                closing.close(
                    session, before.number, plan_close(session.tournament, before.number, session.now)
                )
                if session.tournament.finished:
                    # The close has shown that no second final is needed. It stands, though the start cannot.
                    session.commit()
            warnings = next_warnings(session.tournament)
            session.tournament = start(session.tournament, call.round, new_seed(), session.now)
            return Done(warnings=warnings)

        return self._change(call, decide)

    def close(self, call: Call, force: bool, break_seconds: int | None) -> Answer[RoundReport]:
        def decide(session: Session) -> Done:
            round = session.tournament.find_round(call.round)
            if not (round and round.close):
                terms = plan_close(
                    session.tournament, call.round, session.now, force=force, break_seconds=break_seconds
                )
                closing.close(session, call.round, terms)
            tournament = session.tournament
            return Done(warnings=(*close_warnings(tournament.round(call.round)), *next_warnings(tournament)))

        return self._change(call, decide)

    def pause(self, call: Call) -> Answer[RoundReport]:
        return self._move_clock(call, timing.pause)

    def resume(self, call: Call) -> Answer[RoundReport]:
        return self._move_clock(call, timing.resume)

    def extend(self, call: Call, seconds: int) -> Answer[RoundReport]:
        return self._move_clock(
            call, lambda tournament, round, now: timing.extend(tournament, round, seconds, now)
        )

    def _move_clock(
        self, call: Call, move: Callable[[Tournament, int, datetime], Tournament]
    ) -> Answer[RoundReport]:
        def decide(session: Session) -> None:
            session.tournament = move(session.tournament, call.round, session.now)

        return self._change(call, decide)

    def _change(self, call: Call, decide: Callable[[Session], Done | None]) -> Answer[RoundReport]:
        return self.clerk.change(call, decide, lambda session, done: _show(session, call, done))


def _reseat(session: Session, before: Round, tables: list[int]) -> None:
    """Each game is written with the root, so a hand in flight for its old teams fails on its version."""
    round, stamp = session.tournament.round(before.number), session.stamp()
    seatings = [Seating(round.number, table) for table in tables]
    session.shelf.fetch(keys.game(session.tournament.id, seating) for seating in seatings)
    for seating in seatings:
        match = round.pairing.by_table.get(seating.table)
        log = session.log_at(seating) or GameLog(match or before.match(seating.table))
        session.save(reseat(Game(round, log), match, stamp))
        session.tournament = void_rulings(session.tournament, round.number, seating.table, stamp)


def _show(session: Session, call: Call, done: Done | None = None) -> Answer[RoundReport]:
    return Answer.of(session, _report(session, session.tournament.round(call.round)), done)


def _report(session: Session, round: Round) -> RoundReport:
    return RoundReport(round, live_results(session) if round.is_open else round.results or NO_RESULTS)
