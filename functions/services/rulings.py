"""Rulings on games and on teams, and taking them back. Each commits the book and any game together."""

from dataclasses import dataclass

from core.game.game import Game
from core.round import Round
from core.tournament.consequences import after_change
from core.tournament.drawing import draw_warnings
from core.tournament.game_rulings import Request, rule_on_game, take_back_game_ruling
from core.tournament.rulings import Ruling, TeamTerms
from core.tournament.team_rulings import (
    after_disqualifying_penalty,
    rule_on_team,
    ruling_on,
    take_back_team_ruling,
)
from core.tournament.tournament import Tournament
from functions.services.context import Call
from functions.services.games import change_game, show_game
from functions.services.result import Answer, Page
from functions.services.runner import Clerk
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session


@dataclass(frozen=True)
class Rulings:
    clerk: Clerk

    def on_game(self, call: Call, request: Request, reason: str) -> Answer[tuple[Ruling, Game]]:
        def rule(session: Session, game: Game) -> tuple[Game, Done]:
            done = Done(id=session.tournament.rulings.next_id)
            session.tournament, game = rule_on_game(session.tournament, game, request, session.stamp(reason))
            _follow_up(session, done.id)
            return game, done

        def show(session: Session, done: Done) -> Answer[tuple[Ruling, Game]]:
            ruling = session.tournament.rulings.ruling(done.id)
            return Answer.of(session, (ruling, session.game(call.round, call.table)), done)

        return change_game(self.clerk, call, rule, show)

    def take_back_on_game(self, call: Call, id: int, reason: str | None) -> Answer[Game]:
        def take_back(session: Session, game: Game) -> tuple[Game, Done]:
            before = session.tournament
            session.tournament, game = take_back_game_ruling(before, game, id, session.stamp(reason))
            if session.tournament is not before:
                _follow_up(session, id)
            return game, Done()

        return change_game(self.clerk, call, take_back, show_game(call))

    def on_team(self, call: Call, team: int, terms: TeamTerms, reason: str) -> Answer[Ruling]:
        def decide(session: Session) -> Done:
            before, id = session.tournament, session.tournament.rulings.next_id
            game = _game_of(session, team, session.tournament.open_round)
            session.tournament, game = rule_on_team(
                session.tournament, team, terms, game, session.stamp(reason)
            )
            return _saved(session, before, game, id)

        return self.clerk.change(call, decide, _show_ruling)

    def take_back_on_team(self, call: Call, team: int, id: int, reason: str | None) -> Answer[Ruling]:
        def decide(session: Session) -> Done:
            before, ruling = session.tournament, ruling_on(session.tournament, team, id)
            game = _game_of(session, team, session.tournament.find_round(ruling.round or 0))
            stamp = session.stamp(reason)
            session.tournament, game = take_back_team_ruling(session.tournament, team, ruling, game, stamp)
            return _saved(session, before, game, id)

        return self.clerk.change(call, decide, _show_ruling)

    def page(self, call: Call, after: str | None) -> Answer[Page[Ruling]]:
        return self.clerk.read(
            call, lambda session: Answer.of(session, Page.of(session.tournament.rulings.rulings, after))
        )


def _follow_up(session: Session, id: int) -> None:
    """A penalty that disqualifies reaches beyond its own game."""
    ruling = session.tournament.rulings.ruling(id)
    if ruling.disqualifies and (team := ruling.team):
        since = session.tournament.started_rounds[ruling.round :]
        later = [game for round in since if (game := _game_of(session, team, round))]
        session.tournament, later = after_disqualifying_penalty(
            session.tournament, team, id, later, session.stamp()
        )
        for game in later:
            (session.depend_on if game.round.is_open else session.save)(game)


def _game_of(session: Session, team: int, round: Round | None) -> Game | None:
    match = round.pairing.by_team.get(team) if round else None
    return session.game(round.number, match.table) if round and match else None


def _saved(session: Session, before: Tournament, game: Game | None, ruling: int) -> Done:
    if game:
        session.depend_on(game)
    session.tournament, warnings = after_change(before, session.tournament, session.now)
    return Done(id=ruling, warnings=(*warnings, *draw_warnings(session.tournament)))


def _show_ruling(session: Session, done: Done) -> Answer[Ruling]:
    return Answer.of(session, session.tournament.rulings.ruling(done.id), done)
