"""Changing and deleting teams."""

from collections.abc import Callable

from core.roster_import.people import name_warnings
from core.tournament.drawing import draw_warnings
from core.tournament.entries import amend_team, delete_team
from core.tournament.roster import Team
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service, nothing
from functions.services.seasons.walk_ins import relink
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


class TeamService(Service):
    def amend(self, id: int, change: Callable[[Team], Team]) -> ServiceResult[None]:
        def decide(uow: UnitOfWork) -> WriteResult:
            team = change(old := uow.tournament.team(id))
            amended = amend_team(uow.tournament, team, uow.stamp())
            if team.member and team.member != old.member:
                relink(uow, team.member)
            uow.tournament = amended
            is_renamed = (team.name, team.players, team.group) != (old.name, old.players, old.group)
            about_names = name_warnings(uow.tournament, [team]) if is_renamed else ()
            return WriteResult(warnings=tuple(about_names))

        return self.change(decide, nothing, draw_warnings)

    def delete(self, id: int) -> ServiceResult[None]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = delete_team(uow.tournament, id, uow.now)

        return self.change(decide, nothing)
