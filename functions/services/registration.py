"""Registering teams, from a list or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.draw.lots import Lots
from core.notice import Notice
from core.refusals import DataDamaged
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.roster_import.particulars import Particulars, particulars_warnings
from core.roster_import.people import name_warnings
from core.signups.book import Book, Registration, SignupStatus
from core.signups.from_file import new_singles, noted, single_warnings, with_singles
from core.signups.waiting_teams import accepted_warnings, waiting_as, with_players_of
from core.tournament.drawing import draw_warnings
from core.tournament.entries import amend_team, register
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service
from functions.services.ids import new_signup_id
from functions.services.roster_file import Reading, RosterFile, read_roster
from functions.services.seasons.walk_ins import as_members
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
            accepted = _register(uow, as_members(uow, new.signups)) if new.signups else []
            entered = uow.tournament.roster.teams[before:]
            of_book = _add_to_book(uow, new, entered) if reading else ()
            return WriteResult(
                teams=tuple(team.id for team in entered),
                warnings=(
                    *new.warnings,
                    *name_warnings(uow.tournament, entered),
                    *accepted_warnings(accepted),
                    *of_book,
                ),
                is_new=bool(entered or uow.book) and not dry_run,
            )

        def show(uow: UnitOfWork, done: WriteResult) -> Entered:
            by_id = uow.tournament.roster.by_id
            teams = [by_id[id] for id in done.teams if id in by_id]
            paid = _paid_by(teams, folded_book(uow)) if reading and reading.layout.private.paid else None
            return Entered(teams, choose(uow.tournament).singles, reading, paid)

        return (self.rehearse if dry_run else self.change)(decide, show, draw_warnings)


def _register(uow: UnitOfWork, teams: Sequence[Signup]) -> list[Registration]:
    """Gives the sign-ups that were waiting, and are now among these teams."""
    try:
        book = folded_book(uow) if uow.root.signups else Book()
    except DataDamaged:
        # The tournament goes on without its sign-ups, and `keeping_book` warns of that.
        book = Book()
    waiting, first_id = waiting_as(book, teams), uow.tournament.roster.last_id + 1
    teams = [with_players_of(waiting.get(place), team) for place, team in enumerate(teams)]
    uow.tournament = register(uow.tournament, teams, uow.now)
    accepted = [
        replace(each, team=first_id + place, status=SignupStatus.ACCEPTED, kept_waiting=False)
        for place, each in waiting.items()
    ]
    if accepted:
        uow.book = book.having(accepted)
    for team in [uow.tournament.team(first_id + place) for place, each in waiting.items() if each.checked_in]:
        uow.tournament = amend_team(uow.tournament, replace(team, absent=False), uow.stamp())
    return accepted


def _add_to_book(uow: UnitOfWork, new: Newcomers, entered: Sequence[Team]) -> list[Notice]:
    """People with no partner are kept only where sign-up is set up, for the door to pair."""
    terms = uow.tournament.settings.signup
    fee = terms.fee_cents if terms else 0
    _note_particulars(uow, entered, new.particulars, fee)
    if terms is None:
        return list(particulars_warnings(new.particulars, fee))
    book = folded_book(uow)
    if singles := new_singles(book, new.singles):
        uow.tournament.require_unfinished()
        uow.book = with_singles(book, singles, fee, new_signup_id, uow.now)
    kept = [*new.particulars, *(line.particulars[0] for line in singles)]
    return [*particulars_warnings(kept, fee), *single_warnings(book, entered)]


def _note_particulars(
    uow: UnitOfWork, teams: Sequence[Team], of_each: Sequence[Particulars], fee: int
) -> None:
    """A file that has none stores no book."""
    given = {
        team.id: own
        for team, own in zip(teams, of_each, strict=True)
        if own.contact or own.paid_cents(fee) or own.note(fee)
    }
    if given:
        book = folded_book(uow)
        uow.book = book.having(noted(book.by_team[id][0], own, fee) for id, own in given.items())


def _paid_by(teams: Sequence[Team], book: Book) -> dict[int, int]:
    return {team.id: sum(each.paid_cents for each in book.by_team[team.id]) for team in teams}
