"""How one game is played."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from core import text_patterns
from core.cards import STANDARD_DECK, Deck
from core.limits import MAX_NAME, MAX_NOTES
from core.referee import FirstLead
from core.settings.house_rules import (
    AlteredDeck,
    BagPenalty,
    Boston,
    Contract,
    FirstHand,
    Nil,
    PenaltyStep,
    SetLimit,
    TooManyBooks,
)
from core.settings.setting import Bid, Books, Hands, Paragraph, Score, Seconds, Setting, Target, up_to

MAX_ROWS = 20

Offence = Annotated[str, Field(max_length=MAX_NAME, pattern=text_patterns.TRIMMED_LINE)]
Ladder = Annotated[tuple[PenaltyStep, ...], up_to(10, least=1)]

_OFF_IS_EMPTY = BeforeValidator(lambda rows: () if rows is None else rows)
_BASE_PENALTIES: dict[str, Ladder | None] = {
    "cheating": (PenaltyStep.model_construct(points=100, monitor=True),)
}


class Rules(Setting):
    """How one game is played. null turns a rule off."""

    target: Target | None = Field(350, description="Reaching it wins; null plays out the clock.")
    seconds: Seconds | None = Field(1200, description="The round's clock; null for untimed.")
    break_seconds: Seconds | None = Field(None, description="The break after each round but the last.")
    buzzer: Literal["finish_hand", "stop"] = "finish_hand"
    tie: Literal["stands", "extra_hand"] = "stands"
    higher_bid: Literal["last_hand", "whole_game"] | None = Field(
        None, description="A level game goes to the side that bid more. `tie` is for when that is level too."
    )
    max_hands: Hands | None = None
    min_hands: Hands | None = Field(None, description="The buzzer does not end a game before so many.")
    min_hands_for: Literal["buzzer", "every_ending"] = Field(
        "buzzer", description="What `min_hands` holds back."
    )
    floor: Score | None = Field(None, description="A side at or below it, and behind, loses.")
    set_limit: SetLimit | None = None
    min_team_bid: Bid | None = None
    forbidden_bids: Annotated[tuple[Books, ...], up_to(14), _OFF_IS_EMPTY] = ()
    min_table_bid: Annotated[int, Field(strict=True, ge=1, le=26)] | None = None
    set: Literal["minus_bid", "zero"] = "minus_bid"
    bag_points: Annotated[int, Field(strict=True, ge=0, le=1)] = 1
    bag_penalty: BagPenalty | None = None
    too_many_books: TooManyBooks | None = None
    nil: Nil | None = None
    contracts: Annotated[tuple[Contract, ...], up_to(MAX_ROWS), _OFF_IS_EMPTY] = ()
    boston: Boston | None = None
    first_hand: FirstHand | None = None
    deck: AlteredDeck | None = None
    spade_lead: Literal["broken", "any_time"] = "broken"
    first_lead: FirstLead = "dealers_left"
    penalties: Annotated[dict[Offence, Ladder | None], Field(max_length=MAX_ROWS)] | None = Field(
        _BASE_PENALTIES, description="A ladder for each offence. It merges by offence."
    )
    notes: Annotated[tuple[Paragraph, ...], up_to(MAX_NOTES), _OFF_IS_EMPTY] = Field(
        (), description="The organizer's own paragraphs, for the rule sheet."
    )

    def overlaid(self, given: Setting | None) -> Self:
        rules = super().overlaid(given)
        merged = {} if rules.penalties is None else self.ladders | rules.penalties
        return rules.model_copy(
            update={"penalties": {name: steps for name, steps in merged.items() if steps}}
        )

    @property
    def ladders(self) -> dict[str, Ladder]:
        return {offence: steps for offence, steps in (self.penalties or {}).items() if steps}

    @property
    def cards(self) -> Deck:
        return self.deck.cards if self.deck else STANDARD_DECK

    def holds_back_endings(self, hands_played: int) -> bool:
        return self.min_hands_for == "every_ending" and hands_played < (self.min_hands or 0)

    def bids_itself(self, hand: int) -> bool:
        return hand == 1 and self.first_hand is not None and self.first_hand.bids_itself


class GivenRules(Rules):
    """Rules to lay over others. Only the keys given are kept."""

    @model_serializer(mode="wrap")
    def _only_those_given(self, whole: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type would take the place of the fields in the OpenAPI document.
        fields: dict[str, Any] = whole(self)
        return {key: value for key, value in fields.items() if key in self.model_fields_set}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GivenRules) and self.model_dump() == other.model_dump()
