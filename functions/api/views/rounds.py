from collections.abc import Iterator, Sequence
from datetime import datetime
from math import ceil

from pydantic import Field

from core.events import TeamName
from core.notice import Notice
from core.result import EndedBy, GameStatus, Result
from core.round import Round, RoundStatus
from core.seats import Side
from core.settings import Rules
from core.stages.pools import Pools
from core.tournament.tournament import Tournament
from functions.api.views.paging import fitting
from functions.api.views.places import GamePlace, place_fields
from functions.api.views.view import HIDDEN, MEMBERS, View, named
from functions.services.execution.result import ServiceResult
from functions.services.rounds import RoundReport


class SideInBrief(View):
    team: TeamName
    members: list[TeamName] | None = Field(description=MEMBERS)
    score: int | None = Field(description="null if the game is hidden.")

    @staticmethod
    def of(tournament: Tournament, members: Sequence[int], score: int | None = 0) -> "SideInBrief":
        roster = tournament.roster
        return SideInBrief(team=roster.side(members), members=roster.partners(members), score=score)

    @staticmethod
    def both(tournament: Tournament, result: Result, is_hidden: bool) -> Iterator["SideInBrief"]:
        for side in (result.ns, result.ew):
            yield SideInBrief.of(tournament, side.members, None if is_hidden else side.score)


class GameInBrief(GamePlace):
    table: int
    pool: str | None
    version: int
    hidden: bool = Field(description=HIDDEN)
    status: GameStatus
    ends_at: datetime | None = Field(
        description="Its own if it was called, or else the round's, with any extra time."
    )
    ended_by: EndedBy | None
    winner: Side | None
    monitor: bool
    held_count: int
    hand_count: int
    heard_at: datetime | None
    called_at: datetime | None
    confirmed: list[Side]
    from_table: bool = Field(description="Its scores are those that its table sent from paper.")
    damaged: bool = Field(
        description="Its record is lost. Its scores mean nothing until a ruling replaces it."
    )
    ns: SideInBrief
    ew: SideInBrief

    @staticmethod
    def of(read: ServiceResult[object], round: Round, pools: Pools, result: Result) -> "GameInBrief":
        tournament, place = read.tournament, place_fields(read.tournament, round, result)
        is_hidden = read.visibility.hides_game(round.number, place["at_table"])
        outcome = None if is_hidden else result.outcome
        ns, ew = SideInBrief.both(tournament, result, is_hidden)
        return GameInBrief(
            table=result.table,
            pool=pools.by_team.get(result.ns.team),
            version=result.version,
            hidden=is_hidden,
            status=round.status_of(result, read.now),
            ends_at=round.deadline_of(result),
            ended_by=outcome.ended_by if outcome else None,
            winner=outcome.winner if outcome else None,
            monitor=result.monitor,
            held_count=result.held_count,
            hand_count=result.hands,
            heard_at=result.heard_at,
            called_at=result.called_at,
            confirmed=[side for side in Side if result[side].confirmed],
            from_table=result.from_table,
            damaged=result.damaged,
            ns=ns,
            ew=ew,
            **place,
        )


class RoundHeading(View):
    """A round without its games."""

    number: int
    name: str = Field(description='For people: "Round 2", "Semi-finals" or "Final, game 2".')
    stage: int = Field(description="Its stage's place in `stages`, from 1.")
    called: bool = Field(description="Whether its games are called to tables, each with its own clock.")
    progressive: bool = Field(description="Whether its winners move up a table for the next round.")
    version: int
    seed: str | None
    rules: Rules
    status: RoundStatus
    started_at: datetime | None
    ends_at: datetime | None
    paused_seconds_left: int | None
    break_ends_at: datetime | None

    @staticmethod
    def of_round(round: Round, tournament: Tournament, now: datetime) -> "RoundHeading":
        left = round.clock.left if round.clock and round.is_open else None
        plan = tournament.span_of(round.number)
        return RoundHeading(
            number=round.number,
            name=tournament.name_of(round),
            stage=plan.number,
            called=tournament.is_called(round),
            progressive=plan.stage.format.moves_winners_up and round.number + 1 in plan.rounds,
            version=round.version,
            seed=round.seed,
            rules=round.rules,
            status=round.status(now),
            started_at=round.clock.started_at if round.clock else None,
            ends_at=round.ends_at,
            paused_seconds_left=None if left is None else ceil(left.total_seconds()),
            break_ends_at=round.close.break_ends_at if round.close else None,
        )


class RoundView(RoundHeading):
    byes: list[TeamName]
    games: list[GameInBrief]

    @staticmethod
    def of(report: RoundReport, result: ServiceResult[object]) -> "RoundView":
        round, tournament, now = report.round, result.tournament, result.now
        pools = tournament.pools_in(tournament.span_of(round.number))
        return RoundView(
            **dict(RoundHeading.of_round(round, tournament, now)),
            byes=[named(tournament, team) for team in round.pairing.byes],
            games=[
                GameInBrief.of(result, round, pools, report.results.of(match))
                for match in round.pairing.matches
            ],
        )


class ChangedRound(RoundView):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[RoundReport]) -> "ChangedRound":
        return ChangedRound(**dict(RoundView.of(result.value, result)), warnings=result.warnings)


class RoundList(View):
    rounds: list[RoundView]
    next: str | None = Field(
        description="Set only if the rounds pass 5 MB: `GET /rounds?after=` has the rest."
    )

    @staticmethod
    def of(reports: Sequence[RoundReport], result: ServiceResult[object]) -> "RoundList":
        rounds = fitting(RoundView.of(report, result) for report in reports)
        return RoundList(rounds=rounds, next=str(rounds[-1].number) if len(rounds) < len(reports) else None)


class DrawView(RoundList):
    seed: str
    warnings: tuple[Notice, ...]
