from datetime import datetime

from pydantic import Field

from core.events import TeamName
from core.season.scoring import Scoring
from core.season.season import Member, Season
from core.season.standings import Earned, SeasonPlace
from core.settings import Settings
from core.tournament.tournament import TournamentStatus
from functions.api.replies import Reply
from functions.api.views.csv_file import csv_file
from functions.api.views.registration import RosterReport
from functions.api.views.view import View
from functions.services.seasons.members import Admitted
from functions.services.seasons.seasons import SeasonWithToken
from functions.services.seasons.service import SeasonTable
from infra.spreadsheets.writing import Cell


class MemberView(View):
    id: int
    name: str
    players: tuple[str, ...]
    group: str | None
    fixed_table: int | None
    seed: int | None

    @staticmethod
    def of(member: Member) -> "MemberView":
        return MemberView.model_validate(member, from_attributes=True)


class AddedMembers(RosterReport):
    members: list[MemberView]

    @staticmethod
    def of(admitted: Admitted) -> "AddedMembers":
        report = RosterReport.about(admitted.done.warnings, admitted.reading, admitted.singles)
        return AddedMembers(members=list(map(MemberView.of, admitted.members)), **dict(report))


class NightView(View):
    id: str = Field(description="The tournament's.")
    name: str
    status: TournamentStatus
    counts: bool = Field(description="Whether it is to count, once it has finished and hides no result.")
    created_at: datetime


class SeasonPlaceView(View):
    rank: int
    member: TeamName
    points: int | float
    nights: list[int | float | None] = Field(
        description="What each night gave. null if it was missed, or is unfinished, hidden or not to count."
    )
    counted: list[bool] = Field(description="Whether each of `nights` is in `points`.")

    @staticmethod
    def of(place: SeasonPlace) -> "SeasonPlaceView":
        return SeasonPlaceView(
            rank=place.rank,
            member=TeamName(place.member.id, place.member.name),
            points=_number(place.points),
            nights=[None if earned is None else _number(earned) for earned in place.nights],
            counted=list(place.counted),
        )


def _number(earned: Earned) -> int | float:
    return earned.numerator if earned.denominator == 1 else float(earned)


class SeasonStandings(View):
    nights: list[NightView]
    standings: list[SeasonPlaceView]

    @staticmethod
    def of(table: SeasonTable) -> "SeasonStandings":
        summaries = ((night, table.summaries[night.id]) for night in table.season.nights)
        nights = [
            NightView(
                id=night.id, name=of.name, status=of.status, counts=night.counts, created_at=of.created_at
            )
            for night, of in summaries
        ]
        return SeasonStandings(nights=nights, standings=list(map(SeasonPlaceView.of, table.places)))

    def csv(self) -> Reply:
        header = ["rank", "member_id", "member", "points", *(night.name for night in self.nights), "dropped"]
        return csv_file("season.csv", [header, *map(self._row, self.standings)])

    def _row(self, place: SeasonPlaceView) -> list[Cell]:
        nights = enumerate(zip(place.nights, place.counted, strict=True), 1)
        # In words, since a spreadsheet could take "2, 5" for a number or a date.
        dropped = [
            f"night {number}" for number, (gave, counted) in nights if gave is not None and not counted
        ]
        return [
            place.rank,
            place.member.id,
            place.member.name,
            place.points,
            *place.nights,
            ", ".join(dropped),
        ]


class ListedSeason(View):
    id: str
    name: str
    created_at: datetime

    @staticmethod
    def listing(season: Season) -> "ListedSeason":
        return ListedSeason(id=season.id, name=season.name, created_at=season.created_at)


class SeasonView(SeasonStandings, ListedSeason):
    settings: Settings
    scoring: Scoring
    members: list[MemberView]

    @staticmethod
    def of(table: SeasonTable) -> "SeasonView":
        season = table.season
        return SeasonView(
            **dict(ListedSeason.listing(season)),
            **dict(SeasonStandings.of(table)),
            settings=season.settings,
            scoring=season.scoring,
            members=list(map(MemberView.of, season.members)),
        )


class OwnedSeason(SeasonView):
    organizer_token: str = Field(description="It also runs every night of the season.")

    @staticmethod
    def after(made: SeasonWithToken) -> "OwnedSeason":
        return OwnedSeason(**dict(SeasonView.of(made.table)), organizer_token=made.token)


class SeasonList(View):
    seasons: list[ListedSeason]
    next: str | None
    damaged: list[str] = Field(description="The ids of those on this page that cannot be read.")
