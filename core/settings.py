"""What an organizer can set. Every default is the base rule."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool

from core.limits import MAX_POINTS, MAX_ROUNDS, MAX_SECONDS

Points = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
Target = Annotated[int, Field(strict=True, ge=1, le=MAX_POINTS)]
Seconds = Annotated[int, Field(strict=True, ge=1, le=MAX_SECONDS)]


class Setting(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def overlaid(self, given: Self | None) -> Self:
        """These settings, with each key that `given` names replaced whole."""
        if given is None:
            return self
        return self.model_copy(update={key: getattr(given, key) for key in given.model_fields_set})


class PenaltyStep(Setting):
    points: Points = 0
    books: Annotated[int, Field(strict=True, ge=0, le=13)] = 0
    monitor: StrictBool = False


BASE_PENALTIES: dict[str, tuple[PenaltyStep, ...]] = {
    "cheating": (PenaltyStep.model_construct(points=100, monitor=True),)
}


BASE_RANKING = ("points", "wins", "head_to_head")


def _only(base: object) -> AfterValidator:
    def check(given: object) -> object:
        if given != base:
            raise ValueError("This setting can only have its base value.")
        return given

    return AfterValidator(check)


class Rules(Setting):
    """How one game is played."""

    target: Target | None = Field(350, description="Reaching it wins; null plays out the clock.")
    seconds: Seconds | None = Field(1200, description="The round's clock; null for untimed.")
    penalties: Annotated[dict[str, tuple[PenaltyStep, ...]], _only(BASE_PENALTIES)] = BASE_PENALTIES


class StandingsRules(Setting):
    """How games add up to standings."""

    win_bonus: Points = 50
    bye: Literal["average"] = "average"
    ranking: Annotated[tuple[str, ...], _only(BASE_RANKING)] = BASE_RANKING

    def bonus(self, has_won: bool) -> int:
        return self.win_bonus if has_won else 0


class Stage(Setting):
    """A run of rounds that are paired in one way."""

    draw: Literal["random"]
    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] = 5
    rematches: StrictBool = False


Stages = Annotated[tuple[Stage, ...], Field(min_length=1, max_length=1)]


class Settings(Setting):
    rules: Rules
    standings: StandingsRules
    stages: Stages

    def changed(
        self, rules: Rules | None, standings: StandingsRules | None, stages: Stages | None
    ) -> "Settings":
        return Settings(
            rules=self.rules.overlaid(rules),
            standings=self.standings.overlaid(standings),
            stages=stages or self.stages,
        )

    @property
    def rounds(self) -> int:
        return sum(stage.rounds for stage in self.stages)
