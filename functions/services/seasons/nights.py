"""Starting a season's nights, and saying which count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.refusals import NotFound
from core.season.nights import check_top, chosen, new_night, seeded, top_of
from core.season.season import Night
from core.settings import Settings
from core.tournament.roster import Signup
from functions.services.auth import ORGANIZER_HOLDER
from functions.services.execution.result import ServiceResult
from functions.services.ids import new_tournament_id
from functions.services.seasons.service import BaseSeasonService, SeasonTable, SeasonWork
from functions.services.tournaments import listing_of
from functions.storage.receipts import WriteResult
from functions.storage.root import StoredTournament
from functions.storage.seasons import summary_item
from infra.store.port import Put


@dataclass(frozen=True, slots=True)
class NightPlan:
    name: str
    # From the season's.
    settings: Callable[[Settings], Settings]
    members: Sequence[int] | None
    top: int | None
    counts: bool


class NightService(BaseSeasonService):
    def start(self, plan: NightPlan) -> ServiceResult[str]:
        """Gives the night's own token. The night, its place in the season and the receipt are one write."""
        id = new_tournament_id()

        def decide(work: SeasonWork) -> WriteResult:
            settings, signups = plan.settings(work.season.settings), _signups(work, plan)
            night = new_night(work.season, id, plan.name, settings, signups, self.runner.now())
            work.season = work.season.adding_night(Night(id, plan.counts))
            _, root = self.runner.repository.prepare(work.items, None, StoredTournament(night))
            work.with_season += [*root, Put(listing_of(night)), Put(summary_item(night))]
            return WriteResult(tournament=id)

        done = self.write(decide)

        def answer() -> ServiceResult[str]:
            uow = self.runner.open(done.tournament)
            if uow is None or uow.tournament.season is None:
                raise NotFound("This request made a night, which has since been deleted.")
            return ServiceResult.of(uow, self.runner.tokens.token(uow.root, ORGANIZER_HOLDER), done)

        return self.runner.retries.keep_trying(answer)

    def amend(self, id: str, counts: bool) -> SeasonTable:
        def decide(work: SeasonWork) -> None:
            work.season = work.season.with_night(replace(work.season.night(id), counts=counts))

        self.write(decide)
        return self.after_write(SeasonWork.table)


def _signups(work: SeasonWork, plan: NightPlan) -> list[Signup]:
    members = chosen(work.season, plan.members or ())
    if plan.top is None:
        return [member.signup for member in members]
    check_top(work.season, plan.top)
    places = work.table().places
    return seeded(members or top_of(places, plan.top), places)
