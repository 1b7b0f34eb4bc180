"""One game, as a scorer with the rule sheet would keep it. Times are seconds into the day."""

from copy import copy
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

SIDES = ("ns", "ew")


class Figures(NamedTuple):
    number: int
    ns_bid: int
    ew_bid: int
    ns_tricks: int

    def points(self, side, books_lost):
        bid, tricks = (self.ns_bid, self.ns_tricks) if side == "ns" else (self.ew_bid, 13 - self.ns_tricks)
        bags = tricks - books_lost - bid
        return 10 * bid + bags if bags >= 0 else -10 * bid


@dataclass
class Line:
    figures: Figures
    after_buzzer: bool = False
    # Taken on an official's word, whatever the clock said.
    admitted: bool = False
    corrected_by_official: bool = False
    struck: bool = False
    earlier: list = field(default_factory=list)


class Penalty(NamedTuple):
    side: str
    hand: int
    points: int
    books: int


class Forfeit(NamedTuple):
    sides: tuple


class Paper(NamedTuple):
    scores: dict
    keeps_penalties: bool


class ExtraTime(NamedTuple):
    seconds: int
    granted_at: int


@dataclass
class Score:
    points: dict = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    docked: dict = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    hands: int = 0
    ended_by: str | None = None
    ended_on_a_hand: bool = False
    forfeited: frozenset = frozenset()

    @property
    def winner(self):
        if self.forfeited:
            return next((side for side in SIDES if side not in self.forfeited), None)
        if self.ended_by and self.points["ns"] != self.points["ew"]:
            return max(SIDES, key=self.points.get)
        return None

    def dock(self, penalties):
        for penalty in penalties:
            self.points[penalty.side] -= penalty.points
            self.docked[penalty.side] += penalty.points


class Game:
    def __init__(self, round, table, ns, ew):
        self.round, self.table, self.teams = round, table, {"ns": ns, "ew": ew}
        self.lines, self.highest = [], 0
        self.held, self.ever_held = [], set()
        # Those in force, by id, earliest first; and when each was given, bar the forfeits of leavers.
        self.rulings, self.ruled_at = {}, {}
        self.finished, self.finished_by_table = None, False

    @property
    def next_hand(self):
        return len(self.lines) + 1

    def ruled(self, kind):
        return [ruling for ruling in self.rulings.values() if isinstance(ruling, kind)]

    def penalties(self):
        """Those given since any paper result that did not keep them."""
        standing = []
        for ruling in self.ruled(Penalty | Paper):
            if isinstance(ruling, Penalty):
                standing.append(ruling)
            elif not ruling.keeps_penalties:
                standing.clear()
        return standing

    def score(self):
        if papers := self.ruled(Paper):
            score = Score(dict(papers[-1].scores), ended_by="organizer")
            score.dock(self.penalties())
        else:
            score = self._add_up_hands()
        score.forfeited = frozenset(side for forfeit in self.ruled(Forfeit) for side in forfeit.sides)
        if score.forfeited:
            score.ended_by = "forfeit"
        return score

    def _add_up_hands(self):
        score, penalties = Score(), self.penalties()
        played = [line for line in self.lines if not line.struck]
        for line, following in zip_longest(played, played[1:]):
            # With those given during any struck hands just before it.
            number = line.figures.number
            given = [penalty for penalty in penalties if score.hands < penalty.hand <= number]
            for side in SIDES:
                books = sum(penalty.books for penalty in given if penalty.side == side)
                score.points[side] += line.figures.points(side, books)
            score.dock(given)
            score.hands = number
            low, high = sorted(score.points.values())
            one_more_admitted = following and following.admitted
            if high >= self.round.target and high > low:
                score.ended_by = "target"
            elif line.after_buzzer and not one_more_admitted:
                score.ended_by = "time"
            if score.ended_by:
                score.ended_on_a_hand = True
                return score
        score.dock(penalty for penalty in penalties if penalty.hand > score.hands)
        score.ended_by = self.finished or self.round.closed
        return score

    @property
    def is_final(self):
        return self.score().ended_by is not None

    def is_over_for(self, team, ids):
        """Its opponent's forfeit does not spare a team that leaves."""
        forfeits = {id: each for id, each in self.rulings.items() if isinstance(each, Forfeit)}
        opponents = {id for id, each in forfeits.items() if team not in map(self.teams.get, each.sides)}
        return self.is_over_with([id for id in ids if id not in opponents])

    def is_over_with(self, ids):
        """Were these its only rulings, and its round still open."""
        game = copy(self)
        game.round, game.rulings = copy(self.round), {id: self.rulings[id] for id in ids}
        game.round.closed = None
        return game.is_final

    @property
    def is_decided(self):
        """No further hand could change it."""
        return bool(self.ruled(Forfeit | Paper)) or self.score().ended_by == "target"

    @property
    def has_a_score(self):
        return bool(self.lines or self.held or self.ruled(Paper))

    def is_time_up(self, time):
        buzzer = self.round.ends_at
        if buzzer is None:
            return False
        for extra in self.ruled(ExtraTime):
            buzzer = max(buzzer, extra.granted_at) + extra.seconds
        return time >= buzzer

    def status(self, now):
        return "final" if self.is_final else "time_up" if self.is_time_up(now) else "playing"

    def knows(self, figures):
        return any(figures in (line.figures, *line.earlier) for line in self.lines)

    def hand_for_a_penalty(self):
        """The one being played or, in a finished game, the last."""
        score = self.score()
        cut_short = not score.ended_on_a_hand and any(each.hand > score.hands for each in self.penalties())
        return max(score.hands, 1) if score.ended_by and not cut_short else score.hands + 1

    def table_may_change(self, number):
        line = self.lines[number - 1]
        return number == self.highest and not (
            self.round.closed or line.admitted or line.corrected_by_official
        )

    def write(self, line):
        self.lines.append(line)
        self.highest = max(self.highest, len(self.lines))

    def post(self, line):
        self.write(line)
        self.held = [figures for figures in self.held if figures != line.figures]

    def admit(self, figures):
        self.write(Line(figures, bool(self.lines) and self.lines[-1].after_buzzer, admitted=True))

    def hold(self, figures):
        could_have_been_played = self.round.closed or (self.finished and not self.is_decided)
        if could_have_been_played and figures not in self.ever_held:
            self.held.append(figures)
            self.ever_held.add(figures)
