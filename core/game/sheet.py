"""The score sheet: a game's record, added up from the top. No total is ever patched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from core.game.endings import Position, ending, leader
from core.game.record import Record
from core.game.tally import Tally
from core.game.terms import PaperResult, Penalty
from core.hand import Hand
from core.result import EndedBy, Outcome
from core.scoring import score_hand
from core.seats import Side, Sides
from core.settings import Rules


@dataclass(frozen=True, slots=True)
class Line:
    hand: Hand
    points: Sides[int]
    tallies: Sides[Tally]
    # False when the game turns out to have ended before this hand.
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Sheet:
    lines: tuple[Line, ...]
    tallies: Sides[Tally]
    outcome: Outcome | None
    # Whether a hand ended the game, as against someone stopping it.
    played_out: bool = False

    @property
    def hands_counted(self) -> int:
        return sum(line.counted for line in self.lines)


def add_up(record: Record, rules: Rules, closed: EndedBy | None = None) -> Sheet:
    """`closed` is how the round's close ends a game that is still going."""
    paper = record.paper_result
    sheet = _from_paper(record, paper) if paper else _from_hands(record, rules, record.finished or closed)
    forfeit = _forfeit(record.forfeited)
    return replace(sheet, outcome=forfeit) if forfeit else sheet


def _from_hands(record: Record, rules: Rules, stopped_by: EndedBy | None) -> Sheet:
    tallies = Sides(Tally(), Tally())
    penalties = record.penalties
    lines: list[Line] = []
    for recorded, following in zip_longest(record.hands, record.hands[1:]):
        hand = recorded.hand
        line = _line(hand, tallies, [penalty for penalty in penalties if penalty.hand == hand.number], rules)
        lines.append(line)
        tallies = line.tallies
        if outcome := ending(
            Position(recorded, tallies, rules, is_followed=bool(following and following.admitted))
        ):
            return Sheet(
                (*lines, *_uncounted(record, tallies, after=hand.number)), tallies, outcome, played_out=True
            )
    tallies = _penalized(tallies, [penalty for penalty in penalties if penalty.hand >= record.next_hand])
    return Sheet(tuple(lines), tallies, Outcome(stopped_by, leader(tallies)) if stopped_by else None)


def _from_paper(record: Record, paper: PaperResult) -> Sheet:
    tallies = _penalized(Sides(Tally(paper.ns), Tally(paper.ew)), record.penalties)
    return Sheet(_uncounted(record, tallies, after=0), tallies, Outcome(EndedBy.ORGANIZER, leader(tallies)))


def _line(hand: Hand, before: Sides[Tally], penalties: Sequence[Penalty], rules: Rules) -> Line:
    ns, ew = (
        score_hand(hand[side], sum(each.step.books for each in penalties if each.side is side), rules)
        for side in Side
    )
    tallies = _penalized(Sides(before.ns.after(ns), before.ew.after(ew)), penalties)
    return Line(hand, Sides(ns.points, ew.points), tallies)


def _uncounted(record: Record, tallies: Sides[Tally], after: int) -> tuple[Line, ...]:
    return tuple(
        Line(recorded.hand, Sides(0, 0), tallies, counted=False) for recorded in record.hands[after:]
    )


def _penalized(tallies: Sides[Tally], penalties: Sequence[Penalty]) -> Sides[Tally]:
    ns, ew = (sum(penalty.step.points for penalty in penalties if penalty.side is side) for side in Side)
    return Sides(tallies.ns.penalized(ns), tallies.ew.penalized(ew))


def _forfeit(sides: set[Side]) -> Outcome | None:
    if not sides:
        return None
    return Outcome(EndedBy.FORFEIT, next((side for side in Side if side not in sides), None))
