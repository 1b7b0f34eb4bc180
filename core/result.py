"""A game in brief: all that rounds and standings need to know of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from core.game.clock import Sitting
from core.game.terms import ExtraTime
from core.pairing import Match, Person
from core.seats import Side


class GameStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    TIME_UP = "time_up"
    FINAL = "final"


class EndedBy(StrEnum):
    TARGET = "target"
    TIME = "time"
    FORFEIT = "forfeit"
    ORGANIZER = "organizer"
    MAX_HANDS = "max_hands"
    FLOOR = "floor"
    SET_LIMIT = "set_limit"
    BOSTON = "boston"
    FIRST_HAND = "first_hand"


@dataclass(frozen=True, slots=True)
class Outcome:
    ended_by: EndedBy
    winner: Side | None


@dataclass(frozen=True, slots=True)
class SideResult:
    team: int
    score: int = 0
    penalty_points: int = 0
    confirmed: bool = False
    partner: Person = None
    # The person whose partner left, and so forfeited the game. For them it counts as a sit-out.
    excused: Person = None

    @property
    def members(self) -> tuple[int, ...]:
        return (self.team,) if self.partner is None else (self.team, self.partner)


@dataclass(frozen=True, slots=True)
class Result:
    table: int
    ns: SideResult
    ew: SideResult
    version: int = 0
    hands: int = 0
    outcome: Outcome | None = None
    monitor: bool = False
    held_count: int = 0
    extra_time: tuple[ExtraTime, ...] = ()
    called_at: datetime | None = None
    # When anything was last done to the game, to the second.
    heard_at: datetime | None = None
    # Its record is lost and no ruling has replaced it, so the scores here mean nothing.
    damaged: bool = False
    # Its scores are those that its table sent from paper.
    from_table: bool = False
    # The rest is for a stage that calls its games to tables.
    # None while the game waits. It stays once the table is freed.
    at_table: int | None = None
    sitting: Sitting | None = None
    freed_at: datetime | None = None
    # Whether any play has been entered since the call.
    seated: bool = False

    @staticmethod
    def unplayed(match: Match) -> "Result":
        ns, ew = (
            SideResult(match.ns, partner=match.ns_partner),
            SideResult(match.ew, partner=match.ew_partner),
        )
        return Result(match.table, ns, ew)

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.ns.members + self.ew.members

    def __getitem__(self, side: Side) -> SideResult:
        return self.ns if side is Side.NS else self.ew

    @property
    def winner(self) -> Side | None:
        return self.outcome.winner if self.outcome else None

    @property
    def is_at_table(self) -> bool:
        """Called, and not yet freed."""
        return self.at_table is not None and not self.freed

    @property
    def freed(self) -> bool:
        """Done with, even if a ruling ended it before any call. A correction may have opened it since."""
        return self.freed_at is not None

    @property
    def walkover(self) -> int | None:
        """The team that won by forfeit before a hand was played."""
        is_forfeit = self.outcome is not None and self.outcome.ended_by is EndedBy.FORFEIT
        return self[self.winner].team if is_forfeit and self.winner and not self.hands else None

    @property
    def has_begun(self) -> bool:
        """Of a game that is called: whether it has a table, or anything that another game would lose."""
        is_penalized = self.ns.penalty_points or self.ew.penalty_points or self.monitor
        return bool(
            self.at_table or self.hands or self.held_count or self.outcome or is_penalized or self.damaged
        )

    def undoes(self, earlier: "Result | None") -> bool:
        """Whether the game has since been corrected once done with, or has gone back to waiting."""
        if earlier is None or earlier.freed:
            return earlier is not None and (earlier._verdict != self._verdict or not self.freed)
        return self.at_table is None and not self.freed

    @property
    def _verdict(self) -> tuple[object, ...]:
        return self.ns.score, self.ew.score, self.outcome

    def is_of(self, match: Match) -> bool:
        seated = self.ns.team, self.ew.team, self.ns.partner, self.ew.partner
        return seated == (match.ns, match.ew, match.ns_partner, match.ew_partner)


@dataclass(frozen=True)
class Results:
    """Of one round's games."""

    games: tuple[Result, ...] = ()

    @cached_property
    def by_table(self) -> dict[int, Result]:
        return {result.table: result for result in self.games}

    @cached_property
    def tables_in_use(self) -> frozenset[int]:
        return frozenset([game.at_table for game in self.games if game.at_table and not game.freed_at])

    @cached_property
    def freed_at(self) -> dict[int, datetime]:
        """By team, for the games that are over and have given up their tables.

        This and the next two are for open play, which has no partners and asks at every call.
        """
        return {
            side.team: game.freed_at
            for game in self.games
            if game.freed_at and game.outcome
            for side in (game.ns, game.ew)
        }

    @cached_property
    def winners(self) -> frozenset[int]:
        return frozenset(
            [game[side].team for game in self.games if game.outcome and (side := game.outcome.winner)]
        )

    @cached_property
    def level(self) -> frozenset[int]:
        """The teams of the games that ended in a tie. If both forfeit, both have lost."""
        unwon = [(game, game.outcome) for game in self.games if game.outcome and not game.outcome.winner]
        ties = [game for game, outcome in unwon if outcome.ended_by is not EndedBy.FORFEIT]
        return frozenset(team for game in ties for team in (game.ns.team, game.ew.team))

    def of(self, match: Match) -> Result:
        result = self.by_table.get(match.table)
        return result if result and result.is_of(match) else Result.unplayed(match)

    def updated(self, *results: Result) -> "Results":
        """These results with the given ones in place, except where a later version is already here."""
        games = dict(self.by_table)
        for result in results:
            if result.table not in games or games[result.table].version <= result.version:
                games[result.table] = result
        return Results(tuple(games[table] for table in sorted(games)))


NO_RESULTS = Results()
# By the round's number.
ResultsByRound = Mapping[int, Results]
