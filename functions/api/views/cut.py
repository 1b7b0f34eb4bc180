from collections.abc import Sequence

from pydantic import Field

from core.events import TeamName
from core.notice import Notice
from core.tournament.cut import Tie
from functions.api.views.view import View, named
from functions.services.execution.result import ServiceResult


class TieView(View):
    pool: str | None = Field(description="Set if the places are that pool's own.")
    places: int = Field(description="How many of the teams go through.")
    teams: list[TeamName] = Field(description="Left unsettled, the places go to the first of them.")


class CutView(View):
    ties: list[TieView]
    hidden: bool = Field(description="The standings are hidden from this caller, so no tie is listed.")

    @staticmethod
    def of(result: ServiceResult[Sequence[Tie] | None]) -> "CutView":
        tournament = result.tournament
        return CutView(
            hidden=result.value is None,
            ties=[
                TieView(pool=tie.pool, places=tie.places, teams=[named(tournament, id) for id in tie.teams])
                for tie in result.value or ()
            ],
        )


class LotsView(View):
    through: list[TeamName] = Field(description="In the order in which they were drawn.")
    warnings: tuple[Notice, ...]

    @staticmethod
    def after(result: ServiceResult[Sequence[int]]) -> "LotsView":
        through = [named(result.tournament, team) for team in result.value]
        return LotsView(through=through, warnings=result.warnings)
