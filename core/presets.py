"""Named settings to start from."""

from dataclasses import dataclass
from typing import Any

from core.refusals import InvalidField
from core.settings import Rules, Settings, Stage, StandingsRules


@dataclass(frozen=True, slots=True)
class Preset:
    description: str
    # As an organizer would give them, over the base rules.
    rules: dict[str, Any]

    @property
    def settings(self) -> Settings:
        rules = Rules().overlaid(Rules.model_validate(self.rules))
        return Settings(rules=rules, standings=StandingsRules(), stages=(Stage(draw="random"),))


PRESETS = {
    "base": Preset("Five rounds of 20 minutes, to 350, with no nil.", {}),
    "classic": Preset(
        "To 500, untimed, with nil, blind nil, and 100 off for ten bags.",
        {
            "target": 500,
            "seconds": None,
            "nil": {"points": 100, "blind_points": 200, "failed_tricks": "bags"},
            "bag_penalty": {"every": 10, "points": 100},
        },
    ),
    "board": Preset(
        "To 350. Bid at least 4, ten pays 200, blind six when 100 behind, and a renege costs 3 books.",
        {
            "min_team_bid": 4,
            "contracts": [
                {"bids": [10, 13], "made": 200, "set": -100},
                {"bids": [6, 13], "blind": True, "behind": 100, "made_per_book": 20, "set_per_book": -10},
            ],
            "penalties": {"renege": [{"books": 3, "to_opponents": True}]},
        },
    ),
}


def preset(name: str) -> Settings:
    if name not in PRESETS:
        raise InvalidField("preset", f"There is no such preset; choose from {', '.join(PRESETS)}.")
    return PRESETS[name].settings
