from datetime import datetime
from functools import cache

from pydantic import Field

from core.calling.free_teams import free_teams
from core.calling.queue import Fixture, Queue
from core.calling.state import CallingState
from core.calling.warnings import queue_warnings
from core.events import TeamName
from core.notice import Notice
from core.result import GameStatus
from core.seats import Side
from functions.api.views.places import GamePlace, place_fields
from functions.api.views.rounds import SideInBrief
from functions.api.views.view import HIDDEN, View, named
from functions.services.queue import AtPlay, QueueReport

# Of games with a time, and again of those without. It is room for every team's next game in a full field.
MOST_LISTED = 2_048


class PlayingGame(GamePlace):
    round: int
    round_name: str
    table: int = Field(description="Its number in its round.")
    version: int
    hidden: bool = Field(description=HIDDEN)
    ns: SideInBrief
    ew: SideInBrief
    status: GameStatus
    ends_at: datetime | None
    hands: int
    frees_at: datetime | None = Field(description="Once it is over: when it gives up its table.")

    @staticmethod
    def of(report: QueueReport, table: int, game: AtPlay, name: str) -> "PlayingGame":
        tournament, round, result = report.queue.tournament, game.round, game.result
        is_hidden = report.visibility.hides_game(round.number, table)
        ns, ew = SideInBrief.both(tournament, result, is_hidden)
        return PlayingGame(
            round=round.number,
            round_name=name,
            table=result.table,
            version=result.version,
            hidden=is_hidden,
            ns=ns,
            ew=ew,
            status=round.status_of(result, report.at),
            ends_at=round.deadline_of(result),
            hands=result.hands,
            frees_at=game.frees_at,
            # A game whose record is damaged no longer knows its table.
            **place_fields(tournament, round, result) | {"at_table": table},
        )


class WaitingGame(View):
    round: int
    round_name: str
    table: int = Field(description="Its number in its round.")
    at_table: None = None
    ns: SideInBrief
    ew: SideInBrief
    expected_at: datetime | None = Field(description="Its likely call. Null while it is passed over.")
    held: bool = Field(description="The organizer has held it back.")
    absent: list[int] = Field(description="The ids of its teams that are not there.")

    @staticmethod
    def of(queue: Queue, game: Fixture, expected_at: datetime | None, name: str) -> "WaitingGame":
        ns, ew = (SideInBrief.of(queue.tournament, game.match.members(side)) for side in Side)
        return WaitingGame(
            round=game.round.number,
            round_name=name,
            table=game.match.table,
            ns=ns,
            ew=ew,
            expected_at=expected_at,
            held=queue.is_held(game),
            absent=queue.missing(game),
        )


class WaitingTeam(View):
    id: int
    name: str
    since: datetime = Field(description="When its wait began.")
    expected_at: datetime | None = Field(description="Its likely call. Null if it is unlikely to have one.")


class QueueView(View):
    state: CallingState
    tables: int = Field(description="How many the stage has, with those that are closed.")
    closed_tables: list[int]
    expected_finish: datetime | None = Field(description="Of the stage.")
    playing: list[PlayingGame] = Field(description="By table.")
    waiting: list[WaitingGame] = Field(
        description=f"The next {MOST_LISTED:,} in the likely order of their calls, then those passed over."
    )
    waiting_count: int = Field(description="With any that are too far back to be listed.")
    free_teams: list[WaitingTeam] = Field(description="In open play: those with no game, longest wait first.")
    calls_end_at: datetime | None = Field(description="Open play's deadline. Null while a pause holds it.")
    may_buy_back: list[TeamName] = Field(description="In open play: those that `max_losses` has stopped.")
    warnings: tuple[Notice, ...]

    @staticmethod
    def of(report: QueueReport) -> "QueueView":
        queue, forecast = report.queue, report.forecast
        tournament = queue.tournament
        name = cache(lambda number: tournament.name_of(tournament.round(number)))
        timed = [each for each in forecast.waiting if each[1]]
        listed = (*timed[:MOST_LISTED], *forecast.waiting[len(timed) :][:MOST_LISTED])
        play = tournament.open_play
        stopped = play.stopped if play and queue.state is not CallingState.STOPPED else ()
        return QueueView(
            state=queue.state,
            tables=queue.plan.stage.tables or 0,
            closed_tables=list(tournament.closed_tables),
            expected_finish=forecast.finish,
            playing=[
                PlayingGame.of(report, table, game, name(game.round.number))
                for table, game in report.playing.items()
            ],
            waiting=[WaitingGame.of(queue, game, at, name(game.round.number)) for game, at in listed],
            waiting_count=len(forecast.waiting),
            free_teams=[
                WaitingTeam(
                    id=team.id, name=tournament.roster.team(team.id).name, since=team.since, expected_at=at
                )
                for team, at in free_teams(queue, forecast, report.at)
            ],
            calls_end_at=play.deadline.at if play else None,
            may_buy_back=[named(tournament, team) for team in stopped],
            warnings=queue_warnings(queue),
        )
