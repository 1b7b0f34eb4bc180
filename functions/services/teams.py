"""Changing and deleting teams."""

from collections.abc import Callable
from dataclasses import dataclass

from core.tournament.drawing import draw_warnings
from core.tournament.entries import amend_team, delete_team
from core.tournament.roster import Team
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session


@dataclass(frozen=True)
class Teams:
    clerk: Clerk

    def amend(self, call: Call, id: int, change: Callable[[Team], Team]) -> Answer[None]:
        def decide(session: Session) -> Done:
            team = change(session.tournament.roster.team(id))
            session.tournament = amend_team(session.tournament, team, session.stamp())
            return Done(warnings=draw_warnings(session.tournament))

        return self.clerk.change(call, decide, lambda session, done: Answer.of(session, None, done))

    def delete(self, call: Call, id: int) -> None:
        def decide(session: Session) -> None:
            session.tournament = delete_team(session.tournament, id, session.now)

        self.clerk.change(call, decide, lambda session, done: None)
