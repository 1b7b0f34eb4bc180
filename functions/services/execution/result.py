"""What a service hands back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from core.notice import Notice
from core.refusals import InvalidCursor
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility
from functions.storage.receipts import WriteResult
from functions.storage.unit_of_work import UnitOfWork

T = TypeVar("T", covariant=True)
V = TypeVar("V")

PAGE_SIZE = 200


@dataclass(frozen=True)
class ServiceResult(Generic[T]):
    """A value, with the tournament and the moment to read it against, and what its reader may see."""

    value: T
    tournament: Tournament
    now: datetime
    visibility: Visibility
    warnings: tuple[Notice, ...] = ()
    is_new: bool = False

    @staticmethod
    def of(uow: UnitOfWork, value: V, done: WriteResult | None = None) -> "ServiceResult[V]":
        done = done or WriteResult(is_new=False)
        visibility = Visibility.of(uow.tournament, uow.caller)
        return ServiceResult(value, uow.tournament, uow.now, visibility, done.warnings, done.is_new)

    def about(self, value: V) -> "ServiceResult[V]":
        return ServiceResult(value, self.tournament, self.now, self.visibility, self.warnings, self.is_new)


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None

    @staticmethod
    def of(items: Sequence[V], after: str | None) -> "Page[V]":
        """Of a list that only grows, so that a place in it can be the cursor."""
        end = int(checked_cursor(after, r"[0-9]{1,9}") or 0) + PAGE_SIZE
        if end - PAGE_SIZE > len(items):
            raise InvalidCursor
        return Page(list(items[end - PAGE_SIZE : end]), str(end) if end < len(items) else None)


def checked_cursor(after: str | None, pattern: str) -> str:
    if after and not re.fullmatch(pattern, after):
        raise InvalidCursor
    return after or ""
