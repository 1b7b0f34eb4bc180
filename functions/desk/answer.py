"""What the desk hands back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from core.notice import Notice
from core.tournament.tournament import Tournament
from functions.desk.receipts import Done
from functions.desk.session import Session

T = TypeVar("T", covariant=True)
V = TypeVar("V")


@dataclass(frozen=True)
class Answer(Generic[T]):
    """A value, with the tournament and the moment that it is to be read against."""

    value: T
    tournament: Tournament
    now: datetime
    warnings: tuple[Notice, ...] = ()
    is_new: bool = False

    @staticmethod
    def of(session: Session, value: V, done: Done | None = None) -> "Answer[V]":
        done = done or Done(is_new=False)
        return Answer(value, session.tournament, session.now, done.warnings, done.is_new)

    def about(self, value: V) -> "Answer[V]":
        return Answer(value, self.tournament, self.now, self.warnings, self.is_new)


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None
