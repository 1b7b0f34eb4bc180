from datetime import datetime

from pydantic import Field

from core.game import advice
from core.game.advice import Instruction, TableAction
from core.game.game import Game
from core.game.sheet import needs_extra_hand
from core.settings import Settings
from functions.api.views.view import View


class AdviceView(View):
    """What the table is to do, and what it may do without the director."""

    now: Instruction
    at_buzzer: Instruction | None = Field(
        description="What `now` becomes at `ends_at`, with no further hand."
    )
    usual_at_buzzer: Instruction = Field(
        description="What the buzzer means once no hand is owed and the scores are not level."
    )
    hands_to_minimum: int = Field(description="Hands still to be played before the buzzer can end the game.")
    extra_hand_if_level: bool
    higher_bid_if_level: bool = Field(description="A level score goes first to the side that bid more.")
    needs_extra_hand: bool = Field(description="The game is level as it stands, and may not end so.")
    may_change_hand: int | None = Field(description="The one hand that the table may correct or remove.")
    may_reopen: bool = Field(description="Whether the table's `DELETE /finish` would open the game.")
    may_send_result: bool = Field(description="Whether the table may send a final score, or change its own.")

    @staticmethod
    def of(game: Game, settings: Settings, now: datetime) -> "AdviceView":
        return AdviceView(
            now=advice.instruction_now(game, now),
            at_buzzer=advice.instruction_at_buzzer(game),
            usual_at_buzzer=advice.usual_instruction_at_buzzer(game),
            hands_to_minimum=game.hands_to_minimum,
            extra_hand_if_level=game.round.rules.tie == "extra_hand",
            higher_bid_if_level=game.round.rules.higher_bid is not None,
            needs_extra_hand=needs_extra_hand(game.sheet.tallies, game.round.rules),
            may_change_hand=advice.hand_table_may_change(game, now),
            may_reopen=advice.table_may_reopen(game, now),
            may_send_result=settings.table_results and advice.table_may_send_result(game, now),
        )

    def without_result(self) -> "AdviceView":
        """The true advice would tell whether the scores are level, or how the game ended."""
        unknown = {
            "now": Instruction(TableAction.WAIT, "The score is hidden until the results are revealed."),
            "at_buzzer": None,
            "needs_extra_hand": False,
            "may_change_hand": None,
            "may_reopen": False,
            "may_send_result": False,
        }
        return self.model_copy(update=unknown)
