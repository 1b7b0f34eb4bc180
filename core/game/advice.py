"""What a table is to do, so that no screen has to work out a rule."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from core.game.corrections import closed_to_the_table
from core.game.game import Game
from core.game.play import was_finished_by_the_organizer
from core.game.sheet import needs_extra_hand
from core.game.table_results import why_not
from core.game.turnover import has_left
from core.result import GameStatus
from core.seats import Side


class TableAction(StrEnum):
    WAIT = "wait"
    PLAY = "play"
    FINISH_HAND = "finish_hand"
    STOP = "stop"
    PLAY_TO_MINIMUM = "play_to_minimum"
    PLAY_EXTRA_HAND = "play_extra_hand"
    CONFIRM = "confirm"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Instruction:
    action: TableAction
    text: str


def instruction_now(game: Game, now: datetime) -> Instruction:
    if not game.round.has_started:
        return Instruction(TableAction.WAIT, "Wait for the round to start.")
    if not game.is_final:
        if game.round.calling and not game.result.is_at_table:
            return Instruction(TableAction.WAIT, "Wait for the game to be called to a table.")
        return _at_time(game) if game.is_past_buzzer(now) else Instruction(TableAction.PLAY, "Play on.")
    team = _a_side(game)
    if game.record.confirmed == set(Side):
        return Instruction(TableAction.DONE, f"The game is over, and both {team}s have confirmed the score.")
    return Instruction(TableAction.CONFIRM, f"The game is over. Each {team} confirms the score.")


def instruction_at_buzzer(game: Game) -> Instruction | None:
    """With the sheet as it is now."""
    return None if game.is_final or game.round.rules.seconds is None else _at_time(game)


def hand_table_may_change(game: Game, now: datetime) -> int | None:
    last = len(game.record.hands)
    return last if last and not closed_to_the_table(game, last, now) else None


def table_may_send_result(game: Game, now: datetime) -> bool:
    """In a tournament that takes them."""
    return game.status(now) is not GameStatus.WAITING and why_not(game, now) is None


def table_may_reopen(game: Game, now: datetime) -> bool:
    """Whether taking back a finish would be allowed, and would open the game."""
    if game.record.finished is None or not game.is_final or was_finished_by_the_organizer(game):
        return False
    if has_left(game, now):
        return False
    return not Game.of(game.round, game.log, replace(game.record, finished=None)).is_final


def _a_side(game: Game) -> str:
    """Two people who are partners for one game are no team."""
    return "side" if game.log.match.ns_partner else "team"


def _at_time(game: Game) -> Instruction:
    rules, team = game.round.rules, _a_side(game)
    if owed := game.hands_to_minimum:
        more = "one more hand" if owed == 1 else f"{owed} more hands"
        text = f"Keep playing: a game has at least {rules.min_hands} hands, so enter {more}."
        return Instruction(TableAction.PLAY_TO_MINIMUM, text)
    if needs_extra_hand(game.sheet.tallies, rules):
        text = f"Keep playing: the scores are level, so the game goes on until a hand puts one {team} ahead."
        return Instruction(TableAction.PLAY_EXTRA_HAND, text)
    return usual_instruction_at_buzzer(game)


def usual_instruction_at_buzzer(game: Game) -> Instruction:
    """When no hand is owed and the scores are not level."""
    if game.round.rules.buzzer == "stop":
        return Instruction(
            TableAction.STOP, "Stop play. Enter any hand that ended before the buzzer, then finish."
        )
    return Instruction(
        TableAction.FINISH_HAND, "Play out the hand in progress and enter it. If there is none, finish."
    )
