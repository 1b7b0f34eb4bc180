from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, RootModel, model_validator

from core.game.terms import Forfeit, PaperResult
from core.seats import Side
from core.settings import PenaltyStep
from core.settings.setting import Score, Seconds, Target
from core.tournament.game_rulings import MoreTime
from core.tournament.penalties import Charge
from functions.api.bodies.fields import Body, Name, Number, Reason


class PenaltyRuling(Body):
    kind: Literal["penalty"]
    reason: Reason
    side: Side
    offence: Name | None = Field(None, description='By default "cheating", unless the penalty is a one-off.')
    points: Target | None = Field(None, description="A one-off: taken off the side's score.")
    books: Annotated[int, Field(strict=True, ge=1, le=13)] | None = Field(
        None, description="A one-off: off its tricks."
    )
    hand: Number | None = None
    monitor_name: Name | None = None
    member: Number | None = Field(
        None, description="One of the side's two people, by id. They alone pay, and the game's score stands."
    )

    @model_validator(mode="after")
    def _an_offence_or_a_one_off(self) -> Self:
        if self.offence and (self.points or self.books):
            raise ValueError("Give an offence, or one-off points or books, but not both.")
        return self

    def request(self) -> Charge:
        one_off = (
            PenaltyStep(points=self.points or 0, books=self.books or 0) if self.points or self.books else None
        )
        return Charge(
            self.side, one_off or self.offence or "cheating", self.hand, self.monitor_name, self.member
        )


class ForfeitRuling(Body):
    kind: Literal["forfeit"]
    reason: Reason
    side: Literal["ns", "ew", "both"]

    def request(self) -> Forfeit:
        return Forfeit(tuple(side for side in Side if self.side in (side, "both")))


class ResultRuling(Body):
    """Final scores from paper, without the bonus, in place of the hands so far."""

    kind: Literal["result"]
    reason: Reason | None = Field(None, description="Only a table may leave it out.")
    ns: Score
    ew: Score
    keep_penalties: bool = Field(
        False,
        strict=True,
        description="The penalties so far come off these scores. Otherwise they are replaced. "
        "A table's result always keeps them.",
    )

    def request(self) -> PaperResult:
        return PaperResult(self.ns, self.ew, self.keep_penalties)


class ExtraTimeRuling(Body):
    kind: Literal["extra_time"]
    reason: Reason
    seconds: Seconds

    def request(self) -> MoreTime:
        return MoreTime(self.seconds)


class NewGameRuling(RootModel[PenaltyRuling | ForfeitRuling | ResultRuling | ExtraTimeRuling]):
    model_config = ConfigDict(defer_build=True)

    root: PenaltyRuling | ForfeitRuling | ResultRuling | ExtraTimeRuling = Field(discriminator="kind")
