"""Registering teams."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from functions.desk.answer import Answer
from functions.desk.call import Call
from functions.desk.clerk import Clerk
from functions.desk.receipts import Done
from functions.desk.session import Session


@dataclass(frozen=True)
class Registration:
    clerk: Clerk

    def register(self, call: Call, signups: Sequence[Signup]) -> Answer[list[Team]]:
        def decide(session: Session) -> Done:
            session.tournament = register(session.tournament, signups, session.now)
            entered = session.tournament.roster.teams[-len(signups) :]
            return Done(teams=tuple(team.id for team in entered), warnings=draw_warnings(session.tournament))

        def show(session: Session, done: Done) -> Answer[list[Team]]:
            teams = session.tournament.roster.by_id
            return Answer.of(session, [teams[id] for id in done.teams if id in teams], done)

        return self.clerk.change(call, decide, show)
