"""The stages of a tournament: how each is paired, who plays in it, and for how long."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, StrictBool, model_validator

from core.limits import MAX_ROUNDS, MAX_TEAMS
from core.pairing import Entry
from core.phrases import TEAM_WORDS, Words
from core.refusals import InvalidField
from core.settings.calling import calling_faults
from core.settings.knockouts import knockout_faults
from core.settings.pools import pool_faults
from core.settings.rules import GivenRules
from core.settings.setting import LocalTime, Seconds, Setting, up_to
from core.stages.bracket import Bracket
from core.stages.formats import FORMATS
from core.stages.stage_format import USUAL_ROUNDS, StageFormat

if TYPE_CHECKING:
    Draw = str
else:
    Draw = Literal[*FORMATS]


def _draws_that(take: Callable[[StageFormat], bool]) -> str:
    *others, last = (f"`{name}`" for name, format in FORMATS.items() if take(format))
    return f"{', '.join(others)} and {last}"


_WITH_ROUNDS = _draws_that(lambda format: format.takes_rounds)
_WITH_REMATCHES = _draws_that(lambda format: format.takes_rematches)


BestOf = Literal[1, 3, 5, 7]
_Count = Annotated[int, Field(strict=True, ge=1, le=MAX_TEAMS)]
_Wait = Annotated[int, Field(strict=True, ge=0, le=3_600)]


class Final(Setting):
    """How a knockout's final differs from its other matches."""

    best_of: BestOf | None = Field(None, description="null is as the stage's.")
    rules: GivenRules | None = Field(None, description="Laid over the stage's, in all of the final's rounds.")


