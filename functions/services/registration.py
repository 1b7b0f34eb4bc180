"""Registering teams, from a list or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.draw.lots import Lots
from core.notice import Notice
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.roster_import.particulars import particulars_warnings
from core.roster_import.people import name_warnings
from core.signups.book import Book
from core.signups.from_file import new_singles, noted, single_warnings, with_singles
from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.services.ids import new_signup_id
from functions.services.roster_file import Reading, RosterFile, read_roster
from functions.services.seasons.walk_ins import as_members
from functions.services.signups.folding import note_particulars
from functions.storage.receipts import WriteResult
from functions.storage.signups import folded_book
from functions.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class Entered:
    teams: list[Team]
    singles: tuple[Line, ...]
    reading: Reading | None
    # By the team, if the file has a column for it.
    paid_cents: dict[int, int] | None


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
            before = len(uow.tournament.roster.teams)
            if new.signups:
                uow.tournament = register(uow.tournament, as_members(uow, new.signups), uow.now)
            entered = uow.tournament.roster.teams[before:]
            of_book = _add_to_book(uow, new, entered) if reading else ()
            return WriteResult(
                teams=tuple(team.id for team in entered),
                warnings=(*new.warnings, *name_warnings(uow.tournament, entered), *of_book),
                is_new=bool(entered or uow.book) and not dry_run,
            )

        def show(uow: UnitOfWork, done: WriteResult) -> Entered:
            by_id = uow.tournament.roster.by_id
            teams = [by_id[id] for id in done.teams if id in by_id]
            paid = _paid_by(teams, folded_book(uow)) if reading and reading.layout.private.paid else None
            return Entered(teams, choose(uow.tournament).singles, reading, paid)

        return (self.rehearse if dry_run else self.change)(decide, show, draw_warnings)


def _add_to_book(uow: UnitOfWork, new: Newcomers, entered: Sequence[Team]) -> list[Notice]:
    """People with no partner are kept only where sign-up is set up, for the door to pair."""
    terms = uow.tournament.settings.signup
    fee = terms.fee_cents if terms else 0
    note_particulars(
        uow, (noted(team.id, own, fee) for team, own in zip(entered, new.particulars, strict=True))
    )
    if terms is None:
        return list(particulars_warnings(new.particulars, fee))
    book = folded_book(uow)
    if singles := new_singles(book, new.singles):
        uow.tournament.require_unfinished()
        uow.book = with_singles(book, singles, fee, new_signup_id, uow.now)
    kept = [*new.particulars, *(line.particulars[0] for line in singles)]
    return [*particulars_warnings(kept, fee), *single_warnings(book, entered)]


def _paid_by(teams: Sequence[Team], book: Book) -> dict[int, int]:
    return {team.id: sum(each.paid_cents for each in book.by_team[team.id]) for team in teams}
