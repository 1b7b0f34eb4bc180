"""The log of the day, which only officials see."""

from datetime import datetime

from pydantic import Field

from core.day_log.entry import DayEntry
from core.tournament.tournament import Tournament
from functions.api.views.rulings import ActorView, RulingView
from functions.api.views.view import View
from functions.services.execution.result import Page, ServiceResult


class DayEntryView(View):
    at: datetime
    by: ActorView
    action: str
    text: str = Field(description="In plain words, with the names that the teams had then.")
    reason: str | None
    round: int | None
    table: int | None
    ruling: RulingView | None = Field(description="The one given or taken back, as it stands now.")

    @staticmethod
    def of(tournament: Tournament, entry: DayEntry) -> "DayEntryView":
        return DayEntryView(
            at=entry.stamp.at,
            by=ActorView.of(entry.stamp.by),
            action=entry.action,
            text=entry.text,
            reason=entry.stamp.reason,
            round=entry.round,
            table=entry.table,
            ruling=RulingView.of(tournament, tournament.rulings.ruling(entry.ruling))
            if entry.ruling
            else None,
        )


class DayLogView(View):
    entries: list[DayEntryView] = Field(description="Earliest first.")
    next: str | None

    @staticmethod
    def of(result: ServiceResult[Page[DayEntry]]) -> "DayLogView":
        page = result.value
        return DayLogView(
            entries=[DayEntryView.of(result.tournament, each) for each in page.items], next=page.next
        )
