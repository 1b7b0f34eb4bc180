"""Corrections to a game, in words."""

from collections.abc import Iterator, Sequence

from core.day_log.entry import DayEntry
from core.game import log
from core.game.game import Game
from core.game.log import Action, Entry
from core.game.terms import Forfeit
from core.pairing import Match
from core.round import Round
from core.seats import Side
from core.tournament.tournament import Tournament


def on_game(tournament: Tournament, game: Game, entries: Sequence[Entry]) -> Iterator[DayEntry]:
    match, number = game.log.match, game.round.number
    for entry in entries:
        if not entry.is_ordinary_play and (said := _said(tournament, game, entry.action)):
            text = f"Round {number}, {game_name(tournament, game.round, match)}: {said}."
            if not isinstance(entry.action, log.Called | log.SentBack):
                text += f" The score is {game.result.ns.score} to {game.result.ew.score}."
            yield DayEntry(entry.stamp, _action(entry.action), text, number, match.table)


def _action(action: Action) -> str:
    match action:
        case log.Ruled():
            return "result_sent" if action.is_from_table else "game_forfeited"
        case log.RulingTakenBack(ruling):
            return "result_taken_back" if ruling >= log.TABLE_RULINGS_FROM else "forfeit_lifted"
    return action.action


def game_name(tournament: Tournament, round: Round, match: Match) -> str:
    ns, ew = (tournament.roster.sides_in(match, [side]) for side in Side)
    where = "" if tournament.is_called(round) else f" at table {match.table}"
    return f"{ns} against {ew}{where}"


def _said(tournament: Tournament, game: Game, action: Action) -> str | None:
    """None for what the tournament's own entries tell: rulings, and new seats."""
    match action:
        case log.HandCorrected(hand):
            return f"hand {hand.number} is corrected"
        case log.HandRemoved(number):
            return f"hand {number} is removed"
        case log.HandStruck(number):
            return f"hand {number} is struck"
        case log.HeldCleared(accepted):
            return f"what was held is {'accepted' if accepted else 'dropped'}"
        case log.Finished():
            return "the game is ended as it stands"
        case log.Called(at_table):
            return f"the game is called to table {at_table}"
        case log.SentBack():
            return "the game goes back to the queue"
        case log.FinishTakenBack():
            return "the finish is taken back"
        case log.Ruled() if action.is_from_table:
            return "the table sends its final score"
        case log.RulingTakenBack(ruling) if ruling >= log.TABLE_RULINGS_FROM:
            return "the table's final score is taken back"
        case log.Ruled(ruling, Forfeit()) if (left := tournament.rulings.ruling(ruling)).takes_team_out:
            return f"{tournament.roster.named(left.team or 0).name} has left, and forfeits"
        case log.RulingTakenBack(ruling) if tournament.rulings.ruling(ruling).is_on_team:
            return "the forfeit for leaving is lifted"
    return None
