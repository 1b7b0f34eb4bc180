from datetime import datetime
from typing import Any

from pydantic import Field

from core.notice import Notice
from core.pairing import Entry
from core.settings import Rules, Stage, StandingsRules
from core.settings.signup import Info, SignupRules
from core.tournament.tournament import SeasonName, Tournament, TournamentStatus
from functions.api.views.view import View
from functions.services.execution.result import ServiceResult


class TournamentView(View):
    id: str
    name: str
    status: TournamentStatus
    created_at: datetime
    current_round: int | None = Field(description="The latest started.")
    open_rounds: list[int] = Field(description="Several can be open where games are called to tables.")
    last_round: int = Field(description="As planned for the teams now playing or, once finished, as played.")
    entry: Entry
    rules: Rules
    standings: StandingsRules
    stages: tuple[Stage, ...]
    info: Info
    signup: SignupRules | None = Field(description="null while sign-up is closed.")
    table_results: bool
    hide_from_round: int | None = Field(description="From this round on, only officials see results.")
    has_bracket: bool
    season: SeasonName | None = Field(description="The season that it is a night of.")

    @staticmethod
    def of(tournament: Tournament) -> "TournamentView":
        return TournamentView(**_fields(tournament))


class ChangedTournament(TournamentView):
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[None]) -> "ChangedTournament":
        return ChangedTournament(**_fields(result.tournament), warnings=result.warnings)


class OwnedTournament(TournamentView):
    organizer_token: str

    @staticmethod
    def after(result: ServiceResult[str]) -> "OwnedTournament":
        return OwnedTournament(**_fields(result.tournament), organizer_token=result.value)


class TournamentList(View):
    tournaments: list[TournamentView]
    next: str | None
    damaged: list[str] = Field(description="The ids of those on this page that cannot be read.")


def _fields(tournament: Tournament) -> dict[str, Any]:
    current = tournament.current_round
    return {
        "id": tournament.id,
        "name": tournament.name,
        "season": tournament.season,
        "status": tournament.status,
        "created_at": tournament.created_at,
        "last_round": tournament.length,
        "current_round": current.number if current else None,
        "open_rounds": [round.number for round in tournament.open_rounds],
        "has_bracket": any(stage.is_knockout for stage in tournament.settings.stages),
        **dict(tournament.settings),
    }
