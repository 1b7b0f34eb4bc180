from core.settings.contradictions import check_rules
from core.settings.rules import Rules
from core.settings.setting import Setting
from core.settings.stages import Stages
from core.settings.standings import StandingsRules


class Settings(Setting):
    rules: Rules
    standings: StandingsRules
    stages: Stages

    def changed(
        self, rules: Rules | None, standings: StandingsRules | None, stages: Stages | None
    ) -> "Settings":
        changed = Settings.model_construct(
            rules=self.rules.overlaid(rules),
            standings=self.standings.overlaid(standings),
            stages=stages or self.stages,
        )
        changed.check()
        return changed

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        check_rules(self.rules)

    @property
    def rounds(self) -> int:
        return sum(stage.rounds for stage in self.stages)
