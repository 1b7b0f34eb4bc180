"""Adding, changing and deleting a season's members."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.season.nights import check_has_no_night
from core.season.season import Member
from core.tournament.roster import Signup
from functions.services.seasons.service import BaseSeasonService, SeasonTable, SeasonWork
from functions.storage.receipts import WriteResult


@dataclass(frozen=True, slots=True)
class Admitted:
    members: list[Member]
    done: WriteResult


class MemberService(BaseSeasonService):
    def add(self, signups: Sequence[Signup]) -> Admitted:
        def decide(work: SeasonWork) -> WriteResult:
            work.season = work.season.admitting(signups)
            return WriteResult(teams=tuple(member.id for member in work.season.members[-len(signups) :]))

        done = self.write(decide)
        by_id = self.after_write(lambda work: work.season.by_id)
        return Admitted([by_id[id] for id in done.teams if id in by_id], done)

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
