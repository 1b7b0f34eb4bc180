from datetime import datetime

from core.game.record import Record
from core.game.sheet import Line
from core.hand import Figures, Hand
from core.seats import Seat, Side
from functions.api.views.view import View


class FiguresView(View):
    bids: tuple[int, ...]
    blind: tuple[bool, ...]
    tricks: tuple[int, ...]

    @staticmethod
    def of(figures: Figures) -> "FiguresView":
        return FiguresView(bids=figures.bids, blind=_blind(figures), tricks=figures.tricks)


class PostedHandView(View):
    """A hand that has not been scored."""

    number: int
    ns: FiguresView
    ew: FiguresView
    dealer: Seat | None
    played_at: datetime | None
    plays: tuple[str, ...] | None

    @staticmethod
    def of(hand: Hand) -> "PostedHandView":
        return PostedHandView(
            number=hand.number,
            ns=FiguresView.of(hand.ns),
            ew=FiguresView.of(hand.ew),
            dealer=hand.dealer,
            played_at=hand.played_at,
            plays=hand.plays,
        )


class ScoredFiguresView(FiguresView):
    points: int
    score: int

    @staticmethod
    def on(line: Line, side: Side) -> "ScoredFiguresView":
        figures = line.hand[side]
        return ScoredFiguresView(
            bids=figures.bids,
            blind=_blind(figures),
            tricks=figures.tricks,
            points=line.points[side],
            score=line.tallies[side].score,
        )


class HandView(PostedHandView):
    ns: ScoredFiguresView
    ew: ScoredFiguresView
    counted: bool

    @staticmethod
    def on(line: Line, record: Record) -> "HandView":
        hand = line.hand
        return HandView(
            number=hand.number,
            counted=line.counted,
            ns=ScoredFiguresView.on(line, Side.NS),
            ew=ScoredFiguresView.on(line, Side.EW),
            dealer=hand.dealer or record.turn_to_deal(hand.number),
            played_at=hand.played_at,
            plays=hand.plays,
        )


def _blind(figures: Figures) -> tuple[bool, ...]:
    return figures.blind or (False,) * len(figures.bids)
