"""Registering teams, from a list or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.draw.lots import Lots
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.roster_import.people import name_warnings
from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.services.roster_file import Reading, RosterFile, read_roster
from functions.services.seasons.walk_ins import as_members
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class Entered:
    teams: list[Team]
    singles: tuple[Line, ...]
    reading: Reading | None


class RegistrationService(Service):
    def register(self, signups: Sequence[Signup], dry_run: bool = False) -> ServiceResult[Entered]:
        return self._enter(lambda tournament: Newcomers(tuple(signups)), None, dry_run)

    def register_file(self, file: RosterFile, dry_run: bool = False) -> ServiceResult[Entered]:
        # No stranger gets a file unpacked.
        entry = self.read(lambda uow: uow.tournament.settings.entry).value
        reading = read_roster(file, entry, keeps_particulars=True)

        def choose(tournament: Tournament) -> Newcomers:
            # The id is random, and with it a dry run draws the same lots as the real one.
            lots = Lots(tournament.id) if file.choices.pair_singles else None
            return newcomers(reading.applicants, tournament.roster.teams, lots)

        return self._enter(choose, reading, dry_run)

    def _enter(
        self, choose: Callable[[Tournament], Newcomers], reading: Reading | None, dry_run: bool
    ) -> ServiceResult[Entered]:
        def decide(uow: UnitOfWork) -> WriteResult:
            new = choose(uow.tournament)
            if not new.signups:
                return WriteResult(warnings=new.warnings, is_new=False)
            uow.tournament = register(uow.tournament, as_members(uow, new.signups), uow.now)
            entered = uow.tournament.roster.teams[-len(new.signups) :]
            warnings = (*new.warnings, *name_warnings(uow.tournament, entered))
            return WriteResult(
                teams=tuple(team.id for team in entered), warnings=warnings, is_new=not dry_run
            )

        def show(uow: UnitOfWork, done: WriteResult) -> Entered:
            by_id = uow.tournament.roster.by_id
            teams = [by_id[id] for id in done.teams if id in by_id]
            return Entered(teams, choose(uow.tournament).singles, reading)

        return (self.rehearse if dry_run else self.change)(decide, show, draw_warnings)
