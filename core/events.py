"""What the rules announce. An event is stored by the write that causes it, and published from there."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.hand import Hand
from core.pairing import Person
from core.result import GameStatus, Result
from core.round import Round
from core.seats import Side

RoundEventType = Literal[
    "round.drawn",
    "round.started",
    "round.paused",
    "round.resumed",
    "round.extended",
    "round.warning",
    "round.expired",
    "round.closed",
]
GameEventType = Literal[
    "game.called",
    "bids.placed",
    "hand.recorded",
    "hand.held",
    "game.penalized",
    "game.extended",
    "game.warning",
    "game.expired",
    "game.finished",
    "game.corrected",
    "game.confirmed",
    "game.director_called",
    "game.call_cleared",
]
TeamEventType = Literal["team.withdrawn", "team.disqualified", "teams.changed"]
TournamentEventType = Literal["tournament.changed", "tournament.finished", "tournament.revealed"]


@dataclass(frozen=True, slots=True)
class RoundEvent:
    type: RoundEventType
    at: datetime
    round: int
    version: int
    ends_at: datetime | None

    @staticmethod
    def of(type: RoundEventType, round: Round, at: datetime) -> "RoundEvent":
        return RoundEvent(type, at, round.number, round.version, round.ends_at)


@dataclass(frozen=True, slots=True)
class TeamScore:
    team: int
    score: int
    partner: Person = None

    @property
    def members(self) -> tuple[int, ...]:
        return (self.team,) if self.partner is None else (self.team, self.partner)


@dataclass(frozen=True, slots=True)
class GameEvent:
    type: GameEventType
    at: datetime
    round: int
    table: int
    version: int
    status: GameStatus
    winner: Side | None
    ns: TeamScore
    ew: TeamScore
    # The side that confirmed.
    side: Side | None = None
    # The hand that was bid, which has no tricks yet.
    bids: Hand | None = None
    # In a stage that calls its games to tables.
    at_table: int | None = None

    @staticmethod
    def of(
        type: GameEventType,
        round: Round,
        result: Result,
        at: datetime,
        side: Side | None = None,
        bids: Hand | None = None,
    ) -> "GameEvent":
        ns, ew = (TeamScore(each.team, each.score, each.partner) for each in (result.ns, result.ew))
        status = round.status_of(result, at)
        return GameEvent(
            type,
            at,
            round.number,
            result.table,
            result.version,
            status,
            result.winner,
            ns,
            ew,
            side,
            bids,
            result.at_table,
        )


@dataclass(frozen=True, slots=True)
class TeamName:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class TeamEvent:
    type: TeamEventType
    at: datetime
    # None when several teams changed at once.
    team: TeamName | None


@dataclass(frozen=True, slots=True)
class TournamentEvent:
    type: TournamentEventType
    at: datetime


Event = Annotated[RoundEvent | GameEvent | TeamEvent | TournamentEvent, Field(discriminator="type")]
