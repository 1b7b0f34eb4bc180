"""The score sheet: a game's record, added up from the top. No total is ever patched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from core.game.endings import Position, ending, leader
from core.game.log import HandRecorded
from core.game.record import Record
from core.game.tally import Tally
from core.game.terms import PaperResult, Penalty
from core.hand import Hand
from core.result import EndedBy, Outcome
from core.scoring import Sanctions, score_hand
from core.seats import Side, Sides
from core.settings import Rules

_START = Sides(Tally(), Tally())
_NO_SANCTIONS = Sides(Sanctions(), Sanctions())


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

    @property
    def settled(self) -> tuple[Line, ...]:
        """The lines that one more hand cannot change. A level score may be an ending that was put off."""
        is_open = self.outcome is None and self.lines and leader(self.lines[-1].tallies)
        return self.lines if is_open else ()

    def tallies_before(self, hand: int) -> Sides[Tally]:
        return self.lines[hand - 2].tallies if hand > 1 else _START


def add_up(
    record: Record, rules: Rules, closed: EndedBy | None = None, settled: Sequence[Line] = ()
) -> Sheet:
    """`closed` is how the round's close ends a game that is still going. `settled` lines are reused."""
    paper = record.paper_result
    sheet = _from_paper(record, paper) if paper else _from_hands(record, rules, settled)
    if forfeited := _forfeited(record, sheet):
        winner = next((side for side in Side if side not in forfeited), None)
        return replace(sheet, outcome=Outcome(EndedBy.FORFEIT, winner))
    if sheet.outcome is None and (stopped_by := _stopped_by(record, sheet, rules) or closed):
        return replace(sheet, outcome=Outcome(stopped_by, leader(sheet.tallies)))
    return sheet


def deficits(tallies: Sides[Tally]) -> Sides[int]:
    return Sides(tallies.ew.score - tallies.ns.score, tallies.ns.score - tallies.ew.score)


def needs_extra_hand(tallies: Sides[Tally], rules: Rules) -> bool:
    return rules.tie == "extra_hand" and leader(tallies) is None


def _from_hands(record: Record, rules: Rules, settled: Sequence[Line]) -> Sheet:
    tallies, penalties = settled[-1].tallies if settled else _START, record.penalties
    lines, hands = list(settled), record.hands[len(settled) :]
    # How the game would have ended, had it not been level.
    overtime: EndedBy | None = None
    for recorded, following in zip_longest(hands, hands[1:]):
        hand = recorded.hand
        its_penalties = [penalty for penalty in penalties if penalty.hand == hand.number]
        if _is_after_the_stop(recorded, (tallies, _penalized(tallies, its_penalties)), rules):
            return _ended(record, lines, tallies, Outcome(EndedBy.TIME, leader(tallies)))
        sanctions = _sanctions(its_penalties)
        lines.append(_line(hand, tallies, sanctions, its_penalties, rules))
        tallies = lines[-1].tallies
        outcome = ending(
            Position(recorded, sanctions, tallies, rules, bool(following and following.admitted))
        )
        outcome = outcome or (Outcome(overtime, leader(tallies)) if overtime else None)
        if outcome and outcome.winner is None and needs_extra_hand(tallies, rules):
            overtime = outcome.ended_by
        elif outcome:
            return _ended(record, lines, tallies, outcome)
    under_way = [penalty for penalty in penalties if penalty.hand >= record.next_hand]
    return Sheet(tuple(lines), _penalized(tallies, under_way), None)


def _is_after_the_stop(recorded: HandRecorded, before: Sequence[Sides[Tally]], rules: Rules) -> bool:
    """A hand taken only because the game was level does not count once a correction shows that it was not."""
    if rules.buzzer != "stop" or recorded.admitted or not recorded.after_buzzer:
        return False
    return recorded.hand.number > (rules.min_hands or 0) and not any(
        needs_extra_hand(each, rules) for each in before
    )


def _ended(record: Record, lines: list[Line], tallies: Sides[Tally], outcome: Outcome) -> Sheet:
    return Sheet((*lines, *_uncounted(record, tallies, after=len(lines))), tallies, outcome, played_out=True)


def _forfeited(record: Record, sheet: Sheet) -> set[Side]:
    counted = (each for each in record.penalties if not sheet.played_out or each.hand <= sheet.hands_counted)
    return record.forfeited | {penalty.side for penalty in counted if penalty.step.forfeit}


def _from_paper(record: Record, paper: PaperResult) -> Sheet:
    tallies = _penalized(Sides(Tally(paper.ns), Tally(paper.ew)), record.penalties)
    return Sheet(_uncounted(record, tallies, after=0), tallies, Outcome(EndedBy.ORGANIZER, leader(tallies)))


def _stopped_by(record: Record, sheet: Sheet, rules: Rules) -> EndedBy | None:
    return None if needs_extra_hand(sheet.tallies, rules) else record.finished


def _line(
    hand: Hand, before: Sides[Tally], sanctions: Sides[Sanctions], penalties: Sequence[Penalty], rules: Rules
) -> Line:
    behind = deficits(before)
    ns = before.ns.after(score_hand(hand.ns, behind.ns, sanctions.ns, rules), rules)
    ew = before.ew.after(score_hand(hand.ew, behind.ew, sanctions.ew, rules), rules)
    points = Sides(ns.score - before.ns.score, ew.score - before.ew.score)
    return Line(hand, points, _penalized(Sides(ns, ew), penalties))


def _uncounted(record: Record, tallies: Sides[Tally], after: int) -> tuple[Line, ...]:
    return tuple(
        Line(recorded.hand, Sides(0, 0), tallies, counted=False) for recorded in record.hands[after:]
    )


def _sanctions(penalties: Sequence[Penalty]) -> Sides[Sanctions]:
    if not penalties:
        return _NO_SANCTIONS
    ns, ew = ([penalty.step for penalty in penalties if penalty.side is side] for side in Side)
    return Sides(Sanctions.of(ns, ew), Sanctions.of(ew, ns))


def _penalized(tallies: Sides[Tally], penalties: Sequence[Penalty]) -> Sides[Tally]:
    if not penalties:
        return tallies
    ns, ew = (sum(penalty.step.points for penalty in penalties if penalty.side is side) for side in Side)
    return Sides(tallies.ns.penalized(ns), tallies.ew.penalized(ew))
