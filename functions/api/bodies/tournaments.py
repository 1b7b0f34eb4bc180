from core.presets import preset
from core.settings import Rules, Settings, Stages, StandingsRules
from functions.api.bodies.fields import Body, Name


class GivenSettings(Body):
    rules: Rules | None = None
    standings: StandingsRules | None = None
    stages: Stages | None = None

    def over(self, settings: Settings) -> Settings:
        return settings.changed(self.rules, self.standings, self.stages)


class NewTournament(GivenSettings):
    name: Name
    preset: Name = "base"

    def settings(self) -> Settings:
        return self.over(preset(self.preset))


class TournamentPatch(GivenSettings):
    name: Name | None = None
