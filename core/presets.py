"""Named settings to start from."""

from core.refusals import InvalidField
from core.settings import Rules, Settings, Stage, StandingsRules


def _base() -> Settings:
    return Settings(rules=Rules(), standings=StandingsRules(), stages=(Stage(draw="random"),))


PRESETS = {"base": _base}


def preset(name: str) -> Settings:
    if name not in PRESETS:
        raise InvalidField("preset", f"There is no such preset; choose from {', '.join(PRESETS)}.")
    return PRESETS[name]()
