"""Rulings on games and on teams, and taking them back. Each commits the book and any games together."""

from collections.abc import Iterable, Sequence

from core.actor import Role
from core.consequences.games import game_warnings
from core.game.game import Game
from core.game.terms import Forfeit, PaperResult
from core.notice import Notice
from core.refusals import InvalidField
from core.round import Round
from core.tournament.drawing import draw_warnings
from core.tournament.game_rulings import (
    Request,
    rule_from_table,
    rule_on_game,
    ruling_in,
    take_back_game_ruling,
)
from core.tournament.leavers import without_leavers
from core.tournament.lifecycle import open_through
from core.tournament.rulings import Ruling, TeamTerms
from core.tournament.team_rulings import (
    after_disqualifying_penalty,
    rounds_reached,
    rounds_touched,
    rule_on_team,
    ruling_on,
    stand_in_warnings,
    take_back_team_ruling,
)
from functions.services.execution.result import Page, ServiceResult
from functions.services.games import GameService
from functions.storage import keys
from functions.storage.keys import GameId
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork


class RulingService(GameService):
    def on_game(self, request: Request, reason: str | None) -> ServiceResult[tuple[Ruling, Game]]:
        if reason is None and self.authorize().is_official:
            raise InvalidField("reason", "This field is required.")

        def rule(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            if uow.caller.role is Role.TABLE:
                sent, id = rule_from_table(game.intact(), request, uow.stamp(reason))
                return sent, WriteResult(id=id, is_new=sent is not game)
            id, game = uow.tournament.rulings.next_id, _with_round_open(uow, game)
            uow.tournament, game = rule_on_game(uow.tournament, game, request, uow.stamp(reason))
            if game.round.may_redraw(game.log.match):
                # First, or the draw that follows a disqualification would take the game away.
                uow.save(game := without_leavers(uow.tournament, game, uow.stamp()))
            return game, WriteResult(id=id, warnings=_follow_up(uow, id))

        def show(uow: UnitOfWork, done: WriteResult) -> tuple[Ruling, Game]:
            game = self.game_in(uow, done)
            return ruling_in(uow.tournament, game, done.id), game

        return self.change_game(rule, show, replaces_hands=isinstance(request, PaperResult | Forfeit))

    def take_back_on_game(self, id: int, reason: str | None) -> ServiceResult[Game]:
        def take_back(uow: UnitOfWork, game: Game) -> tuple[Game, WriteResult]:
            before = uow.tournament
            uow.tournament, game = take_back_game_ruling(before, game, id, uow.stamp(reason))
            return game, WriteResult(warnings=() if uow.tournament is before else _follow_up(uow, id))

        return self.change_game(take_back, self.game_in)

    def on_team(self, team: int, terms: TeamTerms, reason: str) -> ServiceResult[Ruling]:
        return self.change(
            lambda uow: give_team_ruling(uow, team, terms, reason), _show_ruling, draw_warnings
        )

    def take_back_on_team(self, team: int, id: int, reason: str | None) -> ServiceResult[Ruling]:
        return self.change(lambda uow: undo_team_ruling(uow, team, id, reason), _show_ruling, draw_warnings)

    def page(self, after: str | None) -> ServiceResult[Page[Ruling]]:
        return self.read(lambda uow: Page.of(uow.tournament.rulings.rulings, after))


def give_team_ruling(
    uow: UnitOfWork, team: int, terms: TeamTerms, reason: str, *, skips_damaged: bool = False
) -> WriteResult:
    """A damaged game refuses it, or with `skips_damaged` is left for the organizer to settle."""
    id = uow.tournament.rulings.next_id
    games = _games_of(uow, team, rounds_touched(uow.tournament, terms), skips_damaged=skips_damaged)
    uow.tournament, games = rule_on_team(uow.tournament, team, terms, games, uow.stamp(reason))
    unused = stand_in_warnings(terms, uow.tournament.rulings.ruling(id))
    return WriteResult(id=id, warnings=(*unused, *_saved(uow, games)))


def undo_team_ruling(uow: UnitOfWork, team: int, id: int, reason: str | None) -> WriteResult:
    ruling = ruling_on(uow.tournament, team, id)
    games = _games_of(uow, team, map(uow.tournament.round, ruling.rounds))
    uow.tournament, games = take_back_team_ruling(uow.tournament, team, ruling, games, uow.stamp(reason))
    return WriteResult(id=id, warnings=_saved(uow, games))


def _with_round_open(uow: UnitOfWork, game: Game) -> Game:
    """A game in the queue can be ruled on, whether or not any game of its round has been called."""
    number = game.round.number
    if game.round.has_started or all(round.number != number for round in uow.tournament.rounds_in_play):
        return game
    uow.tournament = open_through(uow.tournament, number, uow.now)
    return uow.game(number, game.table)


def _follow_up(uow: UnitOfWork, id: int) -> tuple[Notice, ...]:
    """A penalty that disqualifies reaches beyond its own game."""
    ruling = uow.tournament.rulings.ruling(id)
    if not (ruling.disqualifies and (team := ruling.team)):
        return ()
    others = _games_of(uow, team, rounds_reached(uow.tournament, ruling))
    uow.tournament, others = after_disqualifying_penalty(uow.tournament, team, id, others, uow.stamp())
    return _saved(uow, others)


def _games_of(
    uow: UnitOfWork, team: int, rounds: Iterable[Round], *, skips_damaged: bool = False
) -> list[Game]:
    """One in a round at most, so however many rounds are open, they fit in a transaction with the root."""
    matches = ((round, round.pairing.by_team.get(team)) for round in rounds)
    game_ids = [
        GameId(round.number, match.table) for round, match in matches if match and not round.may_redraw(match)
    ]
    uow.items.fetch(keys.game(uow.tournament.id, game_id) for game_id in game_ids)
    games = (uow.game(*game_id) for game_id in game_ids)
    return [game.intact() for game in games if not (skips_damaged and game.record.is_damaged)]


def _saved(uow: UnitOfWork, games: Sequence[Game]) -> tuple[Notice, ...]:
    """A table can change an open round's game without the root, so that is written even if it is the same."""
    warnings = tuple(warning for game in games for warning in _warnings_of(uow, game))
    for game in games:
        (uow.depend_on if game.round.is_open else uow.save)(game)
    return warnings


def _warnings_of(uow: UnitOfWork, unsaved: Game) -> tuple[Notice, ...]:
    number, table = GameId.of(unsaved)
    if table in unsaved.round.vacated:
        return ()
    return game_warnings(uow.tournament, uow.game(number, table), unsaved)


def _show_ruling(uow: UnitOfWork, done: WriteResult) -> Ruling:
    return uow.tournament.rulings.ruling(done.id)
