"""Reading the log of the day."""

from core.day_log.entry import DayEntry
from functions.services.execution.result import Page, ServiceResult
from functions.services.execution.service import Service
from functions.storage import day_log


class DayLogService(Service):
    def page(self, after: str | None) -> ServiceResult[Page[DayEntry]]:
        return self.read(
            lambda uow: Page.of(day_log.read(uow.items.store, uow.tournament, uow.version), after)
        )
