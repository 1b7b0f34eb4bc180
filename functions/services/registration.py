"""Registering teams, from a list or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.draw.lots import Lots
from core.roster_import.layout import Choices, Layout, lay_out
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.roster_import.partners import applicants
from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament
from functions.services.result import ServiceResult
from functions.services.service import Service, as_result
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork
from infra.spreadsheets.reading import read_sheets


@dataclass(frozen=True, slots=True)
class RosterFile:
    content: bytes
    choices: Choices
    encoding: str | None


@dataclass(frozen=True, slots=True)
class Entered:
    teams: list[Team]
    singles: tuple[Line, ...]
    layout: Layout | None


class RegistrationService(Service):
    def register(self, signups: Sequence[Signup], dry_run: bool = False) -> ServiceResult[Entered]:
        return self._enter(lambda tournament: Newcomers(tuple(signups)), None, dry_run)

    def register_file(self, file: RosterFile, dry_run: bool = False) -> ServiceResult[Entered]:
        # No stranger gets a file unpacked.
        self.authorize()
        sheets, guesses = read_sheets(file.content, file.encoding)
        layout = lay_out(sheets, file.choices)
        listed = applicants(layout)
        listed = replace(listed, warnings=guesses + listed.warnings)

        def choose(tournament: Tournament) -> Newcomers:
            # The id is random, and with it a dry run draws the same lots as the real one.
            lots = Lots(tournament.id) if file.choices.pair_singles else None
            return newcomers(listed, tournament.roster, lots)

        return self._enter(choose, layout, dry_run)

    def _enter(
        self, choose: Callable[[Tournament], Newcomers], layout: Layout | None, dry_run: bool
    ) -> ServiceResult[Entered]:
        def decide(uow: UnitOfWork) -> WriteResult:
            new = choose(uow.tournament)
            if not new.signups:
                return WriteResult(warnings=new.warnings, is_new=False)
            uow.tournament = register(uow.tournament, new.signups, uow.now)
            entered = uow.tournament.roster.teams[-len(new.signups) :]
            warnings = (*new.warnings, *draw_warnings(uow.tournament))
            return WriteResult(
                teams=tuple(team.id for team in entered), warnings=warnings, is_new=not dry_run
            )

        def show(uow: UnitOfWork, done: WriteResult) -> Entered:
            by_id = uow.tournament.roster.by_id
            teams = [by_id[id] for id in done.teams if id in by_id]
            return Entered(teams, choose(uow.tournament).singles, layout)

        if dry_run:
            return self.runner.read(self.context, lambda uow: as_result(show)(uow, decide(uow)))
        return self.change(decide, show)
