from typing import Annotated

from pydantic import Field

from core.limits import MAX_ROUNDS
from core.pairing import Entry
from core.phrases import WORDS, Words
from core.settings.contradictions import check_rules
from core.settings.rules import Rules
from core.settings.setting import Setting
from core.settings.signup import Info, SignupRules
from core.settings.stages import Stage, Stages, check_entry, check_stages, with_usual_draw
from core.settings.standings import StandingsRules

RoundNumber = Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)]


class Settings(Setting):
    rules: Rules
    standings: StandingsRules
    stages: Stages
    entry: Entry = "team"
    info: Info = Field(default_factory=Info)
    # None while sign-up is closed.
    signup: SignupRules | None = None
    # Whether a table may send the final score of its own game.
    table_results: bool = False
    # From this round on, results are kept from the public until they are revealed.
    hide_from_round: RoundNumber | None = None

    @property
    def is_individual(self) -> bool:
        return self.entry == "individual"

    @property
    def is_checking_in(self) -> bool:
        """Whether a team is absent until it checks in."""
        return bool(self.signup and self.signup.check_in_open)

    @property
    def per_game(self) -> int:
        """How many entrants a game takes."""
        return 4 if self.is_individual else 2

    @property
    def words(self) -> Words:
        return WORDS[self.entry]

    def changed(
        self,
        rules: Rules | None,
        standings: StandingsRules | None,
        stages: Stages | None,
        entry: Entry | None = None,
    ) -> "Settings":
        entry = entry or self.entry
        changed = self.model_copy(
            update={
                "rules": self.rules.overlaid(rules),
                "standings": self.standings.overlaid(standings),
                "stages": stages or tuple(with_usual_draw(each, self.entry, entry) for each in self.stages),
                "entry": entry,
            }
        )
        changed.check()
        return changed

    def played_as(self, other: "Settings") -> "Settings":
        """With the other's rules, standings and stages. They may contradict the rest, until `changed`."""
        stages = tuple(with_usual_draw(each, other.entry, self.entry) for each in other.stages)
        return self.model_copy(update={"rules": other.rules, "standings": other.standings, "stages": stages})

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        check_rules(self.rules)
        check_entry(self.stages, self.entry)
        check_stages(self.stages, self.words)
        for place, stage in enumerate(self.stages):
            check_rules(self.rules_in(stage), f"stages[{place}].rules")
            check_rules(self.rules_in_final(stage), f"stages[{place}].final.rules")

    def rules_in(self, stage: Stage) -> Rules:
        rules = self.rules.overlaid(stage.rules) if stage.rules else self.rules
        return rules.model_copy(update={"tie": "extra_hand"}) if stage.is_knockout else rules

    def own_to_final(self, stage: Stage, in_force: Rules) -> list[str]:
        """The keys of those rules `in_force` that the stage's final has changed."""
        given, usual = stage.final.rules if stage.final else None, self.rules_in(stage)
        keys = sorted(given.model_fields_set) if given else []
        return [key for key in keys if getattr(in_force, key) != getattr(usual, key)]

    def rules_in_final(self, stage: Stage) -> Rules:
        """For every game in the rounds of a knockout's final."""
        return self.rules_in(stage).overlaid(stage.final.rules if stage.final else None)
