from pydantic import Field

from core.limits import MAX_TEAMS
from core.pairing import Entry
from core.presets import preset
from core.settings import Rules, Settings, Stages, StandingsRules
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

    def over(self, settings: Settings) -> Settings:
        return settings.changed(self.rules, self.standings, self.stages, self.entry)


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
