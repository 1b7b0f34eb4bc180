from core.presets import Preset
from core.rule_sheet import RuleSheet, Section
from core.settings import Rules, Stage, StandingsRules
from functions.api.views.view import View

TEXT = "text/plain; charset=utf-8"


class RuleSheetView(View):
    title: str
    sections: tuple[Section, ...]
    text: str

    @staticmethod
    def of(sheet: RuleSheet) -> "RuleSheetView":
        return RuleSheetView(title=sheet.title, sections=sheet.sections, text=sheet.text)


class PresetView(View):
    name: str
    description: str
    rules: Rules
    standings: StandingsRules
    stages: tuple[Stage, ...]

    @staticmethod
    def of(name: str, preset: Preset) -> "PresetView":
        return PresetView(name=name, description=preset.description, **dict(preset.settings))


class PresetList(View):
    presets: list[PresetView]
