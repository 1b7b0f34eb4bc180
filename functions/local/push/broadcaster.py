"""Sends each screen what the feed holds after its cursor. Screens at one cursor share one read."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable

from core.refusals import Refusal
from functions.local.push.messages import Messages
from functions.local.push.screen import Audience, Screen, State
from functions.services.execution.context import ANYONE, RequestContext
from functions.services.execution.dependencies import Dependencies
from functions.services.feed import FeedService
from functions.storage import keys

HEARTBEAT_SECONDS = 5
# A screen whose connection has taken nothing for this long is dropped.
STALLED_SECONDS = 30
# Every table waits while a turn runs, so none starts another read after this long.
TURN_SECONDS = 0.02

log = logging.getLogger(__name__)


class Broadcaster:
    """It runs between the server's transactions, so it sends nothing that a power cut could take back."""

    def __init__(self, deps: Dependencies, seconds: Callable[[], float] = time.monotonic) -> None:
        self._deps = deps
        self._seconds = seconds
        self.screens = set[Screen]()

    def feed_for(self, audience: Audience) -> FeedService:
        return FeedService(self._deps, RequestContext(ANYONE, audience.token, tournament=audience.tournament))

    def add(self, screen: Screen) -> None:
        screen.served_at = self._seconds()
        screen.open()
        self.screens.add(screen)

    def end(self, *screens: Screen) -> None:
        for screen in screens:
            self.screens.discard(screen)
            screen.line.hang_up()

    def take_turn(self) -> None:
        began = self._seconds()
        states = {id: self._state_of(id, began) for id in {each.audience.tournament for each in self.screens}}
        behind = defaultdict[tuple[Audience, str], list[Screen]](list)
        for screen in list(self.screens):
            if screen.seen == states[screen.audience.tournament]:
                continue
            if not screen.line.is_backed_up:
                behind[screen.audience, screen.cursor].append(screen)
            elif began - screen.served_at >= STALLED_SECONDS:
                self.end(screen)
        # The longest wait in all goes first: a crowd before one screen, but not for ever.
        for screens in sorted(
            behind.values(), key=lambda crowd: sum(each.served_at - began for each in crowd)
        ):
            self._serve(screens, states[screens[0].audience.tournament])
            if self._seconds() - began >= TURN_SECONDS:
                return

    def _state_of(self, tournament: str, now: float) -> State:
        items = self._deps.runner.store.read([keys.feed_head(tournament), keys.root(tournament)])
        return State(tuple(item.version for item in items.values()), int(now // HEARTBEAT_SECONDS))

    def _serve(self, screens: list[Screen], state: State) -> None:
        audience, now = screens[0].audience, self._seconds()
        try:
            # As a poll would, so the token is checked again, and sees only what it may.
            page = self.feed_for(audience).events(screens[0].cursor, audience.bids)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("A stream's events could not be read.")
            # Each is told why when it connects again.
            self.end(*screens)
            return
        news = {table: Messages.of(page.for_table(table)) for table in {each.table for each in screens}}
        heartbeat, seen = Messages.heartbeat(self._deps.runner.now()), None if page.more else state
        for screen in screens:
            if news[screen.table].text:
                screen.send(news[screen.table])
            elif screen.served_at // HEARTBEAT_SECONDS < state.heartbeats:
                screen.send(heartbeat)
            screen.cursor, screen.seen, screen.served_at = page.cursor, seen, now
