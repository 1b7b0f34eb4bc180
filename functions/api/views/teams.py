from pydantic import Field

from core.events import TeamName
from core.notice import Notice
from core.seats import Seat, Side
from core.tournament.entries import Fixture, schedule
from core.tournament.roster import Team
from core.tournament.team_rulings import players_of
from core.tournament.tournament import TeamStatus, Tournament
from functions.api.views.view import View, named
from functions.services.execution.result import ServiceResult


class TeamView(View):
    id: int
    name: str
    players: tuple[str, ...]
    group: str | None
    fixed_table: int | None
    seed: int | None
    pool: str | None = Field(description="In the latest pools drawn, or else as set by hand.")
    pool_by_hand: bool = Field(
        description="Its pool in a stage yet to start is set, and no draw will move it."
    )
    status: TeamStatus
    member: int | None = Field(description="In a night of a season, its lasting id there.")

    @staticmethod
    def of(tournament: Tournament, team: Team) -> "TeamView":
        return TeamView(
            id=team.id,
            name=team.name,
            players=players_of(tournament, team.id),
            group=team.group,
            fixed_table=team.fixed_table,
            seed=team.seed,
            pool=tournament.latest_pools.by_team.get(team.id, team.pool),
            pool_by_hand=team.pool is not None,
            status=tournament.status_of(team.id),
            member=team.member,
        )


class FixtureView(View):
    round: int
    table: int | None
    called: bool = Field(description="If so, `table` is only the game's number in its round, not its place.")
    side: Side | None
    opponent: TeamName | None
    partner: TeamName | None = Field(description="null where teams enter, as are `opponents` and `seat`.")
    opponents: list[TeamName] | None
    seat: Seat | None
    bye: bool

    @staticmethod
    def of(tournament: Tournament, fixture: Fixture) -> "FixtureView":
        opponent = tournament.roster.side(fixture.opponents) if fixture.opponents else None
        return FixtureView(
            round=fixture.round,
            table=fixture.table,
            called=tournament.is_called(tournament.round(fixture.round)),
            side=fixture.side,
            opponent=opponent,
            partner=named(tournament, fixture.partner) if fixture.partner else None,
            opponents=tournament.roster.partners(fixture.opponents),
            seat=fixture.seat,
            bye=opponent is None,
        )


class ScheduledTeam(TeamView):
    schedule: list[FixtureView]

    @staticmethod
    def with_id(tournament: Tournament, id: int) -> "ScheduledTeam":
        team = TeamView.of(tournament, tournament.team(id))
        return ScheduledTeam(
            **dict(team), schedule=[FixtureView.of(tournament, each) for each in schedule(tournament, id)]
        )


class TeamList(View):
    teams: list[TeamView]


class DeletedTeam(View):
    warnings: tuple[Notice, ...]


class ChangedTeam(ScheduledTeam):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[object], id: int) -> "ChangedTeam":
        return ChangedTeam(**dict(ScheduledTeam.with_id(result.tournament, id)), warnings=result.warnings)
