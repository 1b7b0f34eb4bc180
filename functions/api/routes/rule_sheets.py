from typing import Literal

from core.presets import PRESETS
from core.rule_sheet import rule_sheet
from functions.api.replies import Reply
from functions.api.router import TOURNAMENT, Router
from functions.api.views.rule_sheets import TEXT, PresetList, PresetView, RuleSheetView
from functions.services.execution.context import ANYONE
from functions.services.tournaments import TournamentService

route = Router("Rules")


@route("GET /v1/presets", "List the settings that a tournament can start from", ANYONE)
def list_presets() -> PresetList:
    return PresetList(presets=[PresetView.of(name, preset) for name, preset in PRESETS.items()])


@route(f"GET {TOURNAMENT}/rules", "Read the rules in plain English", ANYONE, shows=RuleSheetView)
def get_rule_sheet(service: TournamentService, format: Literal["json", "text"] = "json") -> Reply:
    """It is written from the settings in force. `?format=text` gives the text alone, to print."""
    tournament = service.get()
    sheet = rule_sheet(tournament.name, tournament.settings)
    return Reply(sheet.text, content_type=TEXT) if format == "text" else RuleSheetView.of(sheet).reply()
