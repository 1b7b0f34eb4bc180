"""The stages of a tournament: how each is paired, who plays in it, and for how long."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, model_validator

from core.limits import MAX_ROUNDS, MAX_TEAMS
from core.refusals import InvalidField
from core.settings.rules import GivenRules
from core.settings.setting import Setting

Draw = Literal["random", "round_robin", "swiss", "manual", "single_elimination", "double_elimination"]

USUAL_ROUNDS = 5


def halvings(teams: int) -> int:
    """How many times a field must be halved to leave one team."""
    return (max(teams, 2) - 1).bit_length()


# The draws whose number of rounds follows from the number of teams. The others are told theirs.
_ROUNDS_FOR: dict[str, Callable[[int], int]] = {
    "round_robin": lambda teams: teams if teams % 2 else teams - 1,
    "single_elimination": halvings,
    "double_elimination": lambda teams: 2 * halvings(teams) + 1,
}


class Stage(Setting):
    """A run of rounds that are paired in one way."""

    draw: Draw
    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = Field(
        None, description="For `random`, `swiss` and `manual`: 5 unless given."
    )
    rematches: StrictBool = Field(False, description="For `random` and `manual`.")
    teams: Annotated[int, Field(strict=True, ge=2, le=MAX_TEAMS)] | None = Field(
        None, description="The best so many of the stage before; null takes them all."
    )
    rules: GivenRules | None = Field(None, description="Laid over the tournament's.")

    @model_validator(mode="before")
    @classmethod
    def _with_usual_rounds(cls, given: Any) -> Any:
        if (
            isinstance(given, dict)
            and given.get("rounds") is None
            and str(given.get("draw")) not in _ROUNDS_FOR
        ):
            return {**given, "rounds": USUAL_ROUNDS}
        return given

    @property
    def is_knockout(self) -> bool:
        return self.draw in ("single_elimination", "double_elimination")

    @property
    def selects(self) -> bool:
        """Whether its teams are chosen as it starts, so that no other can join."""
        return self.is_knockout or self.teams is not None

    def length(self, teams: int) -> int:
        """In rounds, with a second final that may not be needed."""
        return self.rounds or _ROUNDS_FOR[self.draw](max(teams, 2))


Stages = Annotated[tuple[Stage, ...], Field(min_length=1, max_length=MAX_ROUNDS)]


def check_stages(stages: Sequence[Stage]) -> None:
    cut: int | None = None
    rounds = 0
    for place, stage in enumerate(stages):
        for key, reason in (*_meaningless(stage), *_out_of_place(stage, stages[:place], cut)):
            raise InvalidField(f"stages[{place}].{key}", reason)
        cut = stage.teams or cut
        rounds += stage.length(cut or 2)
        if rounds > MAX_ROUNDS:
            key = "rounds" if stage.rounds else "teams" if stage.teams else "draw"
            raise InvalidField(
                f"stages[{place}].{key}", f"That makes {rounds} rounds; a tournament holds {MAX_ROUNDS}."
            )


def _meaningless(stage: Stage) -> Iterator[tuple[str, str]]:
    if stage.rounds and stage.draw in _ROUNDS_FOR:
        yield "rounds", f"A `{stage.draw}` stage has as many rounds as its teams need. Leave this out."
    if stage.rematches and stage.draw not in ("random", "manual"):
        yield "rematches", f"This is for `random` and `manual` stages, not `{stage.draw}`."
    given = stage.rules
    if stage.is_knockout and given and "tie" in given.model_fields_set and given.tie != "extra_hand":
        yield "rules.tie", "A knockout game needs a winner, so this is always `extra_hand`."


def _out_of_place(stage: Stage, earlier: Sequence[Stage], cut: int | None) -> Iterator[tuple[str, str]]:
    if stage.teams and not earlier:
        yield "teams", "The first stage takes every team. This is for a later one."
    if stage.teams and cut and stage.teams > cut:
        yield "teams", f"The stage before has only {cut} teams."
    if earlier and earlier[-1].is_knockout:
        yield "draw", "No stage can follow a knockout, which leaves only its champion."
