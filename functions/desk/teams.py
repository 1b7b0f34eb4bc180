"""Registering teams, and ruling on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.game.game import Game
from core.tournament.discipline import disqualify
from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from core.tournament.rulings import Ruling
from functions.desk.answer import Answer
from functions.desk.call import Call
from functions.desk.clerk import Clerk
from functions.desk.receipts import Done
from functions.desk.session import Session


@dataclass(frozen=True)
class Teams:
    clerk: Clerk

    def register(self, call: Call, signups: Sequence[Signup]) -> Answer[list[Team]]:
        def decide(session: Session) -> Done:
            session.tournament = register(session.tournament, signups, session.now)
            entered = session.tournament.roster.teams[-len(signups) :]
            return Done(
                teams=tuple(team.id for team in entered), warnings=draw_warnings(session.tournament)
            )

        def show(session: Session, done: Done) -> Answer[list[Team]]:
            teams = session.tournament.roster.by_id
            return Answer.of(session, [teams[id] for id in done.teams if id in teams], done)

        return self.clerk.change(call, decide, show)

    def disqualify(self, call: Call, team: int, reason: str) -> Answer[Ruling]:
        def decide(session: Session) -> Done:
            ruling = session.tournament.rulings.next_id
            game = _game_under_way(session, team)
            session.tournament, game = disqualify(session.tournament, team, game, session.stamp(reason))
            if game:
                session.save(game)
            return Done(id=ruling, warnings=draw_warnings(session.tournament))

        return self.clerk.change(call, decide, _show_ruling)


def _game_under_way(session: Session, team: int) -> Game | None:
    round = session.tournament.open_round
    match = round.pairing.by_team.get(team) if round else None
    return session.game(round.number, match.table) if round and match else None


def _show_ruling(session: Session, done: Done) -> Answer[Ruling]:
    return Answer.of(session, session.tournament.rulings.ruling(done.id), done)
