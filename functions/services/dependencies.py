"""Everything that an entry point can ask for."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from core.actor import Actor
from functions.services.context import Call
from functions.services.runner import Clerk

if TYPE_CHECKING:
    from functions.services.export import Moving
    from functions.services.games import Games
    from functions.services.registration import Registration
    from functions.services.rounds import Rounds
    from functions.services.rulings import Rulings
    from functions.services.staff import Volunteers
    from functions.services.standings import Scoreboard
    from functions.services.tables import Tables
    from functions.services.teams import Teams
    from functions.services.tournaments import Tournaments
    from functions.services.webhooks import Webhooks
    from functions.storage.feed import Feed
    from functions.workers.relay import Relay
    from functions.workers.timers import Timekeeper
    from functions.workers.webhook_delivery import Courier
    from infra.bus import Bus
    from infra.timers.port import Timers
    from infra.webhooks.queue import Deliveries
    from infra.webhooks.sender import Sender


@dataclass(frozen=True, eq=False)
class Desk:
    """Each part is imported and made at its first use, so a cold start pays only for what it needs."""

    clerk: Clerk
    timers: Timers
    bus: Bus
    deliveries: Deliveries
    sender: Sender
    # How long another process may still be writing to a tournament after it is deleted.
    in_flight: timedelta
    linger: timedelta = timedelta()

    def now(self) -> datetime:
        return self.clerk.now()

    def admit(self, call: Call) -> Actor:
        return self.clerk.admit(call)

    @cached_property
    def tournaments(self) -> Tournaments:
        from functions.services.tournaments import Tournaments

        return Tournaments(self.clerk)

    @cached_property
    def moving(self) -> Moving:
        from functions.services.export import Moving

        return Moving(self.clerk)

    @cached_property
    def teams(self) -> Teams:
        from functions.services.teams import Teams

        return Teams(self.clerk)

    @cached_property
    def registration(self) -> Registration:
        from functions.services.registration import Registration

        return Registration(self.clerk)

    @cached_property
    def rulings(self) -> Rulings:
        from functions.services.rulings import Rulings

        return Rulings(self.clerk)

    @cached_property
    def staff(self) -> Volunteers:
        from functions.services.staff import Volunteers

        return Volunteers(self.clerk)

    @cached_property
    def rounds(self) -> Rounds:
        from functions.services.rounds import Rounds

        return Rounds(self.clerk)

    @cached_property
    def tables(self) -> Tables:
        from functions.services.tables import Tables

        return Tables(self.clerk)

    @cached_property
    def games(self) -> Games:
        from functions.services.games import Games

        return Games(self.clerk)

    @cached_property
    def scoreboard(self) -> Scoreboard:
        from functions.services.standings import Scoreboard

        return Scoreboard(self.clerk, self.linger)

    @cached_property
    def feed(self) -> Feed:
        from functions.storage.feed import Feed

        return Feed(self.clerk)

    @cached_property
    def webhooks(self) -> Webhooks:
        from functions.services.webhooks import Webhooks

        return Webhooks(self.clerk, self.sender)

    @cached_property
    def courier(self) -> Courier:
        from functions.workers.webhook_delivery import Courier

        return Courier(self.clerk, self.deliveries, self.sender)

    @cached_property
    def relay(self) -> Relay:
        from functions.workers.relay import Relay

        return Relay(self.clerk, self.timers, self.bus, self.courier, self.in_flight)

    @cached_property
    def clock(self) -> Timekeeper:
        from functions.workers.timers import Timekeeper

        return Timekeeper(self.clerk, self.timers, self.in_flight)
