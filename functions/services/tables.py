"""A table's token, and the games that come to it."""

from dataclasses import dataclass

from core.calling.state import current_stage
from core.game.game import Game
from core.round import Round
from core.tournament.tournament import Tournament
from functions.services.auth import table_holder, with_new_token
from functions.services.execution.result import ServiceResult
from functions.services.execution.runner import NotQuick
from functions.services.execution.service import Service
from functions.storage.hall import hall_of, stored_hall
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class TableToken:
    tournament: str
    table: int
    token: str


@dataclass(frozen=True, slots=True)
class AtTable:
    game: Game | None
    next_game: Game | None
    called: bool
    closed: bool


class TableService(Service):
    def cards(self, count: int | None, at_least: int | None) -> list[TableToken]:
        """For the tables drawn, or for the first `count`. `at_least` adds all in use, and then spares."""

        def look(uow: UnitOfWork) -> list[TableToken]:
            tables = set(range(1, count + 1)) if count else _drawn(uow.tournament)
            if at_least:
                tables = _with_spares(tables | _drawn(uow.tournament) | _fixed(uow.tournament), at_least)
            return [self._card(uow, table) for table in sorted(tables)]

        return self.read(look).value

    def replace_token(self) -> TableToken:
        def decide(uow: UnitOfWork) -> None:
            uow.root = with_new_token(uow.root, table_holder(self.context.table))

        return self.change(decide, lambda uow, done: self._card(uow, self.context.table)).value

    def get(self) -> ServiceResult[AtTable]:
        return self.read(self._at_table)

    def set_closed(self, closed: bool) -> ServiceResult[AtTable]:
        # Imported here, since a table's poll, which is as common as a hand, needs none of it.
        from core.calling.by_hand import with_table_closed

        def decide(uow: UnitOfWork) -> None:
            uow.tournament = with_table_closed(uow.tournament, self.context.table, closed, uow.now)

        return self.change(decide, lambda uow, done: self._at_table(uow))

    def _at_table(self, uow: UnitOfWork) -> AtTable:
        tournament, table = uow.tournament, self.context.table
        current, is_called = tournament.current_round, current_stage(tournament).stage.is_called
        coming = (round for round in tournament.rounds if not (round.has_started or is_called))
        following = next((round for round in coming if table in round.pairing.by_table), None)
        return AtTable(
            self._called_there(uow) if current and current.calling else _game(uow, current, table),
            _game(uow, following, table),
            is_called,
            is_called and table in tournament.closed_tables,
        )

    def _called_there(self, uow: UnitOfWork) -> Game | None:
        if self.runner.quick_only and uow.tournament.open_rounds and stored_hall(uow).hall is None:
            raise NotQuick
        address = hall_of(uow).last_at(self.context.table)
        return _game(uow, uow.tournament.find_round(address[0]), address[1]) if address else None

    def _card(self, uow: UnitOfWork, table: int) -> TableToken:
        return TableToken(uow.tournament.id, table, self.runner.tokens.token(uow.root, table_holder(table)))


def _drawn(tournament: Tournament) -> set[int]:
    """Where games are called, their numbers are not tables, and the stage says how many there are."""
    plans = tournament.plan
    called = {number for plan in plans if plan.stage.is_called for number in plan.rounds}
    by_round = (round for round in tournament.rounds if round.number not in called)
    most = max(plan.stage.tables or 0 for plan in plans)
    return {table for round in by_round for table in round.pairing.by_table}.union(range(1, most + 1))


def _fixed(tournament: Tournament) -> set[int]:
    return {team.fixed_table for team in tournament.roster.teams if team.fixed_table}


def _with_spares(tables: set[int], total: int) -> set[int]:
    free = [table for table in range(1, total + 1) if table not in tables]
    return tables.union(free[: max(0, total - len(tables))])


def _game(uow: UnitOfWork, round: Round | None, table: int) -> Game | None:
    if round is None or table not in round.pairing.by_table:
        return None
    game = uow.game(round.number, table)
    # A damaged game in a closed round must not hide the table's next one.
    return None if round.close and game.record.is_damaged else game.intact()
