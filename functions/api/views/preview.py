from pydantic import Field

from core.stages.plan import StagePlan
from core.tournament.preview import Preview
from functions.api.views.view import View


class PlannedRound(View):
    number: int
    name: str


class PlannedStage(View):
    teams: int
    rounds: list[PlannedRound] = Field(description="With those of a knockout that may not be needed.")

    @staticmethod
    def of(preview: Preview, plan: StagePlan) -> "PlannedStage":
        numbered = enumerate(preview.rounds_in(plan), plan.first)
        rounds = [PlannedRound(number=number, name=name) for number, (name, _) in numbered]
        return PlannedStage(teams=plan.size, rounds=rounds)


class PreviewView(View):
    summary: str = Field(description="The whole day in one line, for people.")
    minutes: int = Field(description="A rough estimate, if every round is needed. With `until`, from then.")
    stages: list[PlannedStage]

    @staticmethod
    def of(preview: Preview) -> "PreviewView":
        stages = [PlannedStage.of(preview, plan) for plan in preview.plan]
        return PreviewView(summary=preview.summary, minutes=preview.minutes, stages=stages)
