"""The score sheet: a game's record, added up from the top. No total is ever patched."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.game.endings import Position, ending, leader
from core.game.log import Penalty
from core.game.record import Record
from core.game.tally import Tally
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
    played_out: bool

    @property
    def hands_counted(self) -> int:
        return sum(line.counted for line in self.lines)


def add_up(record: Record, rules: Rules, closed: EndedBy | None = None) -> Sheet:
    """`closed` is how the round's close ends a game that is still going."""
    tallies = Sides(Tally(), Tally())
    penalties = record.penalties
    lines: list[Line] = []
    outcome = None
    for recorded in record.hands:
        hand = recorded.hand
        if outcome:
            lines.append(Line(hand, Sides(0, 0), tallies, counted=False))
            continue
        ns, ew = score_hand(hand.ns, rules), score_hand(hand.ew, rules)
        its_penalties = [penalty for penalty in penalties if penalty.hand == hand.number]
        tallies = _penalized(Sides(tallies.ns.after(ns), tallies.ew.after(ew)), its_penalties)
        lines.append(Line(hand, Sides(ns.points, ew.points), tallies))
        outcome = ending(Position(recorded, tallies, rules))

    played_out = outcome is not None
    if not played_out:
        tallies = _penalized(tallies, [penalty for penalty in penalties if penalty.hand >= record.next_hand])
        if stopped_by := record.finished or closed:
            outcome = Outcome(stopped_by, leader(tallies))
    return Sheet(tuple(lines), tallies, _forfeit(record.forfeited) or outcome, played_out)


def _penalized(tallies: Sides[Tally], penalties: Sequence[Penalty]) -> Sides[Tally]:
    ns, ew = (sum(penalty.step.points for penalty in penalties if penalty.side is side) for side in Side)
    return Sides(tallies.ns.penalized(ns), tallies.ew.penalized(ew))


def _forfeit(sides: set[Side]) -> Outcome | None:
    if not sides:
        return None
    return Outcome(EndedBy.FORFEIT, next((side for side in Side if side not in sides), None))
