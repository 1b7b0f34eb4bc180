"""The rules that take more than one figure to say."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from core import text_patterns
from core.cards import Deck, altered_deck
from core.settings.setting import Bid, Books, Hands, Loss, Points, Setting, Target, up_to

Card = Annotated[str, Field(pattern=text_patterns.CARD)]


class SetLimit(Setting):
    """A side that is set so often loses, whatever the score."""

    total: Hands | None = None
    in_a_row: Hands | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.total or self.in_a_row):
            raise ValueError("Give a number of sets in total, in a row, or both.")
        return self


class BagPenalty(Setting):
    every: Annotated[int, Field(strict=True, ge=1, le=1_000)] = 10
    points: Points = 100


class TooManyBooks(Setting):
    """A side that passes its bid by too much is set."""

    double_bid: StrictBool = Field(False, description="Taking twice the bid, or more, is a set.")
    bags: Annotated[int, Field(strict=True, ge=1, le=12)] | None = Field(
        None, description="Taking so many bags in one hand, or more, is a set."
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.double_bid or self.bags):
            raise ValueError("Say what sets a side: double its bid, a number of bags, or both.")
        return self

    def sets(self, bid: int, tricks: int) -> bool:
        return (self.double_bid and tricks >= 2 * bid) or (
            self.bags is not None and tricks - bid >= self.bags
        )


class Nil(Setting):
    points: Points = 100
    blind_points: Points | None = Field(None, description="Without it, there is no blind nil.")
    failed_tricks: Literal["help", "bags", "ignored"] = "bags"


class Contract(Setting):
    """A special bid for a side. Made, it earns no bags. A sum that is left out is the ordinary one."""

    bids: tuple[Bid, Bid] = Field(description="The lowest and the highest total that it covers.")
    blind: StrictBool = False
    behind: Target | None = Field(None, description="The side must be losing by so much.")
    made: Points | None = None
    set: Loss | None = None
    made_per_book: Points | None = None
    set_per_book: Loss | None = None

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.bids[0] > self.bids[1]:
            raise ValueError("Its bids go from the lowest to the highest.")
        if None not in (self.made, self.made_per_book) or None not in (self.set, self.set_per_book):
            raise ValueError("A contract pays a flat sum or by the book, not both.")
        return self

    def covers(self, bid: int) -> bool:
        return self.bids[0] <= bid <= self.bids[1]


class Boston(Setting):
    """For a side that takes all 13 tricks."""

    points: Points | None = Field(None, description="In place of the hand's ordinary score.")
    wins: StrictBool = False


class FirstHand(Setting):
    bids_itself: StrictBool = Field(False, description="Hand 1 has no bids, and pays 10 a trick.")
    # From 7, one side or the other would always lose at once.
    min_books: Annotated[int, Field(strict=True, ge=1, le=6)] | None = None


class AlteredDeck(Setting):
    top_trumps: Annotated[tuple[Card, ...], up_to(54)] = Field((), description="Highest first.")
    without: Annotated[tuple[Card, ...], up_to(54)] = ()

    @model_validator(mode="after")
    def _leaves_52_cards(self) -> Self:
        named = (*self.top_trumps, *self.without)
        if twice := [card for card in named if named.count(card) > 1]:
            raise ValueError(f"{twice[0]} is named twice.")
        if (cards := len(self.cards.cards)) != 52:
            raise ValueError(f"That leaves {cards} cards; a deck has 52. Take one out for each joker.")
        return self

    @cached_property
    def cards(self) -> Deck:
        return altered_deck(self.top_trumps, self.without)


class PenaltyStep(Setting):
    """One rung of an offence's ladder. An empty one is a warning."""

    points: Points = 0
    books: Books = Field(0, description="Taken off the side's tricks when the hand is scored.")
    to_opponents: StrictBool = Field(False, description="The books are handed over.")
    set: StrictBool = False
    opponents_make: StrictBool = Field(False, description="The other side scores at least its bid.")
    forfeit: StrictBool = False
    disqualify: StrictBool = False
    monitor: StrictBool = False

    @model_validator(mode="after")
    def _has_books_to_hand_over(self) -> Self:
        if self.to_opponents and not self.books:
            raise ValueError("There are no books to hand over to the opponents. Say how many.")
        return self
