"""What every service is built on. One is made for each request."""

from collections.abc import Callable
from typing import TypeVar

from core.actor import Actor
from core.refusals import Refusal
from functions.services.execution.context import RequestContext
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.result import ServiceResult
from functions.services.execution.runner import Decision, Review, with_consequences
from functions.services.execution.then_calling import then_calling
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Key

T = TypeVar("T")
# What to answer with, after a write or its replay.
Show = Callable[[UnitOfWork, WriteResult], T]


class Service:
    def __init__(self, deps: Dependencies, context: RequestContext) -> None:
        self.deps = deps
        self.runner = deps.runner
        self.context = context

    def authorize(self) -> Actor:
        return self.runner.authorize(self.context)

    def read(self, look: Callable[[UnitOfWork], T], *also: Key) -> ServiceResult[T]:
        """`also` is fetched in the same call as the root."""
        return self.runner.read(self.context, lambda uow: ServiceResult.of(uow, look(uow)), also)

    def change(
        self, decide: Callable[[UnitOfWork], Decision], show: Show[T], review: Review | None = None
    ) -> ServiceResult[T]:
        answer = then_calling(self.deps, as_result(show), sweep=True)
        return self.runner.change(self.context, decide, answer, review)

    def rehearse(
        self, decide: Callable[[UnitOfWork], Decision], show: Show[T], review: Review | None = None
    ) -> ServiceResult[T]:
        """What `change` would answer, with nothing stored."""

        def look(uow: UnitOfWork) -> ServiceResult[T]:
            done = with_consequences(self.context, uow, decide, review)
            if isinstance(done, Refusal):
                raise done
            return as_result(show)(uow, done)

        return self.runner.read(self.context, look)


def as_result(show: Show[T]) -> Show[ServiceResult[T]]:
    return lambda uow, done: ServiceResult.of(uow, show(uow, done), done)


def nothing(uow: UnitOfWork, done: WriteResult) -> None:
    """For a change whose reply has no value of its own."""
