"""Adding, changing and deleting a season's members."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from core.draw.lots import Lots
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.season.nights import check_has_no_night
from core.season.season import Member, Season
from core.tournament.roster import Signup
from functions.services.roster_file import Reading, RosterFile, read_roster
from functions.services.seasons.service import BaseSeasonService, SeasonTable, SeasonWork
from functions.storage.receipts import WriteResult


@dataclass(frozen=True, slots=True)
class Admitted:
    members: list[Member]
    done: WriteResult
    singles: tuple[Line, ...]
    reading: Reading | None


class MemberService(BaseSeasonService):
    def add(self, signups: Sequence[Signup], dry_run: bool = False) -> Admitted:
        return self._admit(lambda season: Newcomers(tuple(signups)), None, dry_run)

    def add_file(self, file: RosterFile, dry_run: bool = False) -> Admitted:
        # No stranger gets a file unpacked.
        entry = self.look(lambda work: work.season.settings.entry)
        reading = read_roster(file, entry, keeps_particulars=False)

        def choose(season: Season) -> Newcomers:
            lots = Lots(season.id) if file.choices.pair_singles else None
            return newcomers(reading.applicants, [member.signup for member in season.members], lots)

        return self._admit(choose, reading, dry_run)

    def _admit(
        self, choose: Callable[[Season], Newcomers], reading: Reading | None, dry_run: bool
    ) -> Admitted:
        def decide(work: SeasonWork) -> WriteResult:
            new, before = choose(work.season), len(work.season.members)
            work.season = work.season.admitting(new.signups)
            ids = tuple(member.id for member in work.season.members[before:])
            return WriteResult(teams=ids, warnings=new.warnings, is_new=bool(ids) and not dry_run)

        def show(done: WriteResult, work: SeasonWork) -> Admitted:
            members = [work.season.by_id[id] for id in done.teams if id in work.season.by_id]
            return Admitted(members, done, choose(work.season).singles, reading)

        if dry_run:
            return self.look(lambda work: show(decide(work), work))
        return self.after_write(partial(show, self.write(decide)))

    def amend(self, id: int, change: Callable[[Member], Member]) -> Member:
        def decide(work: SeasonWork) -> None:
            work.season = work.season.with_member(change(work.season.member(id)))

        self.write(decide)
        return self.after_write(lambda work: work.season.member(id))

    def delete(self, id: int) -> SeasonTable:
        def decide(work: SeasonWork) -> None:
            entered = [night.name for night in work.table().summaries.values() if id in night.members]
            check_has_no_night(work.season.member(id), entered)
            work.season = work.season.without_member(id)

        self.write(decide)
        return self.after_write(SeasonWork.table)
