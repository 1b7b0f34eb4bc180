"""Hands as posted. These hold a hand to its shape; the rules judge its figures."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, StrictBool, WithJsonSchema, model_validator

from core.game.checks import Seated
from core.hand import TRICKS, Figures, Hand
from core.limits import MAX_ENTRY_ID, MAX_HANDS
from core.presets import preset
from core.refusals import InvalidField
from core.seats import Seat, Sides
from core.settings import Rules, Settings
from core.settings.setting import up_to
from functions.api.bodies.fields import Body, Name, Number, Partners, Reason, Time


def _per_partner(item: dict[str, object]) -> WithJsonSchema:
    """The schema shows what the rules accept. More is let through, for them to refuse in their words."""
    return WithJsonSchema({"type": "array", "items": item, "maxItems": 2})


Counts = Annotated[
    tuple[Annotated[int, Field(strict=True, ge=-999, le=999)], ...],
    up_to(4),
    _per_partner({"type": "integer", "minimum": 0, "maximum": TRICKS}),
]
Flags = Annotated[tuple[StrictBool, ...], up_to(4), _per_partner({"type": "boolean"})]
EntryId = Annotated[str, Field(min_length=1, max_length=MAX_ENTRY_ID)]
Cards = Annotated[tuple[Annotated[str, Field(max_length=8)], ...], up_to(104)]


class PostedSide(Body):
    model_config = ConfigDict(json_schema_extra={"required": ["bids"]})

    bids: Counts = Field(
        default_factory=tuple,
        description="One figure for each partner, or one for the side. Empty only if the hand bids itself.",
    )
    tricks: Counts | None = Field(
        None,
        description="One figure for each partner, or one for the side. The two sides' add up to 13. "
        "A played hand needs them, unless it has `plays`.",
    )
    blind: Flags | None = Field(None, description="For each figure in `bids`, whether it was bid blind.")
    team: Number | None = Field(None, description="The team that the tablet takes to be sitting here.")
    members: Partners | None = Field(
        None, description="Where people enter alone: both of them, in any order."
    )

    @model_validator(mode="after")
    def _a_flag_for_each_bid(self) -> Self:
        if self.blind is not None and len(self.blind) != len(self.bids):
            raise ValueError("`blind` must be as long as `bids`.")
        return self

    @property
    def seated(self) -> Seated:
        return (*(self.members or ()), *([self.team] if self.team else ()))

    def figures(self) -> Figures:
        return Figures(self.bids, self.tricks or (), self.blind if self.blind and any(self.blind) else ())


class HandFields(Body):
    ns: PostedSide
    ew: PostedSide
    dealer: Seat | None = None
    leader: Seat | None = Field(None, description="With `plays`, where the 2 of clubs leads: who led it.")
    plays: Cards | None = Field(None, description='The 52 cards in the order played, such as "SA" and "HT".')
    played_at: Time | None = Field(None, description="When its last trick was taken; by default, now.")
    entry_id: EntryId | None = Field(
        None, description="The device's own id for it, by which a retry is known."
    )
    reason: Reason | None = None

    def numbered(self, number: int) -> Hand:
        return Hand(
            number,
            self.ns.figures(),
            self.ew.figures(),
            self.dealer,
            self.plays,
            self.played_at,
            self.entry_id,
            self.leader,
        )

    @property
    def teams(self) -> Sides[Seated]:
        return Sides(self.ns.seated, self.ew.seated)


class PostedHand(HandFields):
    number: Number = Field(
        description="The hand's place in its game, from 1: send the game's `next_hand`. "
        "A hand that is sent twice with the same number and figures counts once."
    )

    def hand(self) -> Hand:
        return self.numbered(self.number)


class PostedBids(PostedHand):
    """A hand with no tricks yet."""

    @model_validator(mode="after")
    def _not_yet_played(self) -> Self:
        if self.ns.tricks or self.ew.tricks or self.plays:
            raise ValueError("Bids come without `tricks` or `plays`. Post a played hand to /hands.")
        return self


class HandInPlace(HandFields):
    """A hand whose place already says its number."""

    number: Number | None = Field(None, description="If given, it must agree with the hand's place.")

    def in_place(self, number: int) -> Hand:
        if self.number not in (None, number):
            raise InvalidField("number", f"The address says that this is hand {number}.")
        return self.numbered(number)


class WithReason(Body):
    reason: Reason | None = None


class HandsToScore(Body):
    preset: Name = "base"
    rules: Rules | None = None
    hands: Annotated[list[HandInPlace], Field(max_length=MAX_HANDS)]

    def settings(self) -> Settings:
        """Nothing is saved, so these may describe a game that would never end."""
        settings = preset(self.preset)
        return settings.model_copy(update={"rules": settings.rules.overlaid(self.rules)})

    def in_order(self) -> list[Hand]:
        return [hand.numbered(hand.number or place) for place, hand in enumerate(self.hands, 1)]
