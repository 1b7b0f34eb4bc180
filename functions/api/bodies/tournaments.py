from pydantic import Field, StrictBool

from core.limits import MAX_TEAMS
from core.pairing import Entry
from core.presets import preset
from core.settings import Rules, Settings, Stages, StandingsRules
from core.settings.settings import RoundNumber
from core.settings.signup import Info, SignupRules
from functions.api.bodies.fields import Body, Name

_LAID_OVER = "A key that is left out stays as the preset, or the tournament, has it."


class GivenSettings(Body):
    rules: Rules | None = Field(None, description=_LAID_OVER)
    standings: StandingsRules | None = Field(None, description=_LAID_OVER)
    stages: Stages | None = Field(None, description="If given, these replace all of the stages.")
    entry: Entry | None = Field(
        None,
        description="With `individual`, people enter alone and change partners. Fixed once a round is drawn.",
    )
    info: Info | None = Field(None, description=_LAID_OVER)
    signup: SignupRules | None = Field(
        None, description="null closes it. A key that is left out stays as it is."
    )
    table_results: StrictBool | None = Field(
        None, description="Whether a table may send its own final score."
    )
    hide_from_round: RoundNumber | None = Field(
        None, description="From this round on, only officials see results. null shows them again."
    )

    def over(self, settings: Settings) -> Settings:
        laid_over = {
            "info": settings.info.overlaid(self.info),
            "signup": self.signup and (settings.signup or SignupRules()).overlaid(self.signup),
            "table_results": settings.table_results if self.table_results is None else self.table_results,
            "hide_from_round": self.hide_from_round,
        }
        given = {key: value for key, value in laid_over.items() if key in self.model_fields_set}
        return settings.model_copy(update=given).changed(self.rules, self.standings, self.stages, self.entry)


class NewTournament(GivenSettings):
    name: Name
    preset: Name = "base"

    def settings(self) -> Settings:
        return self.over(preset(self.preset))


class PreviewRequest(GivenSettings):
    teams: int = Field(strict=True, ge=2, le=MAX_TEAMS, description="How many would play.")
    preset: Name = "base"

    def settings(self) -> Settings:
        return self.over(preset(self.preset))


class TournamentPatch(GivenSettings):
    name: Name | None = None
