"""Who plays whom."""

from core.rule_sheet.phrases import counted
from core.settings import Stage


def stage_wording(stage: Stage) -> str:
    again = "You may meet a team again" if stage.rematches else "You meet no team twice"
    return f"Teams play {counted(stage.rounds, 'round')} against opponents drawn at random. {again}."
