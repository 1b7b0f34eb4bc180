"""Sending the feed's pages out. Each outlet has a mark of its own, so one that fails holds up no other."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from core.tournament.visibility import Visibility
from functions.storage import keys
from functions.storage.cloud_events import as_seen, is_sent_unasked
from functions.storage.feed import head_of, pages
from functions.storage.unit_of_work import UnitOfWork
from infra.bus import Bus
from infra.failures import Conflict

# Sends the pages after the first number, up to and with the second.
Outlet = Callable[[UnitOfWork, int, int], None]

# The marks are saved this often, so that a backlog too long for one invocation still gets shorter.
PAGES_A_STRIDE = 5


@dataclass(frozen=True, slots=True)
class Published:
    """How many pages each outlet has had."""

    marks: dict[str, int] = field(default_factory=dict)


def to_bus(bus: Bus) -> Outlet:
    def send(uow: UnitOfWork, after: int, through: int) -> None:
        events = (event for _, page in pages(uow, after, through) for event in page.events)
        public = Visibility.of(uow.tournament)
        bus.publish([as_seen(event, public) for event in events if is_sent_unasked(event)])

    return send


def publish(uow: UnitOfWork, outlets: Mapping[str, Outlet]) -> None:
    last = head_of(uow).pages
    stored = uow.items.value_if_intact(keys.published(uow.tournament.id), Published) or Published()
    marks = dict.fromkeys(outlets, 0) | stored.marks
    failures: dict[str, Exception] = {}
    while behind := [name for name in outlets if marks[name] < last and name not in failures]:
        for name in behind:
            through = min(marks[name] + PAGES_A_STRIDE, last)
            try:
                outlets[name](uow, marks[name], through)
                marks[name] = through
            except Exception as failure:
                failures[name] = failure
        _save(uow, Published(dict(marks)))
    if failures:
        raise next(iter(failures.values()))


def _save(uow: UnitOfWork, published: Published) -> None:
    # If another relay moved the marks, the worst that follows is an event sent twice.
    with suppress(Conflict):
        uow.items.write([uow.items.put(keys.published(uow.tournament.id), published)])
