"""Rulings on a game. An official's is entered both in the game's log and in the tournament's book."""

from dataclasses import dataclass

from core.actor import Actor, Role, Stamp
from core.events import GameEventType
from core.game.checks import check_open
from core.game.game import Game
from core.game.log import Ruled, RulingTakenBack
from core.game.table_results import send_result
from core.game.terms import ExtraTime, Forfeit, GameTerms, PaperResult, Penalty
from core.game.turnover import check_in_play
from core.notice import Notice
from core.refusals import Forbidden, NotFound, WrongState
from core.result import EndedBy, Outcome
from core.settings import Settings
from core.tournament.leavers import as_if_never_ruled
from core.tournament.penalties import Charge, penalty_for
from core.tournament.rulings import Ruling, RulingBook
from core.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class MoreTime:
    seconds: int


Request = Charge | Forfeit | PaperResult | MoreTime

_VOLUNTEERS_MAY = {
    Role.MONITOR: (Charge, "give penalties"),
    Role.SCORER: (PaperResult, "enter paper results"),
}
_ANNOUNCED_AS: dict[type, tuple[GameEventType, ...]] = {
    Penalty: ("game.penalized",),
    ExtraTime: ("game.extended",),
}


def rule_on_game(
    tournament: Tournament, game: Game, request: Request, stamp: Stamp
) -> tuple[Tournament, Game]:
    _check_may_rule(stamp.by, request)
    game.require_started()
    terms = _terms(tournament, game, request, stamp)
    ruling = Ruling(
        tournament.rulings.next_id, stamp, terms, _team(game, terms), game.round.number, game.table
    )
    announce = _ANNOUNCED_AS.get(type(terms), ())
    game = game.after(Ruled(ruling.id, terms), stamp, *announce)
    _check_not_level(tournament, game)
    return tournament.with_ruling(ruling), game


def check_table_may_rule(by: Actor, settings: Settings) -> None:
    if by.role is Role.TABLE and not settings.table_results:
        raise Forbidden("This tournament does not take final scores from tables. Enter each hand.")


def rule_from_table(game: Game, request: Request, stamp: Stamp) -> tuple[Game, int]:
    """The game, and the ruling's id. The tournament does not change."""
    if not isinstance(request, PaperResult):
        raise Forbidden("Only an official can give that ruling.")
    return send_result(game, request.ns, request.ew, stamp)


def take_back_game_ruling(
    tournament: Tournament, game: Game, id: int, stamp: Stamp
) -> tuple[Tournament, Game]:
    ruling = ruling_in(tournament, game, id)
    if ruling.is_on_team or (ruling.round, ruling.table) != (game.round.number, game.table):
        raise NotFound(f"Ruling {id} is not on this game.")
    if ruling.taken_back:
        return tournament, game
    if ruling.stamp.by.role is not Role.TABLE:
        tournament = tournament.without_ruling(id, stamp)
    game = as_if_never_ruled(tournament, game, without_ruling(game, id, stamp), stamp)
    _check_not_level(tournament, game)
    return tournament, game


def ruling_in(tournament: Tournament, game: Game, id: int) -> Ruling:
    """From the book or, if the game's table sent it, from the game's log."""
    entries = game.log.entries
    for entry in entries:
        if isinstance(sent := entry.action, Ruled) and sent.ruling == id and sent.is_from_table:
            taken_back = next((each.stamp for each in entries if each.action == RulingTakenBack(id)), None)
            return Ruling(id, entry.stamp, sent.terms, None, game.round.number, game.table, taken_back)
    return tournament.rulings.ruling(id)


def without_ruling(game: Game, id: int, stamp: Stamp) -> Game:
    if any(ruled.ruling == id for ruled in game.record.rulings):
        return game.after(RulingTakenBack(id), stamp, "game.corrected")
    return game


def void_rulings(tournament: Tournament, round: int, table: int, stamp: Stamp) -> Tournament:
    """For a game that will not be played after all."""
    for ruling in tournament.rulings.rulings:
        stands_apart = ruling.is_on_team or ruling.takes_team_out
        if (ruling.round, ruling.table) == (round, table) and not (stands_apart or ruling.taken_back):
            tournament = tournament.without_ruling(ruling.id, stamp)
    return tournament


def void_warnings(before: RulingBook, after: RulingBook) -> tuple[Notice, ...]:
    """A penalty would otherwise vanish unseen. A forfeit or extra time is no loss."""
    return tuple(
        Notice(
            "ruling_void",
            f"Penalty {old.id}, at table {old.table}, is void. Give it again if it stands.",
            old.round,
            old.table,
            old.team,
            old.id,
        )
        for old, new in zip(before.rulings, after.rulings, strict=True)
        if old is not new and isinstance(old.terms, Penalty)
    )


def _check_may_rule(by: Actor, request: Request) -> None:
    kind, what = _VOLUNTEERS_MAY.get(by.role, ((), "not give rulings"))
    if not (by.is_in_charge or isinstance(request, kind)):
        raise Forbidden(f"A {by.role} may {what}. Other rulings are for the organizer.")


def _check_not_level(tournament: Tournament, game: Game) -> None:
    """A called game frees its table with no close to catch this. Only a paper result can end one level."""
    is_level = game.record.paper_result and game.sheet.outcome == Outcome(EndedBy.ORGANIZER, None)
    if is_level and game.round.calling and tournament.is_knockout(game.round.number):
        raise WrongState(
            f"A knockout game needs a winner, and this leaves it level at {game.result.ns.score}. "
            "Play another hand, and enter the result with that."
        )


def _terms(tournament: Tournament, game: Game, request: Request, stamp: Stamp) -> GameTerms:
    match request:
        case Charge():
            return penalty_for(tournament, game, request)
        case MoreTime(seconds):
            check_open(game)
            check_in_play(game, stamp)
            if game.round.rules.seconds is None:
                raise WrongState("This round is untimed.")
            return ExtraTime(seconds, stamp.at)
    return request


def _team(game: Game, terms: GameTerms) -> int | None:
    match terms:
        case Penalty(member=int(member)):
            return member
        case Penalty(side) | Forfeit([side]):
            return game.log.match.team(side)
    return None