class Stage(Setting):
    """A run of rounds that are paired in one way."""

    draw: Draw
    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = Field(
        None, description=f"For {_WITH_ROUNDS}: {USUAL_ROUNDS} unless given."
    )
    rematches: StrictBool = Field(False, description=f"For {_WITH_REMATCHES}.")
    teams: Annotated[int, Field(strict=True, ge=2, le=MAX_TEAMS)] | None = Field(
        None, description="The best so many of the stage before; null takes them all."
    )
    rules: GivenRules | None = Field(None, description="Laid over the tournament's.")
    carry: StrictBool = Field(True, description="With false, its teams start from no points and no wins.")
    pools: Annotated[int, Field(strict=True, ge=2, le=MAX_TEAMS // 2)] | None = Field(
        None, description="Splits its teams into so many pools, which play apart."
    )
    per_pool: _Count | None = Field(None, description="After pools: so many go on from each.")
    best_of: BestOf = Field(1, description="In a knockout: the most games in a match.")
    match_by: Literal["games", "total"] = Field(
        "games", description="With `total`, every game of a match is played, and the higher total wins."
    )
    final: Final | None = None
    third_place: StrictBool = Field(False, description="The beaten semi-finalists play.")
    consolation: StrictBool = Field(False, description="Those who lose their first match have a knockout.")
    buy_back: StrictBool = Field(False, description="Only a team that buys back plays on the losers' side.")
    buy_back_until: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = Field(
        None, description="The last round whose losers may buy back, counting the bracket's rounds from 1."
    )
    tables: Annotated[int, Field(strict=True, ge=1, le=MAX_TEAMS // 2)] | None = Field(
        None, description="Games are called to tables 1 to this, as they come free."
    )
    seat_seconds: _Wait = Field(120, description="With `tables`: from a game's call to its clock's start.")
    turn_seconds: _Wait = Field(60, description="With `tables`: how long a finished game keeps its table.")
    buy_back_seconds: _Wait = Field(300, description="With `tables`: how long a beaten team has to buy back.")
    seconds: Seconds | None = Field(
        None, description="In open play: how long games are called, pauses apart."
    )
    until: LocalTime | None = Field(None, description="In open play, in place of `seconds`: when calls stop.")
    pair: Literal["by_record", "any"] = Field(
        "by_record", description="In open play: `by_record` prefers an opponent with the same last result."
    )
    max_losses: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = Field(
        None, description="In open play: a team stops at so many defeats. Each buy-back forgives one."
    )

    @model_validator(mode="before")
    @classmethod
    def _with_usual_rounds(cls, given: Any) -> Any:
        format = FORMATS.get(str(given.get("draw"))) if isinstance(given, dict) else None
        if format and format.takes_rounds and given.get("rounds") is None:
            return {**given, "rounds": USUAL_ROUNDS}
        return given

    @property
    def format(self) -> StageFormat:
        return FORMATS[self.draw]

    @property
    def spoken(self) -> str:
        """Such as "a round robin stage"."""
        return f"{'an' if self.draw[0] in 'aeiou' else 'a'} {_spoken(self.draw)} stage"

    @property
    def is_knockout(self) -> bool:
        return self.format.is_knockout

    @property
    def is_open_play(self) -> bool:
        return self.format.is_open_ended

    @property
    def is_called(self) -> bool:
        """Whether its games are called to tables one by one, rather than played round by round."""
        return self.tables is not None

    @property
    def selects(self) -> bool:
        """Whether its teams are chosen as it starts, so that no other can join."""
        return self.is_knockout or self.teams is not None or self.per_pool is not None

    def cut_after(self, before: "Stage | None") -> int | None:
        """How many teams go on to it from the stage before. None if all do."""
        pools = before.pools if before else None
        return self.teams or (self.per_pool * pools if self.per_pool and pools else None)

    def largest_pool(self, teams: int) -> int:
        """Where they are shared out evenly. A stage without pools is one pool."""
        return -(-teams // (self.pools or 1))

    @property
    def final_best_of(self) -> int:
        return (self.final and self.final.best_of) or self.best_of

    def bracket(self, teams: int) -> Bracket:
        return self.format.bracket(self, teams)

    def length(self, teams: int) -> int:
        """In rounds, with those of a knockout that may not be needed."""
        if self.is_knockout:
            return sum(self.bracket(teams).lengths)
        return self.rounds or self.format.length(max(teams, 2))


Stages = Annotated[tuple[Stage, ...], up_to(MAX_ROUNDS, least=1)]


_USUAL_DRAW = {"team": "random", "individual": "rotating"}
_UNSUITED = {
    "team": "changes partners every round, so it needs `entry` to be `individual`. Teams can play",
    "individual": "is for teams that stay together. People who enter alone can play",
}


def with_usual_draw(stage: Stage, was: Entry, entry: Entry) -> Stage:
    """When the kind of entry changes, a stage with the old one's usual draw takes the new one's."""
    is_swapped = was != entry and stage.draw == _USUAL_DRAW[was]
    return stage.model_copy(update={"draw": _USUAL_DRAW[entry]}) if is_swapped else stage


def check_entry(stages: Sequence[Stage], entry: Entry) -> None:
    for place, stage in enumerate(stages):
        if entry not in stage.format.entries:
            suited = _draws_that(lambda format: entry in format.entries)
            raise InvalidField(
                f"stages[{place}].draw", f"{stage.spoken.capitalize()} {_UNSUITED[entry]} {suited}."
            )
        if entry == "individual" and stage.teams and stage.teams < 4:
            raise InvalidField(
                f"stages[{place}].teams", "A game needs four players, so at least 4 must go on."
            )


def check_stages(stages: Sequence[Stage], words: Words = TEAM_WORDS) -> None:
    cut: int | None = None
    rounds = 0
    for place, stage in enumerate(stages):
        for key, reason in (*_meaningless(stage), *_out_of_place(stage, stages[:place], cut)):
            raise InvalidField(f"stages[{place}].{key}", words(reason))
        before = stages[place - 1] if place else None
        for key, reason in pool_faults(stage, before, cut):
            raise InvalidField(f"stages[{place}].{key}", reason)
        cut = stage.cut_after(before) or cut
        for key, reason in (*knockout_faults(stage, cut), *calling_faults(stage)):
            raise InvalidField(f"stages[{place}].{key}", reason)
        rounds += stage.length(stage.largest_pool(cut or 2))
        if rounds > MAX_ROUNDS:
            key = "rounds" if stage.rounds else "teams" if stage.teams else "draw"
            raise InvalidField(
                f"stages[{place}].{key}", f"That makes {rounds} rounds; a tournament holds {MAX_ROUNDS}."
            )


def _spoken(draw: str) -> str:
    return draw.replace("_", " ").replace("`", "")


def _meaningless(stage: Stage) -> Iterator[tuple[str, str]]:
    if stage.rounds and stage.is_open_play:
        yield "rounds", "Open play has as many rounds as there is time for. Leave this out."
    if stage.rounds and not stage.format.takes_rounds:
        yield "rounds", f"A {_spoken(stage.draw)} stage has as many rounds as its teams need. Leave this out."
    if stage.rematches and not stage.format.takes_rematches:
        yield "rematches", f"This is for {_spoken(_WITH_REMATCHES)} stages, not {_spoken(stage.draw)}."
    given = stage.rules
    if stage.is_knockout and given and "tie" in given.model_fields_set and given.tie != "extra_hand":
        yield "rules.tie", "A knockout game needs a winner, so a level game always plays an extra hand."


def _out_of_place(stage: Stage, earlier: Sequence[Stage], cut: int | None) -> Iterator[tuple[str, str]]:
    if stage.teams and not earlier:
        yield "teams", "The first stage takes every team. This is for a later one."
    if stage.teams and cut and stage.teams > cut:
        yield "teams", f"The stage before has only {cut} teams."
    if earlier and earlier[-1].is_knockout:
        yield "draw", "No stage can follow a knockout, which leaves only its champion."
